"""The queue of tables that are behind after an outage: paced, with channels in use first."""

import asyncio
import logging
from collections import OrderedDict
from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakSet

import discord

from bot.live import delivery
from bot.table import Table
from bot.table.reader import Reader

if TYPE_CHECKING:
    from bot.live.hall import Hall

log = logging.getLogger(__name__)

# Discord wants an interaction answered within 3 seconds.
PATIENCE = 2


class CatchUp:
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
            self._enqueue(table)

    def hear(self, table: Table, message: discord.Message) -> None:
        if message.author.bot:
            return
        self._put_first(table)
        if table in self._readers and table.record.seat_of(message.author.id):
            self._readers[table].arrivals.append(message)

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
        else:
            self._wanted.add(table)

    def _enqueue(self, table: Table) -> None:
        self._waiting[table] = None
        self._waiting.move_to_end(table, last=table not in self._wanted)
        self._wanted.discard(table)
        self._dispatcher = self._dispatcher or self._hall.spawn(self._dispatch())

    async def _dispatch(self) -> None:
        try:
            while self._waiting:
                await self._hall.pacer.wait()
                table, _ = self._waiting.popitem(last=False)
                self._hall.spawn(self._read(table, self._readers.setdefault(table, Reader(table))))
        finally:
            self._dispatcher = None

    async def _read(self, table: Table, reader: Reader) -> None:
        try:
            if table.is_open:
                await reader.run()
        except Exception as error:
            if delivery.is_unreachable(error):
                table.abandon()
            else:
                if delivery.is_transient(error):
                    log.warning("Could not catch up on game %d yet: %r", table.record.id, error)
                else:
                    log.exception("Could not catch up on game %d", table.record.id)
                await self._hall.sleep(next(reader.delays))
        if table.is_open and table.behind:
            # Back into the queue, or a long outage would end in a storm of retries.
            self._enqueue(table)
        else:
            del self._readers[table]
            table.behind = table in self._suspended
