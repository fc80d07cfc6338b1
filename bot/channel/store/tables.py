"""What is stored of every game and chain: its options, its seats, its steps and its bookmark."""

import json
import sqlite3
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import Any

from bot.channel.engine.bookmark import Bookmark, Posted
from bot.channel.engine.outgoing import MessageKind
from bot.channel.engine.record import Record, Step, Users
from bot.channel.store.bans import BanStore
from bot.channel.store.house_rules import HouseRules
from bot.db import codec
from bot.db.database import PERSON, transaction
from bot.db.jobs import Jobs, Sliced

STEPS_PER_SLICE = 100

_MARKS = ("told", "sending", "sending_to", "said_id", "prompt_id", "seen_id", "card_is_final")
_marks_of = attrgetter(*_MARKS)
_SAVE_MARKS = (
    f"UPDATE bookmarks SET {' = ?, '.join(_MARKS)} = ?, stale = ?, result_id = ? WHERE game_id = ?"
)
# Each of these has a column in the table `games`.
_POSTED = (MessageKind.CARD, MessageKind.ENDING, MessageKind.RECAP)


class TableStore:
    """Stores the steps as they are taken, and replays them. A chain is a row of `games` too.

    Every call is synchronous, so nothing can come between a move and its commit.
    """

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self.db, self.path = db, path
        self.house_rules, self.bans, self.jobs = HouseRules(db), BanStore(db), Jobs(db)

    def create(self, record: Record) -> None:
        places = (record.guild_id, record.channel_id, record.home_id)
        with transaction(self.db):
            self.db.execute(
                "INSERT INTO games (id, guild_id, channel_id, home_id, options, seated_at)"
                " VALUES (?, ?, ?, ?, ?, 0)",
                (record.id, *places, codec.dump(record.play.options)),
            )
            self._seat(record.id, 0, record.users, record.active_at)
            self.db.execute("INSERT INTO bookmarks (game_id) VALUES (?)", (record.id,))
            self.save_bookmark(record)

    def append(self, record: Record, step: Step) -> None:
        row = (record.id, record.steps, codec.dump_events(step.events), *step[1:4], step.said_id)
        if not (step.users or step.newcomers or step.options or step.stale):
            self.db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            return
        with transaction(self.db):
            self.db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            if step.users:
                self._seat(record.id, 0, step.users, step.active_at)
            if step.newcomers:
                self._seat(record.id, len(record.users), step.newcomers, step.active_at)
            if step.options:
                change = (codec.dump(step.options), record.home_with(step.options), record.id)
                self.db.execute("UPDATE games SET options = ?, home_id = ? WHERE id = ?", change)
            if step.stale:
                self._reopen(record, step)

    def save_bookmark(self, record: Record) -> None:
        self._save_marks(record.id, record.bookmark)

    def save_ids_and_bookmarks(self, records: Iterable[Record]) -> None:
        """Where each is played, its messages, and its bookmark."""
        with transaction(self.db):
            for record in records:
                self._save_ids(record)
                self.save_bookmark(record)

    def close(self, record: Record) -> None:
        with transaction(self.db):
            if record.play.started:
                self._save_ids(record)
                closed = (record.bookmark.posted.get(MessageKind.RESULT, 0), record.id)
                self.db.execute("UPDATE games SET is_open = 0, result_id = ? WHERE id = ?", closed)
                self.db.execute("DELETE FROM bookmarks WHERE game_id = ?", (record.id,))
            else:
                self.db.execute("DELETE FROM games WHERE id = ?", (record.id,))

    def fields_of(self, game_id: int) -> dict[str, Any]:
        """The fields that every `Record` starts from, but for its play and its users."""
        guild_id, channel_id, home_id, seated_at = self.db.execute(
            "SELECT guild_id, channel_id, home_id, seated_at FROM games WHERE id = ?", (game_id,)
        ).fetchone()
        return {
            "id": game_id,
            "guild_id": guild_id,
            "channel_id": channel_id,
            "home_id": home_id,
            "active_at": seated_at,
            "bookmark": self._bookmark(game_id),
            "banned": self.bans.of(guild_id),
        }

    def users(self, game_id: int) -> Users:
        """The person in each seat, up to the last person's. A computer is 0."""
        query = "SELECT seat, user_id FROM seats LEFT JOIN people ON id = person_id"
        seats = dict(self.db.execute(f"{query} WHERE game_id = ?", (game_id,)))
        return [seats.get(seat, 0) for seat in range(1, max(seats, default=0) + 1)]

    def replay(self, record: Record) -> Sliced[None]:
        """Apply the steps that a record has yet to take, a slice at a time."""
        while rows := self.db.execute(
            "SELECT events, cursor, awaiting_prompt, active_at, said_id"
            " FROM steps WHERE game_id = ? AND number >= ? ORDER BY number LIMIT ?",
            (record.id, record.steps, STEPS_PER_SLICE),
        ).fetchall():
            for events, cursor, awaiting_prompt, active_at, said_id in rows:
                place = (cursor, bool(awaiting_prompt), active_at)
                record.apply(Step(codec.load_events(events), *place, said_id=said_id))
            if len(rows) == STEPS_PER_SLICE:
                yield
        record.bookmark.replayed(record.steps)

    def _bookmark(self, game_id: int) -> Bookmark:
        *ids, result_id = self.db.execute(
            "SELECT card_id, ending_id, recap_id, result_id FROM games WHERE id = ?", (game_id,)
        ).fetchone()
        mark = Bookmark(told=sys.maxsize, card_is_final=True)
        query = f"SELECT {', '.join(_MARKS)}, stale, result_id FROM bookmarks WHERE game_id = ?"
        if row := self.db.execute(query, (game_id,)).fetchone():
            told, sending, *others, stale, result_id = row
            mark = Bookmark(told, sending and MessageKind(sending), *others)
            mark = replace(mark, stale=tuple(Posted(*post) for post in json.loads(stale)))
        posted = zip((*_POSTED, MessageKind.RESULT), (*ids, result_id), strict=True)
        return replace(mark, posted={kind: id for kind, id in posted if id is not None})

    def _reopen(self, record: Record, step: Step) -> None:
        """Forget the messages that a pardon makes stale, and open the game again if it was over."""
        self.db.execute(
            "UPDATE games SET is_open = 1, ending_id = NULL, recap_id = NULL WHERE id = ?",
            (record.id,),
        )
        self.db.execute("INSERT OR IGNORE INTO bookmarks (game_id) VALUES (?)", (record.id,))
        self._save_marks(record.id, record.bookmark.without(step.stale))

    def _save_marks(self, game_id: int, mark: Bookmark) -> None:
        others = (json.dumps(mark.stale), mark.posted.get(MessageKind.RESULT), game_id)
        self.db.execute(_SAVE_MARKS, (*_marks_of(mark), *others))

    def _save_ids(self, record: Record) -> None:
        self.db.execute(
            "UPDATE games SET channel_id = ?, home_id = ?, card_id = ?, ending_id = ?, recap_id = ?"
            " WHERE id = ?",
            (
                record.channel_id,
                record.home_id,
                *map(record.bookmark.posted.get, _POSTED),
                record.id,
            ),
        )

    def _seat(self, game_id: int, kept: int, users: Sequence[int | None], now: float) -> None:
        """Seat these users after the first seats, which are kept."""
        rows = [(game_id, seat, user) for seat, user in enumerate(users, kept + 1) if user != 0]
        self.db.execute("UPDATE games SET seated_at = ? WHERE id = ?", (now, game_id))
        self.db.execute("DELETE FROM seats WHERE game_id = ? AND seat > ?", (game_id, kept))
        people = [row[2:] for row in rows]
        self.db.executemany("INSERT OR IGNORE INTO people (user_id) VALUES (?)", people)
        self.db.executemany(f"INSERT INTO seats VALUES (?, ?, {PERSON})", rows)
