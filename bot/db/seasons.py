"""What people have earned in each week and month, so that a newcomer can be first."""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import Literal

from bot.db.database import OWN, PERSON
from bot.db.days import date_of

Period = Literal["all", "week", "month", "day"]
SEASONS: tuple[Period, ...] = ("week", "month")
_INTO = "INSERT INTO seasons (guild_id, person_id, board, period, first_day, value)"
_ADD = (
    "ON CONFLICT (person_id, guild_id, board, period, first_day)"
    " DO UPDATE SET value = value + excluded.value"
)


def first_day(period: Period, day: int) -> int:
    """The day on which the period that holds this day began. A week begins on Monday."""
    date = date_of(day)
    return day - {"day": 0, "week": date.weekday(), "month": date.day - 1, "all": day}[period]


class Seasons:
    """Adds to a period's figures, and takes back what is undone. The caller has a transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(
        self,
        guild_id: int,
        user_id: int,
        day: int,
        earned: Mapping[str, int],
        periods: Iterable[Period] = SEASONS,
    ) -> None:
        """`earned` has an amount for each board."""
        self._db.executemany(
            f"{_INTO} VALUES (?, {PERSON}, ?, ?, ?, ?) {_ADD}, is_gone = 0",
            (
                (guild_id, user_id, board, period, first_day(period, day), amount)
                for period in periods
                for board, amount in earned.items()
                if amount
            ),
        )

    def take_back(self, guild_id: int, user_id: int, day: int, earned: Mapping[str, int]) -> None:
        """Undo `add`."""
        self.correct(guild_id, user_id, day, {board: -amount for board, amount in earned.items()})

    def correct(self, guild_id: int, user_id: int, day: int, change: Mapping[str, int]) -> None:
        """Change what was earned on a day, in its week and its month, even if those have ended.

        Someone who is left with nothing drops off the board. This is not the person's own doing,
        so it does not show that they are back in the server.
        """
        rows = [
            (guild_id, user_id, board, period, first_day(period, day), amount)
            for period in SEASONS
            for board, amount in change.items()
        ]
        self._db.executemany(f"{_INTO} VALUES (?, {PERSON}, ?, ?, ?, ?) {_ADD}", rows)
        self._db.executemany(
            f"DELETE FROM seasons WHERE value = 0 AND {OWN}"
            " AND board = ? AND period = ? AND first_day = ?",
            (row[:-1] for row in rows),
        )
