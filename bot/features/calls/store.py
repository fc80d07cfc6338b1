"""Stores who wants to be called to a server's lobbies, and when they last were."""

import sqlite3
from collections.abc import Callable, Iterable
from itertools import islice

from bot.db.database import PERSON, transaction
from bot.times import HOUR

MOST_IGNORED = 10
# A mention takes 23 of a message's 2,000 characters, and the sentences need some too.
MOST_IN_A_CALL = 75

_ONE = f"guild_id = ? AND person_id = {PERSON}"


class Subscribers:
    """One server's subscribers. Someone who was dropped keeps their row, to be told why."""

    def __init__(self, db: sqlite3.Connection, guild_id: int) -> None:
        self._db, self._guild_id = db, guild_id

    def is_on(self, user_id: int) -> bool:
        return self._has(user_id, f"ignored < {MOST_IGNORED}")

    def was_dropped(self, user_id: int) -> bool:
        return self._has(user_id, f"ignored >= {MOST_IGNORED}")

    def add(self, user_id: int) -> None:
        with transaction(self._db):
            self._db.execute("INSERT OR IGNORE INTO people (user_id) VALUES (?)", (user_id,))
            self._db.execute(
                f"INSERT INTO subscribers (guild_id, person_id) VALUES (?, {PERSON})"
                " ON CONFLICT (guild_id, person_id) DO UPDATE SET ignored = 0",
                (self._guild_id, user_id),
            )

    def remove(self, users: Iterable[int]) -> None:
        self._change("DELETE FROM subscribers", users)

    def next_in_turn(self, may_be_called: Callable[[int], bool]) -> list[int]:
        """As many as one call holds, beginning with those who have waited longest for one."""
        rows = self._db.execute(
            "SELECT user_id FROM subscribers JOIN people ON id = person_id"
            " WHERE guild_id = ? AND ignored < ? ORDER BY turn_at",
            (self._guild_id, MOST_IGNORED),
        )
        return [*islice((user for (user,) in rows if may_be_called(user)), MOST_IN_A_CALL)]

    def note_turn(self, users: Iterable[int], now: float) -> None:
        self._change("UPDATE subscribers SET turn_at = ?", users, now)

    def note_called(self, users: Iterable[int]) -> None:
        """A call counts as ignored until they take a seat."""
        self._change("UPDATE subscribers SET ignored = ignored + 1", users)

    def note_seated(self, users: Iterable[int | None]) -> None:
        self._change("UPDATE subscribers SET ignored = 0", filter(None, users))

    def is_hour_free(self, now: float) -> bool:
        query = "SELECT 1 FROM calls WHERE guild_id = ? AND called_at > ?"
        return not self._db.execute(query, (self._guild_id, now - HOUR)).fetchone()

    def take_hour(self, now: float) -> None:
        self._db.execute("REPLACE INTO calls VALUES (?, ?)", (self._guild_id, now))

    def give_hour_back(self) -> None:
        self._db.execute("DELETE FROM calls WHERE guild_id = ?", (self._guild_id,))

    def _has(self, user_id: int, condition: str) -> bool:
        query = f"SELECT 1 FROM subscribers WHERE {_ONE} AND {condition}"
        return bool(self._db.execute(query, (self._guild_id, user_id)).fetchone())

    def _change(self, change: str, users: Iterable[int], *values: float) -> None:
        rows = [(*values, self._guild_id, user) for user in users]
        with transaction(self._db):
            self._db.executemany(f"{change} WHERE {_ONE}", rows)
