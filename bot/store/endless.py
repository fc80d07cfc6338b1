"""Endless chains, whose used words stay on the disk and whose history is never replayed."""

import sqlite3
from dataclasses import dataclass

from bot.store import codec
from bot.table.record import Record, Step
from referee.events import Accepted, Slipped
from referee.game import Game

STEPS_PER_CHECKPOINT = 100


@dataclass(frozen=True, slots=True)
class StoredWords:
    """The `WordArchive` of one endless chain."""

    db: sqlite3.Connection
    game_id: int

    def position_of(self, run: int, word: str) -> int | None:
        query = "SELECT position FROM links WHERE game_id = ? AND run = ? AND word = ?"
        row = self.db.execute(query, (self.game_id, run, word)).fetchone()
        return int(row[0]) if row else None


class EndlessStore:
    """Keeps the checkpoints and the used words of endless chains."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def resume(self, game_id: int, game: Game, up_to: int) -> int:
        """Put a game at its last checkpoint up to a step, and give that checkpoint's step."""
        row = self._db.execute(
            "SELECT number, state FROM checkpoints WHERE game_id = ? AND number <= ?"
            " ORDER BY number DESC LIMIT 1",
            (game_id, up_to),
        ).fetchone()
        game.archive = StoredWords(self._db, game_id)
        game.resume(codec.load_checkpoint(row[1]) if row else game.checkpoint)
        return int(row[0]) if row else 0

    def append(self, record: Record, step: Step) -> None:
        game = record.game
        if record.steps % STEPS_PER_CHECKPOINT == 0:
            self.save_checkpoint(record)
        match step.events:
            case [Accepted(position=position, word=word), *_]:
                row = (record.id, game.run, word, position)
                self._db.execute("INSERT INTO links VALUES (?, ?, ?, ?)", row)
            case [Slipped(), *_]:
                for side in "<>":
                    query = f"DELETE FROM links WHERE game_id = ? AND run {side} ?"
                    self._db.execute(query, (record.id, game.run))

    def save_checkpoint(self, record: Record) -> None:
        row = (record.id, record.steps, codec.dump_checkpoint(record.game.checkpoint))
        self._db.execute("REPLACE INTO checkpoints VALUES (?, ?, ?)", row)

    def earlier_in(self, record: Record) -> list[int]:
        """The channel's other endless sittings, newest first."""
        rows = self._db.execute(
            "SELECT id FROM games WHERE guild_id = ? AND channel_id = ? AND id < ?"
            " AND EXISTS (SELECT * FROM checkpoints WHERE game_id = id) ORDER BY id DESC",
            (record.guild_id, record.channel_id, record.id),
        )
        return [game_id for (game_id,) in rows]

    def hand_over(self, old_id: int, new_id: int, run: int | None) -> None:
        """Keep one run's words for the next sitting, or none."""
        change = "UPDATE links SET game_id = ? WHERE game_id = ? AND run = ?"
        self._db.execute(change, (new_id, old_id, run))
        self._db.execute("DELETE FROM links WHERE game_id = ?", (old_id,))
