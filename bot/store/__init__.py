"""SQLite storage. Every call is synchronous, so nothing can come between a move and its commit."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.record import Record
from bot.store.database import open_database, unusable
from bot.store.games import Games


class Store:
    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self.db = db
        self.path = path
        self.games = Games(db)

    def restore(self) -> list[Record]:
        """The games that were open when the bot last stopped."""
        try:
            return self.games.open_games()
        except Exception as error:
            raise unusable(self.path, f"is damaged: a game cannot be read ({error!r})") from error


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    with open_database(path) as db:
        yield Store(db, path)
