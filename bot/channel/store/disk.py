"""Writes that may have to wait for another program's lock, or for the disk itself."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.channel.engine.record import Record
from bot.channel.store.tables import TableStore
from bot.db.database import flush, is_locked
from bot.platform.discord_clock import Sleep

log = logging.getLogger(__name__)

T = TypeVar("T")

# A command waits this many seconds for a lock, or for its table to catch up. One such wait is
# short enough to be answered with no deferral.
PATIENCE = 1.75
POLL = 0.05
SAVE_EVERY = 1


class Disk:
    """Writes to the store without making the event loop wait."""

    def __init__(self, store: TableStore, sleep: Sleep) -> None:
        self.store = store
        self._sleep = sleep
        self._flusher = ThreadPoolExecutor(1, "flush")
        self._unsaved: dict[Record, None] = {}
        self._unclosed: dict[Record, None] = {}
        self._saver: asyncio.Task[None] | None = None

    async def write(self, change: Callable[[], T]) -> T:
        """For a command: wait out a short lock, and return once the change is on the disk."""
        result = await self.patiently(change)
        await self.flush()
        return result

    async def patiently(self, change: Callable[[], T]) -> T:
        for _ in range(round(PATIENCE / POLL)):
            try:
                return change()
            except sqlite3.Error as error:
                if not is_locked(error):
                    raise
            await asyncio.sleep(POLL)
        return change()

    async def flush(self) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._flusher, flush, self.store.path)
        except OSError as error:
            log.error("Could not flush the database to the disk: %s", error)

    async def save_now(self, record: Record) -> None:
        self.store.save_ids_and_bookmarks([record])
        await self.flush()

    def save_soon(self, record: Record, *, at_once: bool = False) -> None:
        """Store the bookmark within a second. If it is lost, a restart reads the channel."""
        self._unsaved[record] = None
        if at_once:
            self.save_all()
        if self._unsaved or self._unclosed:
            self._saver = self._saver or asyncio.create_task(self._save_later())

    def close(self, record: Record) -> None:
        self._unclosed[record] = None
        self.save_soon(record, at_once=True)

    def save_all(self) -> None:
        try:
            self.save_or_raise()
        except sqlite3.Error as error:
            log.debug("Bookmarks are saved later: %s", error)

    def save_or_raise(self) -> None:
        if self._unsaved:
            self.store.save_ids_and_bookmarks(self._unsaved)
            self._unsaved.clear()
        for record in list(self._unclosed):
            self.store.close(record)
            del self._unclosed[record]

    def shut(self) -> None:
        if self._saver:
            self._saver.cancel()
        self.save_all()

    async def _save_later(self) -> None:
        while self._unsaved or self._unclosed:
            await self._sleep(SAVE_EVERY)
            self.save_all()
        self._saver = None
