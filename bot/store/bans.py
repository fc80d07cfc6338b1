"""Who may not play in a server."""

import hashlib
import sqlite3
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Bans:
    db: sqlite3.Connection
    guild_id: int

    def __contains__(self, user_id: object) -> bool:
        query = "SELECT 1 FROM bans WHERE guild_id = ? AND fingerprint = ?"
        return bool(self.db.execute(query, self._row(user_id)).fetchone())

    def add(self, user_id: int) -> None:
        self.db.execute("INSERT OR IGNORE INTO bans VALUES (?, ?)", self._row(user_id))

    def lift(self, user_id: int) -> None:
        change = "DELETE FROM bans WHERE guild_id = ? AND fingerprint = ?"
        self.db.execute(change, self._row(user_id))

    def _row(self, user_id: object) -> tuple[int, bytes]:
        return self.guild_id, hashlib.sha256(f"{self.guild_id}:{user_id}".encode()).digest()
