"""Stores games as they are played, and rebuilds them."""

import sqlite3
from collections.abc import Sequence

from bot.record import Record, Step
from bot.store import codec
from bot.store.database import transaction
from referee.game import Game
from referee.options import Options


class Games:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def create(self, record: Record) -> None:
        options = codec.dump_options(record.game.options)
        with transaction(self._db):
            self._db.execute(
                "INSERT INTO games (id, guild_id, channel_id, home_id, options, seated_at)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                (record.id, record.guild_id, record.channel_id, record.home_id, options, 0),
            )
            self._write_seats(record.id, record.users, record.active_at)

    def reseat(self, record: Record, users: list[int | None], now: float) -> None:
        with transaction(self._db):
            self._write_seats(record.id, users, now)

    def append(self, record: Record, step: Step) -> None:
        self._db.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)",
            (record.id, record.steps, codec.dump_events(step.events), *step[1:]),
        )

    def save_place(self, record: Record) -> None:
        self._db.execute(
            "UPDATE games SET channel_id = ?, home_id = ?, card_id = ? WHERE id = ?",
            (record.channel_id, record.home_id, record.card_id, record.id),
        )

    def close(self, record: Record) -> None:
        if record.game.started:
            self._db.execute("UPDATE games SET is_open = 0 WHERE id = ?", (record.id,))
        else:
            self._db.execute("DELETE FROM games WHERE id = ?", (record.id,))

    def options_of(self, game_id: int) -> Options | None:
        row = self._db.execute("SELECT options FROM games WHERE id = ?", (game_id,)).fetchone()
        return codec.load_options(row[0]) if row else None

    def open_games(self) -> list[Record]:
        rows = self._db.execute("SELECT id FROM games WHERE is_open ORDER BY id").fetchall()
        return [self.load(game_id) for (game_id,) in rows]

    def load(self, game_id: int) -> Record:
        guild_id, channel_id, home_id, card_id, options, seated_at = self._db.execute(
            "SELECT guild_id, channel_id, home_id, card_id, options, seated_at"
            " FROM games WHERE id = ?",
            (game_id,),
        ).fetchone()
        seats = self._db.execute(
            "SELECT user_id FROM seats WHERE game_id = ? ORDER BY seat", (game_id,)
        )
        users = [user_id for (user_id,) in seats]
        game = Game(codec.load_options(options))
        record = Record(game_id, guild_id, channel_id, home_id, game, users, seated_at, card_id)
        for events, cursor, awaiting_prompt, active_at in self._db.execute(
            "SELECT events, cursor, awaiting_prompt, active_at"
            " FROM steps WHERE game_id = ? ORDER BY number",
            (game_id,),
        ):
            record.apply(Step(codec.load_events(events), cursor, bool(awaiting_prompt), active_at))
        return record

    def _write_seats(self, game_id: int, users: Sequence[int | None], now: float) -> None:
        self._db.execute("UPDATE games SET seated_at = ? WHERE id = ?", (now, game_id))
        self._db.execute("DELETE FROM seats WHERE game_id = ?", (game_id,))
        self._db.executemany(
            "INSERT INTO seats VALUES (?, ?, ?)",
            [(game_id, seat, user_id) for seat, user_id in enumerate(users, 1)],
        )
