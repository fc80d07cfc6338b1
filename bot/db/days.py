"""What day it is in a server. A day is a date, counted from 1 January 1970."""

import sqlite3
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo

_FIRST_DATE = date(1970, 1, 1)
# ZoneInfo itself keeps only eight zones, and would read the others from disk again and again.
zone_named = cache(ZoneInfo)


def date_of(day: int) -> date:
    return _FIRST_DATE + timedelta(days=day)


def day_of(moment: float, zone: tzinfo = UTC) -> int:
    return (datetime.fromtimestamp(moment, zone).date() - _FIRST_DATE).days


def start_of(day: int, zone: tzinfo, hour: int = 0) -> float:
    """When an hour begins. If the clocks repeat it, that is the first time round.

    If they skip it, that is when they have jumped.
    """
    return datetime.combine(date_of(day), time(hour), zone).timestamp()


class Days:
    """Reads the servers' time zones. A server that has chosen none goes by UTC."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def zone_of(self, guild_id: int) -> tzinfo:
        row = self._db.execute("SELECT zone FROM homes WHERE guild_id = ?", (guild_id,)).fetchone()
        return zone_named(row[0]) if row else UTC

    def of(self, guild_id: int, moment: float) -> int:
        return day_of(moment, self.zone_of(guild_id))

    def earliest(self, moment: float) -> int:
        """The day of the server that is furthest behind."""
        rows = self._db.execute("SELECT DISTINCT zone FROM homes")
        return min(day_of(moment, zone) for zone in (UTC, *(zone_named(name) for (name,) in rows)))
