"""Which servers have been greeted."""

import sqlite3


class Greetings:
    """Remembers each greeting, so that a server gets only one."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def is_due(self, guild_id: int) -> bool:
        query = "SELECT 1 FROM greeted WHERE guild_id = ?"
        return not self._db.execute(query, (guild_id,)).fetchone()

    def done(self, guild_id: int) -> None:
        self._db.execute("INSERT OR IGNORE INTO greeted VALUES (?)", (guild_id,))

    def began_at(self) -> float:
        """A server that the bot joined before this time knew it before there were greetings."""
        query = "SELECT coalesce(max(began_at), 0) FROM greetings_began"
        return float(self._db.execute(query).fetchone()[0])
