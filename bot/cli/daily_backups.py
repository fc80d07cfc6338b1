"""Makes a backup each day while the bot runs, and deletes the copies whose days are up."""

import asyncio
import logging
import math
import os
import shutil
import sqlite3
import time
from datetime import UTC, datetime
from pathlib import Path

from bot.db import copies
from bot.db.database import format_of, write_copy
from bot.errors import SetupError
from bot.features.hosting import restored

log = logging.getLogger(__name__)

LOOK_EVERY, RETRY = 60, 900
LONGEST_WAIT_FOR_ERASING = 3600
# A backup must not take the room that the games need.
SPARE_BYTES = 32 * 2**20


class DailyBackups:
    """Looks after the folder of backups. With 0 days it makes none, but still deletes."""

    def __init__(self, database: Path, days: int) -> None:
        self._database, self._days = database, days
        self._retry_at = 0.0
        self._first_look = math.inf
        self._is_damaged = False
        self.problem = ""
        """Why the last try failed, for `wordchain health`."""

    async def keep_going(self) -> None:
        while True:
            await asyncio.to_thread(self.look, time.time())
            await asyncio.sleep(LOOK_EVERY)

    def look(self, now: float) -> None:
        """Erased people are in the old copies, so those go even if no new one could be made."""
        if self._days and now >= self._retry_at and not self._waits_for_erasing(now):
            self._try(now)
        # But if the database is gone or damaged, the copies are all that the host has.
        if self._database.exists() and not self._is_damaged:
            try:
                copies.delete_expired(self._database, self._days or copies.USUAL_DAYS, now)
            except OSError as error:
                self._fail(f"An old copy of the database cannot be deleted: {error}.")

    def _waits_for_erasing(self, now: float) -> bool:
        """A restored file can hold an erased id until the bot has caught up on its channels."""
        self._first_look = min(self._first_look, now)
        chores = now < self._first_look + LONGEST_WAIT_FOR_ERASING and restored.load(self._database)
        return bool(chores and chores.erased)

    def _try(self, now: float) -> None:
        try:
            self._back_up(now)
        except (OSError, sqlite3.Error, SetupError) as error:
            self._is_damaged = not isinstance(error, OSError | sqlite3.OperationalError)
            self._retry_at = now + RETRY
            self._fail(f"Today's backup could not be made: {error}.")
        else:
            self.problem, self._is_damaged = "", False

    def _back_up(self, now: float) -> None:
        target = copies.path_for(self._database, day=datetime.fromtimestamp(now, UTC).date())
        if target.exists():
            return
        with copies.workroom(self._database) as folder:
            if shutil.disk_usage(folder).free < self._database.stat().st_size + SPARE_BYTES:
                raise OSError("the disk has too little room for it")
            write_copy(self._database, fresh := folder / target.name)
            format_of(fresh, math.inf)
            # Its age is told by this clock, and the disk may have another, as a network share has.
            os.utime(fresh, (now, now))
            fresh.replace(target)
        log.info("Saved today's backup in %s", target)

    def _fail(self, problem: str) -> None:
        if problem != self.problem:
            log.warning("%s", problem)
        self.problem = problem
