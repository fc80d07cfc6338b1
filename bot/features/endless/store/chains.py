"""Endless chains, whose used words stay on the disk and whose history is never replayed."""

import sqlite3
from dataclasses import dataclass

from bot.channel.engine.record import Step, Users
from bot.channel.store.tables import TableStore
from bot.db import codec
from bot.db.database import transaction
from bot.db.jobs import at_once
from bot.features.endless.engine.past_runs import Fate
from bot.features.endless.engine.record import ChainRecord
from bot.features.endless.store.imports import Imports
from bot.features.endless.store.karma import Karma
from bot.features.endless.store.roles import Roles
from bot.features.endless.store.runs import LINKS_ID, Runs
from bot.times import time_of
from referee.endless.endless import Endless
from referee.endless.events import Restored
from referee.endless.runs import Checkpoint, SavedRun
from referee.options import ChainOptions
from referee.play.events import Accepted, Cost, Ended, Pardoned, Slipped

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


class ChainStore:
    """Adds what only chains have to `TableStore`: used words, checkpoints, past runs and karma."""

    def __init__(self, tables: TableStore) -> None:
        self.db, self._tables = tables.db, tables
        self.runs, self.roles = Runs(self.db), Roles(self.db, tables.jobs)
        self.karma = Karma(self.db, tables.jobs, self.roles, self.runs)
        self.imports = Imports(self.db, self.runs)

    def create(self, record: ChainRecord) -> None:
        """A channel keeps its record, and its chains in one language number their runs together."""
        links_id, checkpoint = record.id, Checkpoint()
        place = (record.guild_id, record.channel_id)
        if earlier_id := self.runs.latest_chain(*place, record.play.options.language):
            query = "SELECT links_id, is_cleared FROM games WHERE id = ?"
            links_id, is_cleared = self.db.execute(query, (earlier_id,)).fetchone()
            earlier = self.load(earlier_id, users=[]).play
            best = 0 if is_cleared else earlier.best
            checkpoint = Checkpoint(0, best, SavedRun(earlier.next_run, to_beat=best))
        record.play.resume(checkpoint, StoredWords(self.db, links_id))
        with transaction(self.db):
            self._tables.create(record)
            self.db.execute("UPDATE games SET links_id = ? WHERE id = ?", (links_id, record.id))
            self.save_checkpoint(record)

    def append(self, record: ChainRecord, step: Step) -> None:
        with transaction(self.db):
            self._tables.append(record, step)
            self.karma.count(record, step)
            self.runs.uses.count(record, step)
            self._keep_words(record, step)

    def open_chains(self) -> list[ChainRecord]:
        query = "SELECT id FROM games WHERE is_open AND links_id IS NOT NULL ORDER BY id"
        return [self.load(chain_id) for (chain_id,) in self.db.execute(query).fetchall()]

    def load(self, chain_id: int, users: Users | None = None) -> ChainRecord:
        """Rebuild a chain from its last checkpoint that was told. `users` saves reading them."""
        query = "SELECT guild_id, options, links_id FROM games WHERE id = ?"
        guild_id, text, links_id = self.db.execute(query, (chain_id,)).fetchone()
        options, known = codec.load(text, ChainOptions), self._tables.fields_of(chain_id)
        endless = Endless(options, self._tables.house_rules.vocabulary(guild_id, options.language))
        steps, state = self.db.execute(
            "SELECT number, state FROM checkpoints WHERE game_id = ? AND number <= ?"
            " ORDER BY number DESC LIMIT 1",
            (chain_id, known["bookmark"].told),
        ).fetchone() or (0, "{}")
        endless.resume(codec.load(state, Checkpoint), StoredWords(self.db, links_id))
        users = self._tables.users(chain_id) if users is None else users
        record = ChainRecord(play=endless, users=users, steps=steps, lookups=self.runs, **known)
        at_once(self._tables.replay(record))
        return record

    def save_checkpoint(self, record: ChainRecord) -> None:
        row = (record.id, record.steps, codec.dump(record.play.checkpoint))
        self.db.execute("REPLACE INTO checkpoints VALUES (?, ?, ?)", row)

    def _keep_words(self, record: ChainRecord, step: Step) -> None:
        """Add a word to its run, or file a run that ends, or take out one that comes back."""
        endless, run = record.play, (record.id, record.play.run.number)
        match step.events:
            case [Accepted(position=position, word=word, replaces=old), *_] if old:
                self.db.execute(
                    f"UPDATE links SET word = ? WHERE game_id = {LINKS_ID}"
                    " AND (run, word, position) = (?, ?, ?)",
                    (word, *run, old, position),
                )
            case [Accepted(position=position, word=word), *_]:
                # It comes before a word, so that a restart always replays the last word's step.
                if position % WORDS_PER_CHECKPOINT == 1:
                    self.save_checkpoint(record)
                self.db.execute(
                    f"INSERT INTO links VALUES ({LINKS_ID}, ?, ?, ?)", (*run, word, position)
                )
            case [Slipped(cost=Cost.FULL, seat=seat), *_]:
                # A break is filed under the time of its message, by which a pardon finds it again.
                self._file(record, Fate.BROKEN, time_of(step.cursor), seat)
            case [Pardoned(), *_]:
                self.runs.take_out(record.id, endless.run_of_slip)
            case [Restored(run=arriving, is_import=is_import), *_]:
                self._file(record, Fate.STOPPED if is_import else Fate.DROPPED, step.active_at)
                self.runs.take_out(record.id, arriving.number)
            case [Ended()]:
                self._file(record, Fate.STOPPED, step.active_at)

    def _file(self, record: ChainRecord, fate: Fate, ended_at: float, breaker: int = 0) -> None:
        if (run := record.play.saved_run).length:
            self.runs.file(record.id, run, fate, ended_at, breaker)
