"""The runs of endless chains that have ended, and can be restored."""

import sqlite3

from bot.db import codec
from bot.db.database import OWN
from bot.db.jobs import Sliced
from bot.features.endless.engine.past_runs import RESTORABLE_FOR, Allowance, Fate, PastRun
from bot.features.endless.store.uses import Uses
from referee.endless.runs import SavedRun
from referee.options import ChainOptions

WORDS_PER_SLICE = 500
# A busy channel can break thousands of runs in a week, and only this many of them are offered.
LONGEST_OFFERED, LATEST_OFFERED = 100, 25
LINKS_ID = "(SELECT links_id FROM games WHERE id = ?)"
_USER_IN_SEAT = (
    "SELECT user_id FROM seats JOIN people ON id = person_id WHERE game_id = ? AND seat = ?"
)


class Runs:
    """Files each run as it ends. This is also the `Lookups` of every endless chain."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.uses = Uses(db)

    def words_of(self, guild_id: int, user_id: int) -> int:
        queries = (f"SELECT words FROM {table} WHERE {OWN}" for table in ("karma", "standings"))
        return sum(n for query in queries for (n,) in self._db.execute(query, (guild_id, user_id)))

    def used_today(self, channel_id: int, user_id: int, allowance: Allowance, now: float) -> int:
        return self.uses.today(channel_id, user_id, allowance, now)

    def restorable(self, guild_id: int, channel_id: int, now: float) -> list[PastRun]:
        rows = self._db.execute(
            "SELECT runs.id, games.id, state, fate, ended_at, options, user_id, breaker"
            " FROM runs JOIN games ON games.id = runs.game_id"
            " LEFT JOIN seats ON seats.game_id = games.id AND seat = json_extract(state, '$.seat')"
            " LEFT JOIN people ON people.id = person_id"
            f" WHERE runs.id IN ({_first_runs('length DESC, runs.id DESC', LONGEST_OFFERED)})"
            f" OR runs.id IN ({_first_runs('runs.id DESC', LATEST_OFFERED)})"
            " ORDER BY length DESC, runs.id DESC",
            (guild_id, channel_id, now - RESTORABLE_FOR),
        ).fetchall()
        options = {text: codec.load(text, ChainOptions) for text in {row[5] for row in rows}}
        return [
            PastRun(
                id, game_id, codec.load(state, SavedRun), Fate(fate), ended_at, options[text], *who
            )
            for id, game_id, state, fate, ended_at, text, *who in rows
        ]

    def latest_chain(self, guild_id: int, channel_id: int, language: str) -> int | None:
        """The id of the game that was the channel's last endless chain in this language."""
        rows = self._db.execute(
            "SELECT id, options FROM games"
            " WHERE guild_id = ? AND channel_id = ? AND links_id IS NOT NULL ORDER BY id DESC",
            (guild_id, channel_id),
        ).fetchall()
        found = (
            id for id, options in rows if codec.load(options, ChainOptions).language == language
        )
        return next(found, None)

    def file(self, game_id: int, run: SavedRun, fate: Fate, now: float, breaker: int = 0) -> None:
        self._db.execute(
            "REPLACE INTO runs (game_id, links_id, number, state, length, fate, breaker, ended_at)"
            f" VALUES (?, {LINKS_ID}, ?, ?, ?, ?, ?, ?)",
            (game_id, game_id, run.number, codec.dump(run), run.length, fate, breaker, now),
        )

    def take_out(self, game_id: int, number: int) -> None:
        change = f"DELETE FROM runs WHERE links_id = {LINKS_ID} AND number = ?"
        self._db.execute(change, (game_id, number))

    def end_of(self, game_id: int, number: int) -> tuple[Fate, int]:
        """How a filed run ended, and the user who broke it, or 0."""
        query = (
            f"SELECT fate, game_id, breaker FROM runs WHERE links_id = {LINKS_ID} AND number = ?"
        )
        fate, *seat = self._db.execute(query, (game_id, number)).fetchone()
        (user_id,) = self._db.execute(_USER_IN_SEAT, seat).fetchone() or (0,)
        return Fate(fate), user_id

    def last_break_by(self, guild_id: int, user_id: int, but: tuple[int, int]) -> float | None:
        """When a person last broke a run that is still filed, leaving aside one run of one game."""
        broke_at: float | None = self._db.execute(
            "SELECT max(ended_at) FROM games JOIN runs ON runs.game_id = games.id"
            " JOIN seats ON seats.game_id = games.id AND seat = breaker"
            f" WHERE {OWN} AND games.links_id IS NOT NULL"
            f" AND NOT (runs.links_id = {LINKS_ID} AND number = ?)",
            (guild_id, user_id, *but),
        ).fetchone()[0]
        return broke_at

    def read_words(self, game_id: int, run: SavedRun) -> Sliced[list[str]]:
        """A run's words, in their order."""
        words = [""] * run.length
        after = ("", 0)
        while rows := self._db.execute(
            f"SELECT word, position FROM links WHERE game_id = {LINKS_ID} AND run = ?"
            " AND (word, position) > (?, ?) ORDER BY word, position LIMIT ?",
            (game_id, run.number, *after, WORDS_PER_SLICE),
        ).fetchall():
            for word, position in rows:
                if position <= run.length:  # The chain goes on meanwhile.
                    words[position - 1] = word
            after = rows[-1]
            yield
        return words


def _first_runs(order: str, most: int) -> str:
    """A query for a channel's first runs in an order. It lets an index pick those of each chain."""
    first = f"ORDER BY {order} LIMIT {most}"
    return (
        "SELECT runs.id FROM games CROSS JOIN runs ON runs.id IN"
        f" (SELECT id FROM runs WHERE game_id = games.id AND length AND ended_at > ?3 {first})"
        f" WHERE guild_id = ?1 AND channel_id = ?2 AND games.links_id IS NOT NULL {first}"
    )
