"""A table's one timer: the turn's clock, a computer's pause, the reminder and the idle limit."""

import asyncio
import logging
import sqlite3
from typing import TYPE_CHECKING

import discord

from bot.live import delivery
from bot.render import notices
from referee import computer
from referee.chain import Fault
from referee.events import Ending, Reminded

if TYPE_CHECKING:
    from bot.table import Table

log = logging.getLogger(__name__)

LOBBY_IDLE = 10 * 60
GAME_IDLE = 60 * 60
REMINDER = 2 * 60
COMPUTER_PAUSE = 1.5
# A word sent in the last instant needs a moment to show in the channel's history.
GRACE = 0.5
RETRY = 30
TICK = 0.001


def now() -> float:
    return discord.utils.utcnow().timestamp()


class Clock:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._game = table.game
        # Waiting runs on our clock and lateness on Discord's, so the two need not agree.
        self._started_at: float | None = None
        self._prompt_id = 0
        self._alarm: asyncio.Task[None] | None = None
        self._alarm_at = 0.0
        self._not_before = 0.0
        self._looking = False
        self._warned_at = -1

    def start(self, prompt_id: int) -> None:
        self._started_at, self._prompt_id = now(), prompt_id
        self._not_before = 0
        self.arm()

    def stop(self) -> None:
        self._started_at = None

    def cancel(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    @property
    def idle_at(self) -> float:
        return self._table.record.active_at + (GAME_IDLE if self._game.started else LOBBY_IDLE)

    def time_left(self) -> float | None:
        if self._started_at is None or not self._game.is_timed:
            return None
        return max(self._started_at + self._game.seconds - now(), 0)

    def is_late(self, discord_id: int) -> bool:
        if self._started_at is None or not self._game.is_timed or self._table.deaf:
            return False
        milliseconds = (discord_id >> 22) - (self._prompt_id >> 22)
        return milliseconds > self._game.seconds * 1000

    def arm(self) -> None:
        """An alarm that is early just sets the next one, so most words touch no timer."""
        due = self._due()
        if due is not None and not (self._alarm and self._alarm_at <= due):
            self.cancel()
            self._alarm_at = due
            self._alarm = self._table.hall.spawn(self._wait())

    def _due(self) -> float | None:
        game = self._game
        if self._looking or not self._is_live():
            return None
        due = self.idle_at
        if self._started_at is not None:
            if game.is_computer(game.seat):
                due = min(due, self._started_at + COMPUTER_PAUSE)
            elif game.seconds:
                due = min(due, self._started_at + game.seconds + GRACE)
            elif not game.reminded:
                due = min(due, self._started_at + REMINDER)
        return max(due, self._not_before)

    async def _wait(self) -> None:
        # This task gets cancelled, so it must never make a request: that can hang discord.py.
        await self._table.hall.sleep(max(self._alarm_at - now(), 0))
        self._alarm = None
        due = self._due()
        if due is not None and due <= now() + TICK:
            try:
                self._ring()
            except Exception as error:
                self._failed(error)
        self.arm()

    def _ring(self) -> None:
        table, game = self._table, self._game
        if self.idle_at <= now() + TICK:
            table.end(Ending.IDLE)
        elif game.is_computer(game.seat):
            table.commit(computer.move(game))
        elif game.seconds:
            self._looking = True
            table.hall.spawn(self._call_time())
        else:
            table.commit([Reminded()])

    async def _call_time(self) -> None:
        table, turn, prompt_id = self._table, self._game.turn, self._prompt_id
        try:
            if table.lacks_permission():
                table.end(Ending.UNREACHABLE)
                return
            await self._look()
            same_clock = self._game.turn == turn and self._prompt_id == prompt_id
            if same_clock and self.time_left() == 0 and self._is_live():
                table.commit(self._game.slip(Fault.OUT_OF_TIME))
        except Exception as error:
            if delivery.is_unreachable(error):
                table.abandon()
            elif not delivery.is_transient(error):
                self._failed(error)
                table.announcer.prompt()
            elif self._game.turn == turn:
                table.announcer.prompt(notices.CLOCK_RESTARTED)
        finally:
            self._looking = False
        self.arm()

    async def _look(self) -> None:
        """Judge any word that was sent in time but not handed to us."""
        table = self._table
        channel = table.hall.channel(table.record)
        async for message in delivery.messages_after(channel, table.record.cursor):
            turn = self._game.turn
            if self._is_live() and not message.edited_at:
                table.judge.hear(message)
            if self._game.turn != turn:
                table.judge.forgive_until_prompted()

    def _is_live(self) -> bool:
        table = self._table
        return table.is_open and not (table.behind or table.deaf or self._game.ended)

    def _failed(self, error: Exception) -> None:
        record = self._table.record
        log.error("The timer of game %d failed", record.id, exc_info=error)
        self._not_before = now() + RETRY
        if self._game.started and self._warned_at != record.steps:
            self._warned_at = record.steps
            unsaved = isinstance(error, sqlite3.Error)
            self._table.announcer.tell(notices.PAUSED if unsaved else notices.APOLOGY)
