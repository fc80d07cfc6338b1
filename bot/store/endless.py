"""Endless chains, whose used words stay on the disk and whose history is never replayed."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.store import codec
from bot.store.imports import Imports
from bot.store.runs import Runs
from bot.table.history import Fate
from bot.table.inputs import time_of
from bot.table.record import Record, Step
from referee.checkpoint import Checkpoint, Run
from referee.events import Accepted, Cost, Ended, Pardoned, Restored, Slipped
from referee.game import Game

WORDS_PER_CHECKPOINT = 100


@dataclass(frozen=True, slots=True)
class StoredWords:
    """The `WordArchive` of one endless chain."""

    db: sqlite3.Connection
    links_id: int

    def position_of(self, run: int, word: str) -> int | None:
        query = "SELECT max(position) FROM links WHERE game_id = ? AND run = ? AND word = ?"
        position: int | None = self.db.execute(query, (self.links_id, run, word)).fetchone()[0]
        return position


class EndlessStore:
    """Keeps the checkpoints of endless chains, and their words."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.runs = Runs(db)
        self.imports = Imports(db, self.runs)

    def resume(self, game_id: int, game: Game, up_to: int) -> int:
        """Put a game at its last checkpoint up to a step, and give that checkpoint's step."""
        row = self._db.execute(
            "SELECT number, state FROM checkpoints WHERE game_id = ? AND number <= ?"
            " ORDER BY number DESC LIMIT 1",
            (game_id, up_to),
        ).fetchone()
        game.archive = StoredWords(self._db, self._links_id(game_id))
        game.resume(codec.load_checkpoint(row[1]) if row else game.checkpoint)
        return int(row[0]) if row else 0

    def append(self, record: Record, step: Step) -> None:
        game = record.game
        self.runs.uses.count(record, step)
        match step.events:
            case [Accepted(position=position, word=word, replaces=old), *_] if old:
                query = (
                    "UPDATE links SET word = ? WHERE (game_id, run, word, position) = (?, ?, ?, ?)"
                )
                self._db.execute(query, (word, self._links_id(record.id), game.run, old, position))
            case [Accepted(position=position, word=word), *_]:
                # It comes before a word, so that a restart always replays the last word's step.
                if position % WORDS_PER_CHECKPOINT == 1:
                    self.save_checkpoint(record)
                row = (self._links_id(record.id), game.run, word, position)
                self._db.execute("INSERT INTO links VALUES (?, ?, ?, ?)", row)
            case [Slipped(cost=Cost.FULL, seat=seat), *_]:
                self._file(record, step, Fate.BROKEN, seat)
            case [Pardoned(), *_] if game.undo:
                self.runs.take_out(record.id, game.undo.before.run)
            case [Restored(run=Run(number=number), is_import=is_import), *_]:
                self._file(record, step, Fate.STOPPED if is_import else Fate.DROPPED)
                self.runs.take_out(record.id, number)
            case [Ended()]:
                self._file(record, step, Fate.STOPPED)

    def save_checkpoint(self, record: Record) -> None:
        row = (record.id, record.steps, codec.dump(record.game.checkpoint))
        self._db.execute("REPLACE INTO checkpoints VALUES (?, ?, ?)", row)

    def begin(self, record: Record, load: Callable[[int], Game]) -> None:
        """A channel keeps its record, and its chains in one language number their runs together."""
        game, links_id = record.game, record.id
        place = (record.guild_id, record.channel_id)
        if earlier_id := self.runs.latest_chain(*place, game.options.language):
            query = "SELECT links_id, is_cleared FROM games WHERE id = ?"
            links_id, is_cleared = self._db.execute(query, (earlier_id,)).fetchone()
            earlier = load(earlier_id)
            best = 0 if is_cleared else earlier.best
            game.resume(Checkpoint(0, best, Run(earlier.next_run, to_beat=best)))
        self._db.execute("UPDATE games SET links_id = ? WHERE id = ?", (links_id, record.id))
        self.save_checkpoint(record)
        self.resume(record.id, game, 0)

    def _links_id(self, game_id: int) -> int:
        query = "SELECT links_id FROM games WHERE id = ?"
        return int(self._db.execute(query, (game_id,)).fetchone()[0])

    def _file(self, record: Record, step: Step, fate: Fate, breaker: int = 0) -> None:
        if (run := record.game.checkpoint.run).length:
            run = replace(run, seed=record.game.seed)
            # A break is filed under the time of its message, by which a pardon finds it again.
            ended_at = time_of(step.cursor) if breaker else step.active_at
            self.runs.file(record.id, run, fate, ended_at, breaker)
