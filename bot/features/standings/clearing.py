"""Clears a server's standings."""

from bot.db.database import transaction
from bot.db.jobs import Job, Jobs, Slices, change_rows, delete_rows

CLEAR = "clear"
# Each table is given with the columns that name one of its rows. The shares of runs go first, so
# that a restore meanwhile cannot take one from figures that have been cleared.
FIGURES = {
    "run_karma": "links_id, run, person_id, day",
    "evenings": "person_id, guild_id, channel_id",
    "seasons": "rowid",
    "visits": "person_id, day, guild_id",
    "standings": "rowid",
    "karma": "rowid",
    "bests": "person_id, guild_id, language",
}
_RECORDS = {"longest_games": "rowid", "group_streaks": "guild_id, first_day"}
GRANT_KEY = "guild_id, role_id, person_id"


def begin_clearing(jobs: Jobs, guild_id: int) -> None:
    with transaction(jobs.db):
        jobs.add(CLEAR, guild_id)
        jobs.db.execute(
            "UPDATE games SET is_cleared = 1"
            " WHERE guild_id = ? AND links_id IS NOT NULL AND NOT is_open",
            (guild_id,),
        )


def clear_standings(jobs: Jobs, job: Job) -> Slices:
    db, guild_id = jobs.db, job.guild_id
    yield from delete_rows(db, FIGURES | _RECORDS, "guild_id = ?", guild_id)
    change = "UPDATE grants SET wanted = 0"
    yield from change_rows(db, change, "grants", GRANT_KEY, "wanted AND guild_id = ?", guild_id)
