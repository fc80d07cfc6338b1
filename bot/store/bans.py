"""Stores who may not play in a server."""

import sqlite3
from weakref import WeakValueDictionary

from bot.table.bans import Bans


class BanStore:
    """Gives a server's open games one set of bans to share, so a change reaches them at once."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._in_use: WeakValueDictionary[int, Bans] = WeakValueDictionary()

    def of(self, guild_id: int) -> Bans:
        if not (bans := self._in_use.get(guild_id)):
            rows = self._db.execute("SELECT fingerprint FROM bans WHERE guild_id = ?", (guild_id,))
            bans = self._in_use[guild_id] = Bans(guild_id, {each for (each,) in rows})
        return bans

    def add(self, guild_id: int, user_id: int) -> None:
        bans = self.of(guild_id)
        row = (guild_id, bans.fingerprint(user_id))
        self._db.execute("INSERT OR IGNORE INTO bans VALUES (?, ?)", row)
        bans.fingerprints.add(row[1])

    def lift(self, guild_id: int, user_id: int) -> None:
        bans = self.of(guild_id)
        row = (guild_id, bans.fingerprint(user_id))
        self._db.execute("DELETE FROM bans WHERE guild_id = ? AND fingerprint = ?", row)
        bans.fingerprints.discard(row[1])
