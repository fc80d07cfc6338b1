"""Runs one table: stores its steps, makes its requests, and wakes it."""

import asyncio
import logging
import math
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import ClassVar, Self

import discord

from bot.channel.engine.inputs import Connection, Input, Message, NotStored, Present, Setback
from bot.channel.engine.outgoing import Draft, MessageKind, Problem, Request, Task
from bot.channel.engine.record import Channel, Record, Step
from bot.channel.engine.refusals import CATCHING_UP
from bot.channel.engine.table import Status, Table
from bot.channel.requests import Requests
from bot.channel.services import Services
from bot.channel.wording.base import Wording
from bot.db.database import is_locked
from bot.errors import Refusal
from bot.platform import failures, permissions
from bot.platform.content import Content
from bot.platform.failures import Failure
from bot.platform.gate import Slot, Ticket, ticket
from bot.platform.urgency import Urgency

log = logging.getLogger(__name__)


class Driver(ABC):
    """Does all the I/O for one table, and is the only code that calls it."""

    table_type: ClassVar[type[Table]]
    waits_for_channel: ClassVar[bool] = False
    """Whether play waits for a channel that is out of reach, in place of ending."""

    def __init__(self, record: Record, services: Services, *, restored: bool = False) -> None:
        self.record = record
        self.play = record.play
        self.is_open = True
        self.is_cut_off = False
        """Whether it is waiting for a channel that it cannot use."""
        self._has_asked_for_permissions = False
        self._table = self.table_type(record, services.clock.now(), restored=restored)
        self._services = services
        self._holds = 0
        self._is_failing = False
        self._alarm: asyncio.Task[None] | None = None
        self._alarm_at = math.inf
        record.follow(services.activity)
        self._look_at_channel()

    @classmethod
    def among(cls, drivers: Iterable["Driver"]) -> list[Self]:
        """Those of some drivers that are of this kind."""
        return [driver for driver in drivers if isinstance(driver, cls)]

    @property
    @abstractmethod
    def wording(self) -> Wording: ...

    @property
    def status(self) -> Status:
        return self._table.status(self._services.clock.now())

    def receive(self, event: Input) -> None:
        """Tell the table what happened, and do whatever follows."""
        if isinstance(event, Present):
            self.is_cut_off = False
        elif self.is_cut_off and isinstance(event, Message) and not self.try_channel_again():
            return  # The history will have it.
        self._tell(event)
        is_echo = isinstance(event, Message) and event.kind
        if is_echo:  # It moves the bookmark.
            self._services.disk.save_soon(self.record)
        # Our own echo can wait for the end of its request.
        if not (is_echo and self._holds):
            self.advance()

    def cut_off(self) -> None:
        """The channel is out of reach, though perhaps not for good."""
        self.receive(self._wait_or_end(Connection.LOST))

    def try_channel_again(self) -> bool:
        """Go on after being cut off, unless a permission is known to be missing still."""
        channel = self._services.cached_channel(self.record)
        if self.is_cut_off and channel and not permissions.lacking_in(channel):
            self.receive(Present(None))
        return not self.is_cut_off

    def note_user(self, interaction: discord.Interaction) -> None:
        """An interaction says who sent it and what they may do, which saves asking."""

    def note_permissions(self, user_id: int, granted: discord.Permissions) -> None:
        """In slow mode, a message says whether its author is slowed."""

    async def learn_names(self) -> None:
        """Call this before the card is shown. It waits only for names that are not known."""

    async def content_for(self, draft: Draft) -> Content | None:
        if draft.kind is MessageKind.CARD:
            await self.learn_names()
        return self.wording.render(draft, self.status.time_left, self._services.clock.now())

    def start_if_ready(self) -> None:
        """Start with the command that opened the table, so that the very next word counts."""
        if step := self._table.first_step(self.record.id, self.record.active_at):
            self.commit(step)

    def take(self, step: Step) -> None:
        """Take a command's step, and do whatever follows."""
        self.commit(step)
        self.advance()

    def commit(self, step: Step) -> None:
        """Store a step, then act on it. If the write fails, nothing has changed."""
        self._save(step)
        self.apply(step)

    def apply(self, step: Step) -> None:
        """Act on a step that is stored already."""
        had_ended, rules = self.play.ended, self._services.disk.store.house_rules
        language = step.options.language if step.options else None
        self._table.apply(
            step, rules.vocabulary(self.record.guild_id, language) if language else None
        )
        self._is_failing = False
        if metrics := self._services.gate.metrics:
            metrics.count(step.events)
        if self.play.ended or had_ended:
            self._services.on_change(self.record.id)

    def advance(self) -> None:
        """Do all that is due. Nothing here awaits, which keeps messages in order."""
        if not self.is_open:
            return
        table, now = self._table, self._services.clock.now()
        if self.play.demand.seconds:  # Slow mode makes a turn longer.
            self._look_at_channel()
        while True:
            try:
                if not (step := table.next_step(now)):
                    break
                self.commit(step)
                # A word's answer need not wait for the rest, which is done once it is sent.
                if step.said_id and not self._holds:
                    self._services.gate.enter(self, self.record.guild_id, Urgency.AWAITED, self._go)
                    return
            except Exception as error:
                table.receive(NotStored(problem := self._problem(error)), now)
                if not problem or table.status(now).is_catching_up:
                    break
        if not self._holds and (due := table.due(now)):
            if due[0] is Task.CLOSE:
                self._close()
                return
            self._services.gate.enter(self, self.record.guild_id, due[1], self._go)
        self._wake_at(table.wake_at(now))

    def say(self, word: Message) -> None:
        """Judge a word that came by command. If that cannot be stored, nothing has changed."""
        if self.status.is_catching_up:
            raise Refusal(CATCHING_UP)
        self.record.activity.note(self.record.channel_id, word.author, self._services.clock.now())
        self._tell(word)
        try:
            if step := self._table.next_step(self._services.clock.now()):
                self.commit(step)
        except Exception:
            self._tell(NotStored(None, is_answered=True))
            raise

    def shut(self) -> None:
        """Do nothing more, because the bot is stopping."""
        self.is_open = False

    def hurry(self) -> None:
        """Move this table up in the queue, because someone is waiting for it to catch up."""
        self.try_channel_again()
        if not self._holds and self._table.due(self._services.clock.now()):
            self._services.gate.enter(self, self.record.guild_id, Urgency.AWAITED, self._go)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Send nothing meanwhile, so that the answer to a command reaches the channel first."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self.advance()

    @abstractmethod
    def _save(self, step: Step) -> None: ...

    def _tell(self, event: Input) -> None:
        self._table.receive(event, self._services.clock.now())

    def _wait_or_end(self, how: Connection) -> Connection:
        self.is_cut_off = self.waits_for_channel and not self.play.ended
        return Connection.AWAY if self.is_cut_off else how

    def _look_at_channel(self) -> None:
        channel = self._services.cached_channel(self.record)
        may_react = True
        if channel and self.record.answers_with_reactions:
            may_react = channel.permissions_for(channel.guild.me).add_reactions
        slow_mode = getattr(channel, "slowmode_delay", 0)
        self.record.see_channel(Channel(slow_mode, may_react, self._services.hears_words))

    def _close(self) -> None:
        self.is_open = False
        self._wake_at(math.inf)
        self._services.on_change(self.record.id)
        self._services.disk.close(self.record)

    def _go(self, slot: Slot) -> None:
        self._holds += 1
        self._services.spawn(self._use(slot))

    async def _use(self, slot: Slot) -> None:
        may_send = self.is_open and self._holds == 1
        held = Ticket(Urgency.SPARE, slot)
        if self.record.answers_with_reactions:  # The permission for that may have changed.
            self._look_at_channel()
        if may_send and (request := self._table.next_request(self._services.clock.now())):
            held.urgency = request.urgency
            if request.task is Task.SAY:
                held.on_error = lambda: self._tell(Setback.DELAYED)
            ticket.set(held)
            await self._make(request)
            held.on_error = None  # Any task that this one began keeps its ticket.
        if held.slot:
            self._services.gate.give_back(held.slot)
        self._holds -= 1
        self.advance()

    async def _make(self, request: Request) -> None:
        record, requests = self.record, Requests(self.record, self._services, self)
        is_move = request.task is Task.OPEN_THREAD
        try:
            outcome = await requests.make(request)
            self._tell(self._wait_or_end(outcome) if isinstance(outcome, Connection) else outcome)
            if self.is_cut_off and not self._has_asked_for_permissions:
                self._has_asked_for_permissions = True
                await requests.ask_for_permissions()
            if is_move or requests.must_be_flushed(request):
                self._services.disk.save_soon(record, at_once=True)
            self._services.disk.save_soon(record)  # The message's echo moves the bookmark again.
        except sqlite3.Error as error:
            self._tell(Setback.NOT_SENT)
            self._tell(NotStored(self._problem(error)))
        except Exception as error:
            self._tell(self._outcome_of(error, request))
        if is_move:
            self._services.on_change(self.record.id)

    def _outcome_of(self, error: Exception, request: Request) -> Input:
        failure = failures.failure_of(error, is_send=request.task is Task.SAY)
        if failure is Failure.LOST:
            log.info("The channel of game %d is out of reach: %s", self.record.id, error)
            if getattr(error, "code", 0) == failures.CHANNEL_GONE:
                return Connection.LOST
            if (outcome := self._wait_or_end(Connection.LOST)) is Connection.AWAY:
                self._tell(Setback.FAILED)
            return outcome
        if failure is Failure.PASSING:
            log.warning("A request of game %d failed, and is retried: %r", self.record.id, error)
        else:
            log.error("A request of game %d failed", self.record.id, exc_info=error)
        return Setback.FAILED

    def _problem(self, error: Exception) -> Problem | None:
        if is_locked(error):
            return None
        if not isinstance(error, sqlite3.Error):
            log.error("Game %d met an unexpected error", self.record.id, exc_info=error)
            return Problem.APOLOGY
        if not self._is_failing:
            log.error("Could not save game %d: %s", self.record.id, error)
        self._is_failing = True
        return Problem.UNSAVED

    def _wake_at(self, moment: float) -> None:
        """An alarm that is early just sets the next one, so most words touch no timer."""
        if moment < self._alarm_at or not self.is_open:
            if self._alarm:
                self._alarm.cancel()
            self._alarm_at = moment
            self._alarm = self._services.spawn(self._sleep()) if self.is_open else None

    async def _sleep(self) -> None:
        # This task gets cancelled, so it must never make a request: that can hang discord.py.
        clock = self._services.clock
        await clock.sleep(max(self._alarm_at - clock.now(), 0))
        self._alarm, self._alarm_at = None, math.inf
        self._look_at_channel()
        self.advance()
