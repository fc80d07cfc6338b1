"""Endless chains, whose used words stay on the disk and whose history is never replayed."""

import sqlite3
from collections import ChainMap
from collections.abc import Iterator, Mapping, MutableMapping
from typing import cast

from bot.store import codec
from bot.table.record import Record, Step
from referee.events import Accepted, Slipped
from referee.modes.endless import Endless

STEPS_PER_CHECKPOINT = 100


class _UsedWords(Mapping[str, int]):
    def __init__(self, db: sqlite3.Connection, game_id: int, run: int) -> None:
        self._db, self._run = db, (game_id, run)

    def __getitem__(self, word: str) -> int:
        query = "SELECT position FROM links WHERE game_id = ? AND run = ? AND word = ?"
        for (position,) in self._db.execute(query, (*self._run, word)).fetchall():
            return int(position)
        raise KeyError(word)

    def __iter__(self) -> Iterator[str]:
        query = "SELECT word FROM links WHERE game_id = ? AND run = ? ORDER BY position"
        return (word for (word,) in self._db.execute(query, self._run).fetchall())

    def __len__(self) -> int:
        return sum(1 for _ in self)


class EndlessStore:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def attach(self, game_id: int, game: Endless, up_to: int) -> int:
        """Put a game at its last checkpoint up to a step, and give that checkpoint's step."""

        def words_of(run: int) -> MutableMapping[str, int]:
            # The game writes only to the front one.
            return ChainMap({}, cast(dict[str, int], _UsedWords(self._db, game_id, run)))

        row = self._db.execute(
            "SELECT number, state FROM checkpoints WHERE game_id = ? AND number <= ?"
            " ORDER BY number DESC LIMIT 1",
            (game_id, up_to),
        ).fetchone()
        game.words_of = words_of
        game.resume(codec.load_checkpoint(row[1]) if row else game.checkpoint)
        return int(row[0]) if row else 0

    def append(self, record: Record, game: Endless, step: Step) -> None:
        if record.steps % STEPS_PER_CHECKPOINT == 0:
            self.save_checkpoint(record, game)
            game.chain.positions = game.words_of(game.run)  # what it held in memory is stored
        match step.events:
            case [Accepted(position=position, word=word), *_]:
                row = (record.id, game.run, word, position)
                self._db.execute("INSERT INTO links VALUES (?, ?, ?, ?)", row)
            case [Slipped(), *_]:
                for side in "<>":
                    query = f"DELETE FROM links WHERE game_id = ? AND run {side} ?"
                    self._db.execute(query, (record.id, game.run))

    def save_checkpoint(self, record: Record, game: Endless) -> None:
        row = (record.id, record.steps, codec.dump_checkpoint(game.checkpoint))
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
