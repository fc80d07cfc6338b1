"""Which servers have been greeted."""

import sqlite3
from collections.abc import Iterable

from bot.store.database import transaction


class Greetings:
    """Remembers each greeting, so that a server gets only one."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def is_due(self, guild_id: int) -> bool:
        query = "SELECT 1 FROM greeted WHERE guild_id IN (0, ?)"
        return not self._db.execute(query, (guild_id,)).fetchone()

    def done(self, guild_id: int) -> None:
        self._db.execute("INSERT OR IGNORE INTO greeted VALUES (?)", (guild_id,))

    def finish_upgrade(self, present: Iterable[int]) -> None:
        """The servers of an earlier release know the bot already."""
        if not self.is_due(0):
            with transaction(self._db):
                self._db.execute("DELETE FROM greeted WHERE guild_id = 0")
                self._db.executemany("INSERT OR IGNORE INTO greeted VALUES (?)", zip(present))
