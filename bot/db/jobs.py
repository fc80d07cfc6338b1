"""The one way to run long work, so that no server's work holds up another's games.

A job is a row, which is added in the same transaction as the change that calls for it. It stays
until its handler has returned, so a handler must be able to begin again wherever it was stopped.

Work comes as a generator that yields after every few milliseconds. What it does from one yield to
the next is a slice. The slices of all work take turns, and the games go on between them.
"""

import asyncio
import json
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable, Coroutine, Generator, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from bot.db.database import checkpoint, is_disk_trouble, transaction
from bot.retrying import keep_trying

log = logging.getLogger(__name__)

ROWS_PER_SLICE = 250
# A bare yield would let a word take only one of its several steps between two slices.
PAUSE = 0.001
RETRIES = (1, 2, 5)

T = TypeVar("T")
Slices = Iterator[None]
Sliced = Generator[None, None, T]
"""Slices that end with a result."""


class Job(NamedTuple):
    """One piece of long work. A handler may note its progress in the details."""

    id: int
    kind: str
    guild_id: int
    """This is 0 if the work is for no one server."""
    details: dict[str, Any]
    """They are stored as JSON, and must hold no Discord user id."""


class Jobs:
    """The stored jobs."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.on_added: Callable[[str, int], None] = lambda kind, guild_id: None

    def add(self, kind: str, guild_id: int = 0, **details: object) -> Job:
        """If the very same job is there already, it starts afresh."""
        row = (kind, guild_id, json.dumps(details))
        with transaction(self.db):
            self.db.execute("DELETE FROM jobs WHERE (kind, guild_id, details) = (?, ?, ?)", row)
            change = "INSERT INTO jobs (kind, guild_id, details) VALUES (?, ?, ?)"
            job_id = self.db.execute(change, row).lastrowid or 0
        self.on_added(kind, guild_id)
        return Job(job_id, kind, guild_id, details)

    def pending(self, kind: str, guild_id: int = 0, most: int = -1) -> list[Job]:
        """A server's jobs of one kind, the oldest first."""
        query = "SELECT id, details FROM jobs WHERE kind = ? AND guild_id = ? ORDER BY id LIMIT ?"
        rows = self.db.execute(query, (kind, guild_id, most))
        return [Job(job_id, kind, guild_id, json.loads(details)) for job_id, details in rows]

    def servers_with(self, kind: str) -> list[int]:
        query = "SELECT DISTINCT guild_id FROM jobs WHERE kind = ?"
        return [guild_id for (guild_id,) in self.db.execute(query, (kind,))]

    def exists(self, job: Job) -> bool:
        return bool(self.db.execute("SELECT 1 FROM jobs WHERE id = ?", (job.id,)).fetchone())

    def save(self, job: Job) -> None:
        change = "UPDATE jobs SET details = ?1 WHERE id = ?2 AND details != ?1"
        self.db.execute(change, (json.dumps(job.details), job.id))

    def remove(self, job: Job) -> None:
        """If it is running, it stops before its next slice."""
        self.db.execute("DELETE FROM jobs WHERE id = ?", (job.id,))


class _RemovedError(Exception):
    """The job's row has gone, so its handler has to stop."""


