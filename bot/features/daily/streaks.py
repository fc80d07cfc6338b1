"""Streaks. One survives a missed day, and a day on which the bot never ran is not missed."""

import json
import sqlite3
from datetime import tzinfo
from itertools import islice
from typing import NamedTuple

from bot.db.database import PERSON
from bot.db.days import day_of, zone_named
from bot.features.daily.uptime import Uptime

FORGIVEN_DAYS = 1
# Time zones are up to two dates apart, and a puzzle can be finished a day late.
MOST_DAYS_LATE = 3


class Streak(NamedTuple):
    """The days from one to another, of which `length` were played."""

    first_day: int
    last_day: int
    length: int
    zone: str
    """Where its last day was played."""
    skipped: list[int]
    """Those of its days that were not played, and still could be."""

    def joined_to(self, later: "Streak") -> "Streak":
        days = [*self.skipped, *range(self.last_day + 1, later.first_day), *later.skipped]
        skipped = [day for day in days if day >= later.last_day - MOST_DAYS_LATE]
        length = self.length + later.length
        return later._replace(first_day=self.first_day, length=length, skipped=skipped)


class Streaks:
    """Counts people's streaks, which belong to no one server or language."""

    table, column, owner = "streaks", "person_id", PERSON

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db, self._uptime = db, Uptime(db)
        self._own_rows = f"{self.table} WHERE {self.column} = {self.owner}"

    def of(self, owner_id: int | None, today: int, now: float) -> int:
        """A day is not missed while it lasts where the streak was last played."""
        streaks = self._all_of(owner_id)
        return streaks[-1].length if streaks and self._lasts_until(streaks[-1], today, now) else 0

    def best_of(self, owner_id: int) -> int:
        return max((streak.length for streak in self._all_of(owner_id)), default=0)

    def count(self, owner_id: int, day: int, zone: tzinfo, now: float) -> None:
        """Add a day, and join the streaks on either side of it. The caller has a transaction."""
        streaks = self._all_of(owner_id)
        before = [streak for streak in streaks if streak.last_day < day]
        after = streaks[len(before) :]
        if after and after[0].first_day <= day:
            if day not in (around := after.pop(0)).skipped:
                return
            skipped = [each for each in around.skipped if each != day]
            new = around._replace(length=around.length + 1, skipped=skipped)
        else:
            new = Streak(day, day, 1, str(zone), [])
            if before and self._lasts_until(before[-1], day, now):
                new = before.pop().joined_to(new)
            if after and self._lasts_until(new, after[0].first_day, now):
                new = new.joined_to(after.pop(0))
        self._keep(owner_id, [*before, new, *after])

    def _lasts_until(self, streak: Streak, day: int, now: float) -> bool:
        zone = zone_named(streak.zone)
        day = min(day, day_of(now, zone))
        missed = (d for d in range(streak.last_day + 1, day) if self._uptime.ran_on(d, zone))
        return len(list(islice(missed, FORGIVEN_DAYS + 1))) <= FORGIVEN_DAYS

    def _all_of(self, owner_id: int | None) -> list[Streak]:
        query = f"SELECT {', '.join(Streak._fields)} FROM {self._own_rows} ORDER BY first_day"
        return [
            Streak(first, last, length, zone, json.loads(skipped))
            for first, last, length, zone, skipped in self._db.execute(query, (owner_id,))
        ]

    def _keep(self, owner_id: int, streaks: list[Streak]) -> None:
        """Only the longest is kept, and the last two, which a late finish could still join."""
        longest = max(streaks, key=lambda streak: streak.length)
        kept = [streak for streak in streaks if streak in (longest, *streaks[-2:])]
        self._db.execute(f"DELETE FROM {self._own_rows}", (owner_id,))
        self._db.executemany(
            f"INSERT INTO {self.table} VALUES ({self.owner}, ?, ?, ?, ?, ?)",
            ((owner_id, *streak[:-1], json.dumps(streak.skipped)) for streak in kept),
        )


class GroupStreaks(Streaks):
    """Counts the days on which anyone has finished a puzzle in a server."""

    table, column, owner = "group_streaks", "guild_id", "?"
