"""Opens the database for the whole bot, with the parts that the command line uses."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.channel.store.tables import TableStore
from bot.db.database import open_database, unusable
from bot.features.endless.engine.record import ChainRecord
from bot.features.endless.store.chains import ChainStore
from bot.features.games.engine.record import GameRecord
from bot.features.games.store import GameStore
from bot.features.hosting.application import Application


class Store(TableStore):
    """Each feature builds its own SQL on the `TableStore`. This adds what is needed of them all."""

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        super().__init__(db, path)
        self.application = Application(db, path)
        self.games, self.chains = GameStore(self), ChainStore(self)

    def open_records(self) -> list[GameRecord | ChainRecord]:
        """The games and chains that were open when the bot last stopped."""
        try:
            records: list[GameRecord | ChainRecord] = [*self.games.open_games()]
            return sorted([*records, *self.chains.open_chains()], key=lambda record: record.id)
        except Exception as error:
            raise unusable(self.path, f"is damaged: a game cannot be read ({error!r})") from error


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    with open_database(path) as db:
        yield Store(db, path)
