"""One channel's game. An action goes one way: decide, store, apply, announce."""

import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from bot.live import permissions
from bot.record import Record
from bot.table.announcer import Announcer
from bot.table.clock import Clock, now
from bot.table.judge import Judge
from bot.table.outbox import Outbox
from referee.events import Ended, Ending, Event, TurnOpened

if TYPE_CHECKING:
    from bot.live.hall import Hall

log = logging.getLogger(__name__)


class Table:
    def __init__(self, hall: "Hall", record: Record, *, restored: bool = False) -> None:
        self.hall = hall
        self.record = record
        self.game = record.game
        self.restored = restored
        """Read from storage, so its last events may never have been announced."""
        self.behind = restored
        """Messages may have been missed, and must be read before any newer one."""
        self.deaf = False
        """The gateway is down. If it resumes, it will replay what was said."""
        self.judge = Judge(self)
        self.clock = Clock(self)
        self.announcer = Announcer(self)
        self.outbox = Outbox(self)

    def commit(
        self, events: Sequence[Event], opens_at: int | None = None, *, quiet: bool = False
    ) -> None:
        """Store events, then act on them. If the write fails, nothing has changed.

        A turn that they begin opens at the Discord id `opens_at`, or else at its prompt.
        """
        step = self.record.step_for(events, opens_at, now())
        self.hall.store.append(self.record, step)
        self.record.apply(step)
        if self.game.ended:
            self.hall.vacate(self)
            self.restored = False
        elif events and isinstance(events[-1], TurnOpened):
            self.clock.stop()
            self.judge.new_turn()
            self.announcer.new_turn()
        if not quiet:
            self.announcer.report(events)
        self.clock.arm()

    def commit_by_surprise(self, events: Sequence[Event], opens_at: int) -> None:
        """For a command or button: the next player cannot know yet that the turn is theirs."""
        if isinstance(events[-1], TurnOpened):
            self.commit(events, opens_at)
            self.judge.forgive_until_prompted()
        else:
            self.commit(events)

    def open_turn(self, at_id: int) -> None:
        """From now on only a message later than this id can be the move."""
        with self.bookkeeping():
            self.commit([], at_id)
        self.record.cursor, self.record.awaiting_prompt = max(self.record.cursor, at_id), False

    def end(self, reason: Ending, stopped_by: int = 0) -> None:
        self.commit([Ended(reason, stopped_by=stopped_by)])

    def abandon(self) -> None:
        """The channel is out of reach: end with nobody out, and send nothing more."""
        with self.bookkeeping():
            if not self.game.ended:
                self.commit([Ended(Ending.UNREACHABLE)], quiet=True)
        self.close()

    def close(self) -> None:
        with self.bookkeeping():
            if self.game.ended:
                self.hall.store.games.close(self.record)
        self.hall.release(self)

    @property
    def is_open(self) -> bool:
        return self.record.id in self.hall.tables

    def lacks_permission(self) -> bool:
        """Asked before reading history, which looks empty where the bot may not read it."""
        channel = self.hall.cached_channel(self.record)
        if not channel:
            return False
        return bool(permissions.missing(channel.permissions_for(channel.guild.me), channel))

    def save_place(self) -> None:
        with self.bookkeeping():
            self.hall.store.games.save_place(self.record)

    @contextmanager
    def bookkeeping(self) -> Iterator[None]:
        """For a write that play can do without: a restart works out the same from the channel."""
        try:
            yield
        except sqlite3.Error as error:
            log.error("Could not save game %d: %s", self.record.id, error)
