"""Stores games as they are played, and rebuilds them."""

import json
import sqlite3
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace
from operator import attrgetter

from bot.store import codec
from bot.store.bans import BanStore
from bot.store.database import PERSON, transaction
from bot.store.endless import EndlessStore
from bot.store.house_rules import HouseRules
from bot.table.inputs import time_of
from bot.table.outgoing import MessageKind
from bot.table.record import Bookmark, Posted, Record, Step, winning_users
from referee.events import Ended
from referee.game import Game
from referee.options import MAX_SEATS, Options

GAMES_PER_SEARCH = 50
EVENING_ENDS_AFTER = 12 * 3600
Users = Sequence[int | None]

_MARKS = [field.name for field in fields(Bookmark)]
_plain_marks_of = attrgetter(*_MARKS[:-1])
_SAVE_MARKS = f"UPDATE bookmarks SET {' = ?, '.join(_MARKS)} = ? WHERE game_id = ?"


class Games:
    """Keeps each game as its options, its seats and the steps that it has taken."""

    def __init__(self, db: sqlite3.Connection, house_rules: HouseRules, bans: BanStore) -> None:
        self._db = db
        self._house_rules = house_rules
        self._bans = bans
        self.endless = EndlessStore(db)

    def new_game(self, guild_id: int, options: Options) -> Game:
        return Game(options, self._house_rules.vocabulary(guild_id, options.language))

    def create(self, record: Record) -> None:
        options = codec.dump(record.game.options)
        places = (record.channel_id, record.home_id)
        with transaction(self._db):
            self._db.execute(
                "INSERT INTO games (id, guild_id, channel_id, home_id, options, rematch_of,"
                " seated_at) VALUES (?, ?, ?, ?, ?, ?, 0)",
                (record.id, record.guild_id, *places, options, record.rematch_of),
            )
            self._write_seats(record.id, [], record.users, record.active_at)
            self._db.execute("INSERT INTO bookmarks (game_id) VALUES (?)", (record.id,))
            self.save_bookmark(record)
            if record.game.mode.uses_checkpoints:
                self.endless.begin(record, lambda game_id: self.load(game_id, users=[]).game)
                record.history = self.endless.runs
        record.banned = self._bans.of(record.guild_id)
        if record.rematch_of:
            record.earlier_wins = self.earlier_wins(record)

    def append(self, record: Record, step: Step) -> None:
        if step.users is not None:
            self._write_seats(record.id, record.users, step.users, step.active_at)
        if step.options:
            change = (codec.dump(step.options), record.home_with(step.options), record.id)
            self._db.execute("UPDATE games SET options = ?, home_id = ? WHERE id = ?", change)
        self._db.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)",
            (record.id, record.steps, codec.dump_events(step.events), *step[1:4], step.said_id),
        )

    def save_bookmark(self, record: Record) -> None:
        self._save_marks(record.id, record.bookmark)

    def reopen(self, record: Record, step: Step) -> None:
        """Forget the messages that a pardon makes stale, and open the game again if it was over."""
        mark = record.bookmark
        self._db.execute(
            "UPDATE games SET is_open = 1, ending_id = NULL, recap_id = NULL WHERE id = ?",
            (record.id,),
        )
        self._db.execute("INSERT OR IGNORE INTO bookmarks (game_id) VALUES (?)", (record.id,))
        self._save_marks(record.id, replace(mark, result_id=None, stale=mark.stale + step.stale))

    def is_followed(self, record: Record) -> bool:
        """Whether a later game has started in its channel, or as its rematch."""
        query = (
            "SELECT 1 FROM games JOIN steps ON game_id = id WHERE id > ?1"
            """ AND (channel_id = ?2 OR rematch_of = ?1) AND instr(events, '["started",')"""
        )
        return bool(self._db.execute(query, (record.id, record.channel_id)).fetchone())

    def save_ids_and_bookmarks(self, records: Iterable[Record]) -> None:
        """Where each game is played, its messages, and its bookmark."""
        with transaction(self._db):
            for record in records:
                self._save_ids(record)
                self.save_bookmark(record)

    def close(self, record: Record) -> None:
        with transaction(self._db):
            if record.game.started:
                self._save_ids(record)
                closed = (record.bookmark.result_id or 0, record.id)
                self._db.execute("UPDATE games SET is_open = 0, result_id = ? WHERE id = ?", closed)
                self._db.execute("DELETE FROM bookmarks WHERE game_id = ?", (record.id,))
            else:
                self._db.execute("DELETE FROM games WHERE id = ?", (record.id,))

    def finished_with(self, guild_id: int, words: set[str]) -> Iterator[list[int]]:
        """The announced games that have any of these words, newest first, a few at a time."""
        before = 2**63 - 1
        while rows := self._db.execute(
            "SELECT id, (SELECT group_concat(events) FROM steps WHERE game_id = id) FROM games"
            " WHERE guild_id = ? AND id < ? AND ending_id ORDER BY id DESC LIMIT ?",
            (guild_id, before, GAMES_PER_SEARCH),
        ).fetchall():
            yield [game_id for game_id, events in rows if words & codec.words_in(events)]
            before = rows[-1][0]

    def exists(self, game_id: int) -> bool:
        return bool(self._db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone())

    def rematch_options(self, game_id: int) -> Options | None:
        """The same options, with a seat for each person who joined late."""
        row = self._db.execute("SELECT options FROM games WHERE id = ?", (game_id,)).fetchone()
        if not row:
            return None
        options = codec.load_options(row[0])
        players = options.players and max(options.players, len(self._users(game_id)))
        return replace(options, players=players)

    def first_players(self, game_id: int | None) -> Sequence[int | None]:
        """Who began this game, and each game of the series of rematches that led to it."""
        firsts: list[int | None] = []
        while game_id and len(firsts) < MAX_SEATS:
            firsts += self._users(game_id)[:1]
            query = "SELECT rematch_of FROM games WHERE id = ?"
            (game_id,) = self._db.execute(query, (game_id,)).fetchone() or (None,)
        return tuple(firsts)

    def earlier_wins(self, record: Record) -> Counter[int | None]:
        """Who won the games that led to this rematch, back to a pause that ends an evening."""
        wins: Counter[int | None] = Counter()
        opened, game_id = time_of(record.id), record.rematch_of
        while row := self._db.execute(
            "SELECT rematch_of, events, active_at FROM games JOIN steps ON game_id = id"
            """ WHERE id = ? AND instr(events, '["ended",') ORDER BY number DESC LIMIT 1""",
            (game_id,),
        ).fetchone():
            before, events, ended_at = row
            ended = codec.load_events(events)[-1]
            if not (game_id and isinstance(ended, Ended)) or opened - ended_at > EVENING_ENDS_AFTER:
                break
            wins.update(dict.fromkeys(filter(None, users := self._users(game_id)), 0))
            wins.update(winning_users(users, ended.winners))
            opened, game_id = time_of(game_id), before
        return wins

    def open_games(self) -> list[Record]:
        rows = self._db.execute("SELECT id FROM games WHERE is_open ORDER BY id").fetchall()
        return [self.load(game_id) for (game_id,) in rows]

    def load(self, game_id: int, users: list[int | None] | None = None) -> Record:
        """Rebuild a game from its events. Giving `users` saves reading them."""
        row = self._db.execute(
            "SELECT guild_id, channel_id, home_id, options, seated_at, card_id, ending_id, "
            " recap_id, rematch_of, unrated FROM games WHERE id = ?",
            (game_id,),
        ).fetchone()
        guild_id, channel_id, home_id, options, seated_at, *messages, before, unrated = row
        users = self._users(game_id) if users is None else users
        game = self.new_game(guild_id, codec.load_options(options))
        record = Record(game_id, guild_id, channel_id, home_id, game, users, seated_at, *messages)
        record.bookmark, record.rematch_of = self._bookmark(game_id), before
        record.banned, record.unrated = self._bans.of(guild_id), unrated
        if game.mode.uses_checkpoints:
            record.steps = self.endless.resume(game_id, game, record.bookmark.told)
            record.history = self.endless.runs
        for events, cursor, awaiting_prompt, active_at, said_id in self._db.execute(
            "SELECT events, cursor, awaiting_prompt, active_at, said_id"
            " FROM steps WHERE game_id = ? AND number >= ? ORDER BY number",
            (game_id, record.steps),
        ):
            place = (cursor, bool(awaiting_prompt), active_at)
            record.apply(Step(codec.load_events(events), *place, said_id=said_id))
        record.bookmark.told = min(record.bookmark.told, record.steps)
        if before:
            record.earlier_wins = self.earlier_wins(record)
        if not game.started:
            record.went_first = self.first_players(before)
        return record

    def _users(self, game_id: int) -> list[int | None]:
        """The person in each seat, up to the last person's. A computer is 0."""
        query = "SELECT seat, user_id FROM seats LEFT JOIN people ON id = person_id"
        seats = dict(self._db.execute(f"{query} WHERE game_id = ?", (game_id,)))
        return [seats.get(seat, 0) for seat in range(1, max(seats, default=0) + 1)]

    def _bookmark(self, game_id: int) -> Bookmark:
        query = f"SELECT {', '.join(_MARKS)} FROM bookmarks WHERE game_id = ?"
        if row := self._db.execute(query, (game_id,)).fetchone():
            told, sending, *others, stale = row
            mark = Bookmark(told, sending and MessageKind(sending), *others)
            return replace(mark, stale=tuple(Posted(*post) for post in json.loads(stale)))
        (result_id,) = self._db.execute(
            "SELECT result_id FROM games WHERE id = ?", (game_id,)
        ).fetchone()
        return Bookmark(told=sys.maxsize, card_is_final=True, result_id=result_id)

    def _save_marks(self, game_id: int, mark: Bookmark) -> None:
        self._db.execute(_SAVE_MARKS, (*_plain_marks_of(mark), json.dumps(mark.stale), game_id))

    def _save_ids(self, record: Record) -> None:
        places = (record.channel_id, record.home_id)
        self._db.execute(
            "UPDATE games SET channel_id = ?, home_id = ?, card_id = ?, ending_id = ?, recap_id = ?"
            " WHERE id = ?",
            (*places, record.card_id, record.ending_id, record.recap_id, record.id),
        )

    def _write_seats(self, game_id: int, old: Users, new: Users, now: float) -> None:
        kept = len(old) if new[: len(old)] == old else 0
        seats = enumerate(new[kept:], kept + 1)
        rows = [(game_id, seat, user) for seat, user in seats if user != 0]
        self._db.execute("UPDATE games SET seated_at = ? WHERE id = ?", (now, game_id))
        self._db.execute("DELETE FROM seats WHERE game_id = ? AND seat > ?", (game_id, kept))
        people = [row[2:] for row in rows]
        self._db.executemany("INSERT OR IGNORE INTO people (user_id) VALUES (?)", people)
        self._db.executemany(f"INSERT INTO seats VALUES (?, ?, {PERSON})", rows)
