"""On which days the bot ran."""

import sqlite3
from datetime import tzinfo

from bot.db.database import transaction
from bot.db.days import start_of
from bot.times import HOUR

# The clocks go forward by two hours in one time zone.
SHORTEST_DAY = 22 * HOUR


class Uptime:
    """Keeps the long silences between the bot's signs of life. At any other time it ran."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def note_connected(self, now: float) -> None:
        """Call this every hour while the bot is connected."""
        with transaction(self._db):
            (since,) = self._db.execute("SELECT seen_at FROM last_seen").fetchone() or (now,)
            if now - since >= SHORTEST_DAY:
                self._db.execute("REPLACE INTO downtimes VALUES (?, ?)", (now, since))
            self._db.execute("REPLACE INTO last_seen VALUES (1, ?)", (now,))

    def ran_on(self, day: int, zone: tzinfo) -> bool:
        query = "SELECT 1 FROM downtimes WHERE began_at <= ? AND ended_at >= ?"
        whole_day = (start_of(day, zone), start_of(day + 1, zone))
        return not self._db.execute(query, whole_day).fetchone()
