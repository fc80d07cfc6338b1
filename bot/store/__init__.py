"""SQLite storage. Every call is synchronous, so nothing can come between a move and its commit."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.store.application import Application
from bot.store.bans import BanStore
from bot.store.boards import Boards
from bot.store.daily import DailyStore
from bot.store.database import open_database, transaction, unusable
from bot.store.endless import ChainStore
from bot.store.erasure import Erasure
from bot.store.games import GameStore
from bot.store.greetings import Greetings
from bot.store.house_rules import HouseRules
from bot.store.jobs import Jobs
from bot.store.karma import Karma
from bot.store.karma import Karma as Karma
from bot.store.roles import Roles
from bot.store.roles import Roles as Roles
from bot.store.standings import Standings
from bot.store.streaks import Streaks
from bot.store.tables import Tables
from bot.table.record import Record
from bot.table.record import Step as Step
from referee.events import Ended as Ended


class Store:
    """The whole database, with one part for each kind of thing that is kept."""

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self.db = db
        self.path = path
        self.jobs = Jobs(db)
        self.application = Application(db, path)
        self.house_rules = HouseRules(db)
        self.bans = BanStore(db)
        self.tables = Tables(db, self.house_rules, self.bans)
        self.standings = Standings(db)
        self.boards = Boards(db)
        self.games = GameStore(db, self.tables, self.standings)
        self.chains = ChainStore(db, self.tables, self.jobs)
        self.runs, self.roles, self.karma = self.chains.runs, self.chains.roles, self.chains.karma
        self.streaks = Streaks(db)
        self.daily = DailyStore(db, self.streaks, self.bans)
        self.greetings = Greetings(db)
        self.erasure = Erasure(db, self.jobs)

    def reset_figures(self, guild_id: int, user_id: int) -> None:
        with transaction(self.db):
            self.standings.reset(guild_id, user_id)
            self.roles.withdraw_from(guild_id, user_id)
            self.roles.crown_leader(guild_id)

    def restore(self) -> list[Record]:
        """Give the games and chains that were open when the bot last stopped."""
        try:
            self._count_games()
            records = (*self.games.open_games(), *self.chains.open_chains())
            return sorted(records, key=lambda record: record.id)
        except sqlite3.OperationalError as error:
            raise unusable(self.path, f"cannot be written ({error})") from error
        except Exception as error:
            raise unusable(self.path, f"is damaged: a game cannot be read ({error!r})") from error

    def _count_games(self) -> None:
        query = "SELECT id, json_extract(details, '$.game_id') FROM jobs WHERE kind = 'count'"
        for job_id, game_id in self.db.execute(f"{query} ORDER BY id").fetchall():
            with transaction(self.db):
                record = self.games.load(game_id)
                self.standings.count(record, record.play, record.active_at)
                self.db.execute("DELETE FROM jobs WHERE id = ?", (job_id,))


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    with open_database(path) as db:
        yield Store(db, path)
