"""Runs one table: stores its steps, makes its requests, and wakes it."""

import asyncio
import logging
import math
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.live import delivery
from bot.live.delivery import Failure
from bot.live.gate import Slot, Ticket, ticket
from bot.live.requests import Requests
from bot.live.services import Services
from bot.store.database import is_locked
from bot.table import lobby
from bot.table.inputs import Message
from bot.table.outgoing import Problem, Task, Urgency
from bot.table.record import Step
from bot.table.states import Delivery
from bot.table.table import Table
from referee.events import Ended, Ending
from referee.modes.mode import Action

log = logging.getLogger(__name__)


class Driver:
    def __init__(
        self, table: Table, services: Services, on_change: Callable[["Driver"], None]
    ) -> None:
        """`on_change` is called when the game ends, moves, closes, or earns someone a role."""
        self.table = table
        self.record = table.record
        self.game = table.game
        self.is_open = True
        self._services = services
        self._on_change = on_change
        self._holds = 0
        self._alarm: asyncio.Task[None] | None = None
        self._alarm_at = math.inf

    def hear(self, message: Message) -> None:
        self.table.inbox.put(message)
        if message.kind:
            self._services.disk.save_soon(self.record)
        # Our own echo can wait for the end of its request, which pumps anyway.
        if not (message.kind and self._holds):
            self.pump()

    def commit(self, step: Step) -> None:
        """Store a step, then act on it. If the write fails, nothing has changed."""
        self._services.disk.store.append(self.record, step)
        self.table.saved(step)
        if self.game.ended or self.record.guild_id in self._services.disk.store.roles.changed:
            self._on_change(self)

    def pump(self) -> None:
        """Do all that is due. Nothing here awaits, which keeps messages in order."""
        if not self.is_open:
            return
        table, now = self.table, self._services.clock.now()
        if self.game.options.timer or not table.inbox.waiting:  # only the clock needs it
            channel = self._services.cached_channel(self.record)
            table.timer.slow_mode = getattr(channel, "slowmode_delay", 0)
        while True:
            try:
                if not (step := table.next_step(now)):
                    break
                self.commit(step)
                # A word's answer need not wait for the rest, which is done when it has been sent.
                if step.said_id and not (table.inbox.waiting or self._holds):
                    self._services.gate.enter(self, Urgency.AWAITED, self._go)
                    return
            except Exception as error:
                table.unsaved(now, self._problem(error))
                if table.is_stalled:
                    break
        if not self._holds and (due := table.due(now)):
            if due[0] is Task.CLOSE:
                self._close()
                return
            self._services.gate.enter(self, due[1], self._go)
        self._wake_at(table.wake_at(now))

    def unseat(self, actor: lobby.Actor, *, removed: bool = False) -> bool:
        """False if they have no seat to lose."""
        may_leave = Action.LEAVE in self.game.mode.actions and not self.game.ended
        if not (may_leave and self.record.seat_of(actor.user)):
            return False
        self.commit(lobby.leave(self.record, actor, removed=removed))
        self.pump()
        return True

    def hurry(self) -> None:
        """Someone is waiting for this table to catch up."""
        if not self._holds and self.table.due(self._services.clock.now()):
            self._services.gate.enter(self, Urgency.AWAITED, self._go)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Let the answer to a command or button reach the channel first."""
        self._holds += 1
        try:
            yield
        finally:
            self._release()

    def abandon(self) -> None:
        """The channel is out of reach: end with nobody out, and send nothing more."""
        try:
            self._end_unreachable()
        except sqlite3.Error as error:
            self._problem(error)
        self._close()

    def _end_unreachable(self) -> None:
        if not self.game.ended:
            now = self._services.clock.now()
            self.commit(self.record.step_for([Ended(Ending.UNREACHABLE)], None, now))

    def _close(self) -> None:
        self.is_open = False
        self._wake_at(math.inf)
        self._on_change(self)
        if self.game.ended:
            self._services.disk.close(self.record)

    def _go(self, slot: Slot) -> None:
        self._holds += 1
        self._services.spawn(self._request(slot))

    async def _request(self, slot: Slot) -> None:
        table, services = self.table, self._services
        due = table.due(services.clock.now()) if self.is_open and self._holds == 1 else None
        task, urgency = due or (Task.CLOSE, Urgency.SPARE)
        ticket.set(held := Ticket(urgency, slot))
        requests = Requests(table, services)
        try:
            match task:
                case Task.SAY:
                    held.on_error = table.timer.hide
                    await requests.say()
                case Task.READ:
                    if not await requests.read():
                        self._end_unreachable()
                case Task.SHOW_CARD:
                    await requests.show_card()
                case Task.OPEN_THREAD:
                    await requests.open_thread()
                    self._on_change(self)
        except sqlite3.Error as error:
            if task is Task.SAY:
                table.not_sent(Delivery.SENDING)
            table.unsaved(services.clock.now(), self._problem(error))
        except Exception as error:
            self._failed(task, error)
        held.on_error = None  # tasks that this one began keep its ticket
        if held.slot:
            services.gate.give_back(held.slot)
        self._release()

    def _release(self) -> None:
        self._holds -= 1
        if self.table.inbox.waiting:  # an echo, which moves the bookmark
            self._services.disk.save_soon(self.record)
        self.pump()

    def _failed(self, task: Task, error: Exception) -> None:
        failure = delivery.failure_of(error, plain_send=task is Task.SAY)
        if failure is Failure.LOST:
            log.info("Game %d is closed, as its channel is out of reach: %s", self.record.id, error)
            self.abandon()
            return
        if failure is Failure.PASSING:
            log.warning("A request of game %d failed, and is retried: %r", self.record.id, error)
        else:
            log.error("A request of game %d failed", self.record.id, exc_info=error)
        self.table.failed(task, self._services.clock.now())

    def _problem(self, error: Exception) -> Problem | None:
        if is_locked(error):
            return None
        if not isinstance(error, sqlite3.Error):
            log.error("Game %d met an unexpected error", self.record.id, exc_info=error)
            return Problem.APOLOGY
        if not self.table.is_stalled:
            log.error("Could not save game %d: %s", self.record.id, error)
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
        self.pump()
