"""The queue of tables that are behind after an outage: paced, with channels in use first."""

import asyncio
import logging
from collections import OrderedDict
from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakSet

import discord

from bot import delivery
from bot.table import Table
from bot.table.clock import RETRY
from bot.table.reader import Reader

if TYPE_CHECKING:
    from bot.hall import Hall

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