class Runner:
    """Runs the jobs. A server's jobs of one kind run in order, and all others side by side."""

    def __init__(
        self,
        jobs: Jobs,
        path: Path,
        sleep: Callable[[float], Awaitable[object]],
        spawn: Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]],
    ) -> None:
        self._jobs, self._path, self._sleep, self._spawn = jobs, path, sleep, spawn
        self._handlers: dict[str, Callable[[Job], Awaitable[None]]] = {}
        self._tasks: dict[tuple[str, int], asyncio.Task[None]] = {}
        self._turn = asyncio.Lock()  # It serves its waiters in order.
        jobs.on_added = self._start

    def handle(self, kind: str, handler: Callable[[Job], Awaitable[None]]) -> None:
        """From now on run the jobs of this kind, beginning with those that are stored."""
        self._handlers[kind] = handler
        for guild_id in self._jobs.servers_with(kind):
            self._start(kind, guild_id)

    def stop(self) -> None:
        """Start no more jobs. Whoever spawned the running ones cancels them."""
        self._handlers.clear()

    async def wait(self, kind: str, guild_id: int, seconds: float) -> bool:
        """Wait a while for a server's jobs of one kind, and say whether they are done."""
        if task := self._tasks.get((kind, guild_id)):
            await asyncio.wait([task], timeout=max(seconds, 0))
        return not self._jobs.pending(kind, guild_id, 1)

    async def write(self, work: Slices, job: Job | None = None) -> None:
        """Each slice is one transaction, which also stores the job's progress."""
        has_more = True
        while has_more:
            async with self._turn:
                changes = self._jobs.db.total_changes
                has_more = self._write_slice(work, job)
                if (has_written := self._jobs.db.total_changes > changes) or has_more:
                    await asyncio.to_thread(self._pause, has_written)

    async def save(self, job: Job) -> None:
        """Store the progress of work that is not done in the database, however long that takes."""
        await self._keep_trying(lambda: self.write(iter(()), job), job.kind)

    async def read(self, work: Sliced[T]) -> T:
        """Do work that writes nothing, and give its result."""
        while True:
            async with self._turn:
                try:
                    next(work)
                except StopIteration as end:
                    result: T = end.value
                    return result
                finally:
                    await asyncio.to_thread(self._pause)

    def _pause(self, has_written: bool = False) -> None:
        """This runs in a thread, because a timer stands still where time is simulated."""
        if has_written:  # Otherwise SQLite would do this on the event loop, once the log had grown.
            checkpoint(self._path)
        time.sleep(PAUSE)

    def _write_slice(self, work: Slices, job: Job | None) -> bool:
        with transaction(self._jobs.db):
            if job and not self._jobs.exists(job):
                raise _RemovedError
            has_more = next(work, False) is None
            if job:
                self._jobs.save(job)
        return has_more

    def _start(self, kind: str, guild_id: int) -> None:
        """No transaction spans an await, so the task sees the row only if it was committed."""
        if kind in self._handlers and (kind, guild_id) not in self._tasks:
            self._tasks[kind, guild_id] = self._spawn(self._run_all(kind, guild_id))

    async def _run_all(self, kind: str, guild_id: int) -> None:
        try:
            while await self._keep_trying(partial(self._run_next, kind, guild_id), kind):
                pass
        except Exception:
            log.exception("A job failed, and is kept for the next start: %s", kind)
        finally:
            del self._tasks[kind, guild_id]

    async def _run_next(self, kind: str, guild_id: int) -> bool:
        """After a failure the job is read again, as its last slice has been rolled back."""
        for job in self._jobs.pending(kind, guild_id, 1):
            with suppress(_RemovedError):
                await self._handlers[kind](job)
                self._jobs.remove(job)
            return True
        return False

    async def _keep_trying(self, attempt: Callable[[], Awaitable[T]], kind: str) -> T:
        problem = f"Could not finish a job ({kind})"
        return await keep_trying(attempt, problem, is_disk_trouble, self._sleep, RETRIES)


def at_once(work: Sliced[T]) -> T:
    """Do all the slices with no pause. That is only for work which holds nobody up."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result


def change_rows(
    db: sqlite3.Connection, change: str, table: str, key: str, where: str, *values: int
) -> Slices:
    """Delete or update all the rows that match. `key` has the columns that name one row."""
    query = f"{change} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE {where} LIMIT ?)"
    while db.execute(query, (*values, ROWS_PER_SLICE)).rowcount == ROWS_PER_SLICE:
        yield


def delete_rows(db: sqlite3.Connection, keys: dict[str, str], where: str, *values: int) -> Slices:
    """Delete what matches from each of these tables, which are given with their keys."""
    for table, key in keys.items():
        yield from change_rows(db, f"DELETE FROM {table}", table, key, where, *values)
