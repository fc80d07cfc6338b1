"""Reads what was said while the bot was away. An outage never eliminates anyone."""

import asyncio
import logging
import sqlite3
from collections import OrderedDict
from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakSet

import discord

from bot import delivery
from bot.render import notices, turns
from bot.table import Table, lobby
from bot.table.clock import RETRY, now
from bot.table.judge import is_spoken
from referee.events import Accepted, Ending
from referee.words import Kind, read

if TYPE_CHECKING:
    from bot.hall import Hall

log = logging.getLogger(__name__)

# Discord wants an interaction answered within 3 seconds.
PATIENCE = 2


class CatchUp:
    """The queue of tables that are behind."""

    def __init__(self, hall: "Hall") -> None:
        self._hall = hall
        self._suspended: WeakSet[Table] = WeakSet()
        self._wanted: WeakSet[Table] = WeakSet()
        self._waiting: OrderedDict[Table, None] = OrderedDict()
        self._readers: dict[Table, Reader] = {}
        self._dispatcher: asyncio.Task[None] | None = None

    def suspend(self, table: Table) -> None:
        """Hold the table until its server is there again."""
        table.behind, table.deaf = True, False
        self._suspended.add(table)

    def add(self, table: Table) -> None:
        if table not in self._suspended:
            return
        self._suspended.remove(table)
        if reader := self._readers.get(table):
            reader.read_again = True
        else:
            self._waiting[table] = None
            self._waiting.move_to_end(table, last=table not in self._wanted)
            self._wanted.discard(table)
            self._dispatcher = self._dispatcher or self._hall.spawn(self._dispatch())

    def hear(self, table: Table, message: discord.Message) -> None:
        if reader := self._readers.get(table):
            if table.record.seat_of(message.author.id):
                reader.arrivals.append(message)
        elif not message.author.bot:
            self._put_first(table)

    async def hurry(self, table: Table) -> None:
        """Someone is waiting on this table: read it next, and give that a moment."""
        self._put_first(table)
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while table.behind and table.is_open:  # noqa: ASYNC110  (rare, and short)
                    await asyncio.sleep(0.05)

    def _put_first(self, table: Table) -> None:
        if table in self._waiting:
            self._waiting.move_to_end(table, last=False)
        elif table in self._suspended:
            self._wanted.add(table)

    async def _dispatch(self) -> None:
        try:
            while self._waiting:
                await self._hall.pacer.wait()
                table, _ = self._waiting.popitem(last=False)
                self._readers[table] = Reader(table)
                self._hall.spawn(self._read(table))
        finally:
            self._dispatcher = None

    async def _read(self, table: Table) -> None:
        try:
            while table.is_open and table.behind:
                try:
                    await delivery.persist(self._readers[table].run, self._hall.sleep)
                except Exception as error:
                    if delivery.is_unreachable(error):
                        table.abandon()
                    else:
                        log.exception("Could not catch up on game %d", table.record.id)
                        await self._hall.sleep(RETRY)
        finally:
            del self._readers[table]
            table.behind = table in self._suspended


class Reader:
    """Catches one table up: legal words count, and the others are passed over."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._record = table.record
        self._game = table.game
        self.arrivals: list[discord.Message] = []
        self.read_again = False
        self._read_to = 0
        self._prompt_id = 0
        self._counted: list[Accepted] = []
        self._passed: list[str] = []
        self._unsaved = False

    async def run(self) -> None:
        table, game = self._table, self._game
        if game.ended:
            table.behind = False
            if table.restored and not table.outbox.is_busy:
                table.announcer.report(self._record.last_events)
        elif table.clock.idle_at <= now():
            self._close(Ending.IDLE)
        elif not game.started:
            table.behind = table.restored = False
            table.outbox.wake()
            lobby.start_if_full(table, None)
        elif table.lacks_permission():
            self._close(Ending.UNREACHABLE)
        else:
            await self._read_history()
            if not self.read_again:
                self._resume()
        table.outbox.paced = table.outbox.is_busy
        table.clock.arm()

    def _close(self, reason: Ending) -> None:
        self._table.end(reason)
        self._table.behind = False

    async def _read_history(self) -> None:
        self.read_again = False
        self.arrivals.clear()
        if self._record.home_id is None:
            return
        hall = self._table.hall
        # The message at the cursor may be the turn's prompt.
        after = max(self._read_to, self._record.cursor - 1, self._record.id)
        async for message in delivery.messages_after(
            hall.channel(self._record), after, hall.pacer.wait
        ):
            self._take(message)
        if not self.read_again:
            for message in sorted(self.arrivals, key=lambda message: message.id):
                self._take(message)

    def _take(self, message: discord.Message) -> None:
        record = self._record
        if message.id <= self._read_to or self._game.ended:
            return
        self._read_to = message.id
        if message.author.id == self._table.hall.bot_id:
            announces_turn = turns.whose_turn(record) in message.content
            if announces_turn and not (record.awaiting_prompt and message.id == record.cursor):
                self._prompt_id = message.id
                if record.awaiting_prompt:
                    self._table.open_turn(message.id)
        elif message.id > record.cursor and is_spoken(message):
            seat, reading = record.seat_of(message.author.id), read(message.content)
            if seat and reading.kind is Kind.WORD:
                self._take_word(message, seat, reading.word)

    def _take_word(self, message: discord.Message, seat: int, word: str) -> None:
        if seat != self._game.seat or self._record.awaiting_prompt:
            # After a word was passed over, the next players were answering it in good faith.
            if self._passed:
                self._passed.append(word)
            return
        # An edited message's first text is gone, and only that would count.
        events = [] if message.edited_at else self._game.say(word)
        if events and isinstance(events[0], Accepted):
            try:
                self._table.commit(events, message.id, quiet=True)
            except sqlite3.Error:
                self._unsaved = True
            else:
                self._counted.append(events[0])
                return
        self._passed.append(word)

    def _resume(self) -> None:
        table, announcer = self._table, self._table.announcer
        unannounced = table.restored and not self._prompt_id
        table.behind = table.restored = False
        if self._game.ended:
            return
        if self._passed and not self._record.awaiting_prompt:
            table.open_turn(self._read_to)
        if unannounced and not self._counted:
            announcer.report(self._record.last_events)
            if not self._game.moves:
                table.outbox.card_shown = None
        if self._counted or self._passed or table.clock.is_timed:
            lines = turns.caught_up(self._game, self._counted, self._passed)
            announcer.prompt(*lines, *([notices.UNSAVED] if self._unsaved else []))
        elif unannounced:
            announcer.prompt()
        else:
            if self._prompt_id:
                table.clock.start(self._prompt_id)
            return
        table.judge.forgive_until_prompted()
