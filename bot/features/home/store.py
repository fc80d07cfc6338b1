"""The servers' homes."""

import math
import sqlite3
from dataclasses import astuple, fields, replace

from bot.db import codec
from bot.features.home.home import Home, Post
from bot.times import time_of

_COLUMNS = ", ".join(field.name for field in fields(Home))
_MARKS = ", ".join("?" for _ in fields(Home))


class Homes:
    """Stores each server's home, and finds those whose post is due."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def of(self, guild_id: int) -> Home:
        query = f"SELECT {_COLUMNS} FROM homes WHERE guild_id = ?"
        if not (row := self._db.execute(query, (guild_id,)).fetchone()):
            return Home(guild_id)
        return replace(Home(*row[:-1]), post=row[-1] and codec.load(row[-1], Post))

    def save(self, home: Home) -> None:
        row = (*astuple(home)[:-1], home.post and codec.dump(home.post))
        self._db.execute(f"REPLACE INTO homes ({_COLUMNS}) VALUES ({_MARKS})", row)

    def note_lost(self, guild_id: int, channel_id: int) -> None:
        change = "UPDATE homes SET due_at = NULL WHERE guild_id = ? AND channel_id = ?"
        self._db.execute(change, (guild_id, channel_id))

    def due(self, now: float) -> list[int]:
        query = "SELECT guild_id FROM homes WHERE due_at <= ? ORDER BY due_at"
        return [guild_id for (guild_id,) in self._db.execute(query, (now,))]

    def next_due(self, now: float) -> float:
        query = "SELECT min(due_at) FROM homes WHERE due_at > ?"
        return self._db.execute(query, (now,)).fetchone()[0] or math.inf

    def last_game_at(self, guild_id: int) -> float:
        """When the server's latest game or chain was opened."""
        query = "SELECT coalesce(max(id), 0) FROM games WHERE guild_id = ?"
        return time_of(self._db.execute(query, (guild_id,)).fetchone()[0])
