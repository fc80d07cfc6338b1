"""Erases a person, or a server that removed the bot."""

import sqlite3

from bot.store.database import PERSON, transaction

KEPT_DAYS = 30
GAMES_PER_BATCH = 100
_SERVER_TABLES = (
    "standings",
    "defaults",
    "house_words",
    "karma",
    "roles",
    "grants",
    "bans",
    "greeted",
    "bests",
)
_PERSONAL_TABLES = ("standings", "bests", "karma", "grants")


class Erasure:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def forget(self, user_id: int) -> None:
        with transaction(self._db):
            deletions = (f"DELETE FROM {table}" for table in _PERSONAL_TABLES)
            for change in ("UPDATE seats SET person_id = NULL", *deletions):
                self._db.execute(f"{change} WHERE person_id = {PERSON}", (user_id,))
            self._erase_people("user_id = ?", user_id)

    def forget_the_unseated(self) -> None:
        """People who only passed through a lobby, or whose servers have been erased."""
        with transaction(self._db):
            self._erase_people(
                "NOT EXISTS (SELECT * FROM seats WHERE person_id = id)"
                " AND NOT EXISTS (SELECT * FROM standings WHERE person_id = id)"
            )

    def truncate_log(self) -> bool:
        """The WAL still holds the old pages. This fails while another program is reading."""
        busy, _, _ = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not busy

    def known_servers(self) -> list[int]:
        tables = ("games", *_SERVER_TABLES)
        query = " UNION ".join(f"SELECT DISTINCT guild_id FROM {table}" for table in tables)
        return [guild_id for (guild_id,) in self._db.execute(query) if guild_id]

    def note_departure(self, guild_id: int, now: float) -> None:
        self._db.execute("INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild_id, now))

    def note_presence(self, guild_id: int) -> None:
        self._db.execute("DELETE FROM departures WHERE guild_id = ?", (guild_id,))

    def overdue_servers(self, now: float) -> list[int]:
        query = "SELECT guild_id FROM departures WHERE left_at <= ?"
        return [guild_id for (guild_id,) in self._db.execute(query, (now - KEPT_DAYS * 86400,))]

    def erase_some_of(self, guild_id: int) -> bool:
        """One batch, so that a large server holds up no game. True while more is left."""
        with transaction(self._db):
            if self._db.execute(
                "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE guild_id = ? LIMIT ?)",
                (guild_id, GAMES_PER_BATCH),
            ).rowcount:
                return True
            for table in (*_SERVER_TABLES, "departures"):
                self._db.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
        return False

    def _erase_people(self, condition: str, *values: int) -> None:
        if self._db.execute(f"DELETE FROM people WHERE {condition}", values).rowcount:
            # secure_delete misses the stale copies that SQLite leaves as it rearranges a page.
            self._db.execute("CREATE TEMP TABLE kept AS SELECT * FROM people")
            self._db.execute("DELETE FROM people")
            self._db.execute("INSERT INTO people SELECT * FROM kept")
            self._db.execute("DROP TABLE kept")
