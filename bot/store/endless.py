"""Endless chains, whose used words stay on the disk and whose history is never replayed."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.store import codec
from bot.table.record import Record, Step
from referee.checkpoint import Checkpoint, Run
from referee.events import Accepted, Ended, Ending, Slipped
from referee.game import Game

WORDS_PER_CHECKPOINT = 100


@dataclass(frozen=True, slots=True)
class StoredWords:
    """The `WordArchive` of one endless chain."""

    db: sqlite3.Connection
    links_id: int

    def position_of(self, run: int, word: str) -> int | None:
        query = "SELECT position FROM links WHERE game_id = ? AND run = ? AND word = ?"
        row = self.db.execute(query, (self.links_id, run, word)).fetchone()
        return int(row[0]) if row else None


class EndlessStore:
    """Keeps the checkpoints of endless chains, and the words of every run that was not dropped."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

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
        match step.events:
            case [Accepted(position=position, word=word), *_]:
                # It comes before a word, so that a restart always replays the last word's step.
                if position % WORDS_PER_CHECKPOINT == 1:
                    self.save_checkpoint(record)
                row = (self._links_id(record.id), game.run, word, position)
                self._db.execute("INSERT INTO links VALUES (?, ?, ?, ?)", row)
            case [Slipped(), *_]:
                self._drop_runs_after(self._links_id(record.id), game.run)

    def save_checkpoint(self, record: Record) -> None:
        row = (record.id, record.steps, codec.dump(record.game.checkpoint))
        self._db.execute("REPLACE INTO checkpoints VALUES (?, ?, ?)", row)

    def begin(self, record: Record, load: Callable[[int], Game]) -> None:
        """A channel keeps its record, and a chain that was cut off there can be restored."""
        game, links_id = record.game, record.id
        for game_id, options, is_cleared in self._db.execute(
            "SELECT id, options, is_cleared FROM games"
            " WHERE guild_id = ? AND channel_id = ? AND links_id IS NOT NULL ORDER BY id DESC",
            (record.guild_id, record.channel_id),
        ).fetchall():
            if codec.load_options(options).language == game.options.language:
                earlier, links_id = load(game_id), self._links_id(game_id)
                run, best = earlier.checkpoint.run, 0 if is_cleared else earlier.best
                was_cut_off = earlier.ended == Ended(Ending.UNREACHABLE) and run.length
                broken = replace(run, seat=0) if was_cut_off else None
                game.resume(Checkpoint(0, best, Run(run.number + 1, to_beat=best), broken))
                self._drop_runs_after(links_id, run.number)
                break
        self._db.execute("UPDATE games SET links_id = ? WHERE id = ?", (links_id, record.id))
        self.save_checkpoint(record)
        self.resume(record.id, game, 0)

    def _links_id(self, game_id: int) -> int:
        query = "SELECT links_id FROM games WHERE id = ?"
        return int(self._db.execute(query, (game_id,)).fetchone()[0])

    def _drop_runs_after(self, links_id: int, run: int) -> None:
        """A restore goes back to an earlier run, and the number after that is used again."""
        self._db.execute("DELETE FROM links WHERE game_id = ? AND run > ?", (links_id, run))
