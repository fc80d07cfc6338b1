"""On how many days in a row each person has finished a daily puzzle."""

import sqlite3

from bot.db.database import PERSON, transaction
from bot.db.days import day_of
from bot.times import DAY

# A day on which the bot was down for this many seconds at a stretch breaks no streak.
LONG_OUTAGE = 3 * 3600


class Streaks:
    """Counts streaks, which belong to a person and not to a server or a language."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def of(self, user_id: int | None, today: int) -> int:
        """A streak lasts through today, as today's puzzle can still be finished."""
        row = self._db.execute(
            f"SELECT length FROM streaks WHERE person_id = {PERSON} AND last_day >= ?"
            " ORDER BY first_day DESC",
            (user_id, self.day_before(today)),
        ).fetchone()
        return int(row[0]) if row else 0

    def count(self, user_id: int, day: int) -> None:
        """Add a day, and join the streaks on either side of it. The caller has a transaction."""
        near = self._db.execute(
            f"SELECT first_day, last_day, length FROM streaks WHERE person_id = {PERSON}"
            " AND last_day >= ?",
            (user_id, self.day_before(day)),
        ).fetchall()
        if any(first <= day <= last for first, last, _ in near):
            return
        joined = [streak for streak in near if self.day_before(streak[0]) <= day]
        firsts, lasts, lengths = zip((day, day, 1), *joined, strict=True)
        self._db.execute(
            f"DELETE FROM streaks WHERE person_id = {PERSON} AND first_day BETWEEN ? AND ?",
            (user_id, min(firsts), max(firsts)),
        )
        row = (user_id, min(firsts), max(lasts), sum(lengths))
        self._db.execute(f"INSERT INTO streaks VALUES ({PERSON}, ?, ?, ?)", row)

    def day_before(self, day: int) -> int:
        """The last day before this one on which the bot was there to be played with."""
        day -= 1
        while self._db.execute("SELECT 1 FROM days_down WHERE day = ?", (day,)).fetchone():
            day -= 1
        return day

    def note_connected(self, now: float) -> None:
        """Call this every hour while the bot is connected. A longer silence was an outage."""
        with transaction(self._db):
            (since,) = self._db.execute("SELECT seen_at FROM last_seen").fetchone() or (now,)
            for day in range(day_of(since), day_of(now) + 1):
                if min(now, (day + 1) * DAY) - max(since, day * DAY) >= LONG_OUTAGE:
                    self._db.execute("INSERT OR IGNORE INTO days_down VALUES (?)", (day,))
            self._db.execute("REPLACE INTO last_seen VALUES (1, ?)", (now,))
