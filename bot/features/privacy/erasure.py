"""Erases a person, a server that removed the bot, or what has grown old."""

import sqlite3
from datetime import timedelta, timezone

from bot.db.database import PERSON, transaction
from bot.db.days import day_of
from bot.db.jobs import ROWS_PER_SLICE, Job, Jobs, Slices, change_rows, delete_rows
from bot.db.seasons import SEASONS, first_day
from bot.features.standings import ENDS_AFTER, FIGURES, GRANT_KEY
from bot.times import DAY

ERASE_PERSON, REWRITE_PEOPLE, ERASE_OLD_DATA = "erase-person", "rewrite-people", "erase-old-data"
KEPT_DAYS = 30
# A day's puzzle, routes and boards are kept this long after it has ended in every time zone.
KEPT_PUZZLE_DAYS = 3
WESTMOST_ZONE = timezone(timedelta(hours=-12))
GAMES_PER_SLICE = 20
_DAILY = ("routes", "streaks", "solvers", "last_servers")
# Each table is given with the columns that name one of its rows.
_OF_A_DAY = {
    "routes": "person_id, day, language",
    "visits": FIGURES["visits"],
    "puzzles": "day, language",
}
_GRANTS = {"grants": GRANT_KEY}
_SUBSCRIBERS = {"subscribers": "guild_id, person_id"}
_SERVER = {
    "jobs": "id",
    **FIGURES,
    **_GRANTS,
    **_SUBSCRIBERS,
    **dict.fromkeys(("defaults", "roles", "greeted", "homes", "calls"), "guild_id"),
    "last_visits": "guild_id",
    "last_servers": "person_id",
    "group_streaks": "guild_id, first_day",
    "house_words": "guild_id, language, word",
    "bans": "guild_id, fingerprint",
}
_GAME = {
    "steps": "game_id, number",
    "links": "game_id, run, word, position",
    "seats": "game_id, seat",
}
_PEOPLE = "id INTEGER PRIMARY KEY, user_id INTEGER NOT NULL UNIQUE"
_BEING_ERASED = f"SELECT json_extract(details, '$.person') FROM jobs WHERE kind = '{ERASE_PERSON}'"


