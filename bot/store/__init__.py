"""SQLite storage. Every call is synchronous, so nothing can come between a move and its commit."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.store.application import Application
from bot.store.bans import BanStore
from bot.store.boards import Boards
from bot.store.daily import DailyStore
from bot.store.database import open_database, transaction, unusable
from bot.store.erasure import Erasure
from bot.store.games import Games
from bot.store.greetings import Greetings
from bot.store.house_rules import HouseRules
from bot.store.karma import Karma
from bot.store.roles import Roles
from bot.store.standings import Standings
from bot.store.streaks import Streaks
from bot.table.record import Record, Step
from referee.events import Ended


class Store:
    """The whole database, with one part for each kind of thing that is kept."""

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self.db = db
        self.path = path
        self.application = Application(db, path)
        self.house_rules = HouseRules(db)
        self.bans = BanStore(db)
        self.games = Games(db, self.house_rules, self.bans)
        self.standings = Standings(db)
        self.boards = Boards(db)
        self.roles = Roles(db)
        self.runs = self.games.endless.runs
        self.karma = Karma(db, self.roles, self.runs)
        self.streaks = Streaks(db)
        self.daily = DailyStore(db, self.streaks, self.bans)
        self.greetings = Greetings(db)
        self.erasure = Erasure(db)

    def reset_figures(self, guild_id: int, user_id: int) -> None:
        with transaction(self.db):
            self.standings.reset(guild_id, user_id)
            self.roles.withdraw_from(guild_id, user_id)
            self.roles.crown_leader(guild_id)

    def append(self, record: Record, step: Step) -> None:
        mode = record.game.mode
        is_result = mode.has_result and bool(step.events) and isinstance(step.events[-1], Ended)
        is_tallied = mode.uses_checkpoints or mode.earns_karma
        if not (is_result or is_tallied or step.users or step.options or step.stale):
            self.games.append(record, step)  # One statement needs no transaction around it.
            return
        with transaction(self.db):
            self.games.append(record, step)
            if mode.earns_karma:
                self.karma.count(record, step)
            if mode.uses_checkpoints:
                self.games.endless.append(record, step)
            if step.stale:
                self.games.reopen(record, step)
                if record.game.ended:
                    self.standings.take_back(record)
            if is_result:
                # The live game may change only after the commit, so the stored one is scored.
                self.standings.count(stored := self.games.load(record.id))
                record.unrated = stored.unrated

    def has_moved_on(self, record: Record) -> bool:
        """Whether something that came after a finished game would be undone along with its end."""
        return self.games.is_followed(record) or self.standings.has_later_games(record)

    def restore(self) -> list[Record]:
        """Give the games that were open when the bot last stopped."""
        try:
            self._count_games()
            return self.games.open_games()
        except sqlite3.OperationalError as error:
            raise unusable(self.path, f"cannot be written ({error})") from error
        except Exception as error:
            raise unusable(self.path, f"is damaged: a game cannot be read ({error!r})") from error

    def _count_games(self) -> None:
        query = "SELECT id, json_extract(details, '$.game_id') FROM jobs WHERE kind = 'count'"
        for job_id, game_id in self.db.execute(f"{query} ORDER BY id").fetchall():
            with transaction(self.db):
                self.standings.count(self.games.load(game_id))
                self.db.execute("DELETE FROM jobs WHERE id = ?", (job_id,))


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    with open_database(path) as db:
        yield Store(db, path)
