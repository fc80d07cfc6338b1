"""Stores who may not play in a server."""

import sqlite3
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.channel.engine.bans import Bans
from bot.db.database import PERSON, transaction


class Ban(NamedTuple):
    """One line of /moderate bans."""

    user_id: int | None
    """This is None for someone who has had their id erased."""
    ends_at: float | None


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

    def listed(self, guild_id: int) -> list[Ban]:
        """Those that end soonest come first."""
        rows = self._db.execute(
            "SELECT user_id, ends_at FROM bans LEFT JOIN people ON id = person_id"
            " WHERE guild_id = ? ORDER BY ends_at IS NULL, ends_at, user_id IS NULL, user_id",
            (guild_id,),
        )
        return [Ban(*row) for row in rows]

    def add(self, guild_id: int, user_id: int, ends_at: float | None = None) -> None:
        bans = self.of(guild_id)
        row = (guild_id, bans.fingerprint(user_id), user_id, ends_at)
        with transaction(self._db):
            self._db.execute("INSERT OR IGNORE INTO people (user_id) VALUES (?)", (user_id,))
            self._db.execute(f"REPLACE INTO bans VALUES (?, ?, {PERSON}, ?)", row)
        bans.fingerprints.add(row[1])

    def lift(self, guild_id: int, user_id: int) -> None:
        self._lift(guild_id, self.of(guild_id).fingerprint(user_id))

    def lift_ended(self, now: float) -> None:
        query = "SELECT guild_id, fingerprint FROM bans WHERE ends_at <= ?"
        for guild_id, fingerprint in self._db.execute(query, (now,)).fetchall():
            self._lift(guild_id, fingerprint)

    def next_end(self) -> float | None:
        query = "SELECT min(ends_at) FROM bans WHERE ends_at IS NOT NULL"
        ends_at: float | None = self._db.execute(query).fetchone()[0]
        return ends_at

    def _lift(self, guild_id: int, fingerprint: bytes) -> None:
        row = (guild_id, fingerprint)
        self._db.execute("DELETE FROM bans WHERE guild_id = ? AND fingerprint = ?", row)
        self.of(guild_id).fingerprints.discard(fingerprint)