class Erasure:
    """Work that comes in slices can be dropped at any point, and begun again later."""

    def __init__(self, db: sqlite3.Connection, jobs: Jobs) -> None:
        self._db, self._jobs = db, jobs

    def roles_of(self, user_id: int) -> list[tuple[int, int]]:
        """The server and the id of each role that a chain has given someone, or is giving them."""
        query = f"SELECT guild_id, role_id FROM grants WHERE person_id = {PERSON}"
        return self._db.execute(f"{query} AND (held OR wanted)", (user_id,)).fetchall()

    def begin_forgetting(self, user_id: int) -> None:
        """The job names them by their row, so that their id stays in one table alone."""
        if person := self._db.execute(f"SELECT {PERSON}", (user_id,)).fetchone()[0]:
            self._jobs.add(ERASE_PERSON, person=person)

    def user_of(self, job: Job) -> int:
        query = "SELECT max(user_id) FROM people WHERE id = ?"
        return self._db.execute(query, (job.details["person"],)).fetchone()[0] or 0

    def unlink_seats(self, user_id: int) -> Slices:
        """Call this before `forget`, which would otherwise do it all at once."""
        change, where = "UPDATE seats SET person_id = NULL", f"person_id = {PERSON}"
        return change_rows(self._db, change, "seats", _GAME["seats"], where, user_id)

    def forget(self, user_id: int) -> None:
        """Copies of their id stay in the file until `rewrite_people` and `truncate_log`."""
        with transaction(self._db):
            tables = (*FIGURES, *_DAILY, *_GRANTS, *_SUBSCRIBERS)
            deletions = (f"DELETE FROM {table}" for table in tables)
            unlinkings = (f"UPDATE {table} SET person_id = NULL" for table in ("seats", "bans"))
            for change in (*unlinkings, *deletions):
                self._db.execute(f"{change} WHERE person_id = {PERSON}", (user_id,))
            # The number of their row may go to the next newcomer, so the job has to end with it.
            for job in self._jobs.pending(ERASE_PERSON):
                if self.user_of(job) == user_id:
                    self._jobs.remove(job)
            self._erase_people("user_id = ?", user_id)

    def forget_the_unseated(self) -> Slices:
        """Erase people who only passed through a lobby, or whose servers have been erased."""
        (last,) = self._db.execute("SELECT coalesce(max(id), 0) FROM people").fetchone()
        unused = " AND ".join(
            f"NOT EXISTS (SELECT * FROM {table} WHERE person_id = id)"
            for table in ("seats", "standings", "bans", "seasons", *_DAILY, *_SUBSCRIBERS)
        )
        where = f"id >= ? AND id < ? AND {unused} AND id NOT IN ({_BEING_ERASED})"
        for first in range(0, last + 1, ROWS_PER_SLICE):
            if first:
                yield
            self._erase_people(where, first, first + ROWS_PER_SLICE)

    def drop_old_meetings(self, now: float) -> Slices:
        """They outlive /forgetme, so they go as soon as no rating looks at them."""
        meetings = {"meetings": "game_id, fingerprint"}
        return delete_rows(self._db, meetings, "met_at <= ?", int(now - DAY))

    def drop_old_evenings(self, now: float) -> Slices:
        keys = {"evenings": "person_id, guild_id, channel_id"}
        is_over = (
            "NOT EXISTS (SELECT 1 FROM evenings AS other WHERE other.guild_id = evenings.guild_id"
            " AND other.channel_id = evenings.channel_id AND other.played_at >= ?)"
        )
        return delete_rows(self._db, keys, is_over, int(now - ENDS_AFTER))

    def drop_old_days(self, now: float) -> Slices:
        """A week's or a month's board is kept until the next one has ended in every time zone."""
        today = day_of(now, WESTMOST_ZONE)
        oldest = {period: first_day(period, first_day(period, today) - 1) for period in SEASONS}
        oldest["day"] = today - KEPT_PUZZLE_DAYS
        yield from delete_rows(self._db, _OF_A_DAY, "day < ?", oldest["day"])
        for period, day in oldest.items():
            where = f"period = '{period}' AND first_day < ?"
            yield from delete_rows(self._db, {"seasons": FIGURES["seasons"]}, where, day)

    def rewrite_people(self) -> Slices:
        """Write the table of people afresh, after finishing any copy that was begun earlier.

        SQLite leaves stale copies of a row behind as it rearranges a page, and `secure_delete`
        misses those. It does overwrite a page that is freed whole.
        """
        yield from self._finish_rewriting()
        self._db.execute(f"CREATE TABLE new_people ({_PEOPLE})")
        yield from self._finish_rewriting()

    def truncate_log(self) -> bool:
        """The WAL still holds the old pages. This fails while another program is reading."""
        busy, _, _ = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not busy

    def known_servers(self) -> list[int]:
        query = " UNION ".join(map(_servers_in, ("games", "themes", *_SERVER)))
        return [guild_id for (guild_id,) in self._db.execute(query) if guild_id]

    def note_departure(self, guild_id: int, now: float) -> None:
        self._db.execute("INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild_id, now))

    def note_presence(self, guild_id: int) -> None:
        self._db.execute("DELETE FROM departures WHERE guild_id = ?", (guild_id,))

    def overdue_servers(self, now: float) -> list[int]:
        query = "SELECT guild_id FROM departures WHERE left_at <= ?"
        return [guild_id for (guild_id,) in self._db.execute(query, (now - KEPT_DAYS * DAY,))]

    def erase_server(self, guild_id: int) -> Slices:
        """This stops if the server invites the bot back meanwhile."""
        departed = "guild_id IN (SELECT guild_id FROM departures WHERE guild_id = ?)"
        query = f"SELECT id FROM games WHERE {departed} LIMIT {GAMES_PER_SLICE}"
        while ids := ", ".join(str(id) for (id,) in self._db.execute(query, (guild_id,))):
            # Deleting a long game would otherwise take all of its steps along at once.
            games = f"SELECT id FROM games WHERE id IN ({ids}) AND +{departed}"
            yield from delete_rows(self._db, _GAME, f"game_id IN ({games})", guild_id)
            self._db.execute(f"DELETE FROM games WHERE id IN ({games})", (guild_id,))
            yield
        theme = f"SELECT rowid FROM themes WHERE {departed} LIMIT 1"  # Each may be a megabyte.
        while self._db.execute(f"DELETE FROM themes WHERE rowid = ({theme})", (guild_id,)).rowcount:
            yield
        yield from delete_rows(self._db, _SERVER | {"departures": "guild_id"}, departed, guild_id)

    def _erase_people(self, condition: str, *values: int) -> None:
        if self._db.execute(f"DELETE FROM people WHERE {condition}", values).rowcount:
            self._jobs.add(REWRITE_PEOPLE)
            if self._has_table("new_people"):
                self._db.execute(f"DELETE FROM new_people WHERE {condition}", values)

    def _finish_rewriting(self) -> Slices:
        """Copy the rest of the people, swap the two tables, and empty the old one."""
        if self._has_table("new_people"):
            rest = "SELECT * FROM people WHERE id > (SELECT coalesce(max(id), 0) FROM new_people)"
            change = f"INSERT INTO new_people {rest} ORDER BY id LIMIT {ROWS_PER_SLICE}"
            while self._db.execute(change).rowcount:
                yield
            self._db.execute("ALTER TABLE people RENAME TO old_people")
            self._db.execute("ALTER TABLE new_people RENAME TO people")
            yield
        if self._has_table("old_people"):
            yield from delete_rows(self._db, {"old_people": "id"}, "1")
            self._db.execute("DROP TABLE old_people")

    def _has_table(self, name: str) -> bool:
        query = "SELECT 1 FROM sqlite_master WHERE name = ?"
        return bool(self._db.execute(query, (name,)).fetchall())


def _servers_in(table: str) -> str:
    """A query that steps from one server to the next, so that a large one costs no more."""
    if table == "jobs":  # It is short, and has no index by server.
        return f"SELECT guild_id FROM {table}"
    following = f"SELECT min(guild_id) FROM {table} WHERE guild_id > server"
    steps = f"SELECT 0 UNION ALL SELECT ({following}) FROM servers WHERE server IS NOT NULL"
    return f"SELECT * FROM (WITH RECURSIVE servers (server) AS ({steps}) SELECT * FROM servers)"
