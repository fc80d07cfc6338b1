"""`wordchain health`, and the report that the running bot keeps for it beside the database."""

import asyncio
import json
import logging
import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.db.database import check_writable, is_in_use
from bot.store import Store

log = logging.getLogger(__name__)

REPORT_EVERY, FROZEN_AFTER = 2, 10
# The report is always this long and is written in place, so that a full disk does not stop it.
REPORT_BYTES = 4096
NOT_RUNNING = "The bot is not running."
NOT_CONNECTED = "The bot is not connected to Discord. Its log says why."


def problems(database: Path) -> list[str]:
    """What is wrong with the bot that uses this database. It is well if there is nothing."""
    # All processes share the monotonic clock, and setting the date does not move it.
    database, asked_at = database.resolve(), time.monotonic()
    try:
        while is_in_use(database):
            at, found = json.loads(_report_of(database).read_bytes())
            if (age := abs(time.monotonic() - at)) > FROZEN_AFTER:
                return [f"The bot is frozen: its loop has not turned for {age:.0f} s. Restart it."]
            if not found or at >= asked_at:
                return list(found)
            # The trouble may be over, as when the bot has just connected. Its next report tells.
            time.sleep(0.05)
    except (FileNotFoundError, ValueError):
        return ["The bot has not reported yet. It may still be starting."]
    except OSError as error:
        return [f"Could not read {error.filename}: {error.strerror}. Run this as the bot's user."]
    return [NOT_RUNNING]


def clear_report(database: Path) -> None:
    """Call this before a start, or the last run's report would make it look frozen."""
    database = database.resolve()
    with suppress(OSError):
        if _report_of(database).exists() and not is_in_use(database):
            _write(_report_of(database), [])


async def keep_reporting(store: Store, other_problems: Callable[[], list[str]]) -> None:
    path, has_failed = _report_of(store.path.resolve()), False
    while True:
        found = other_problems()
        try:
            _write(path, [time.monotonic(), [each[:300] for each in found + _write_problem(store)]])
        except OSError as error:
            if not has_failed:
                log.warning("Could not write %s, which `wordchain health` reads: %s", path, error)
            has_failed = True
        # After bad news, `problems` waits for the next report.
        await asyncio.sleep(REPORT_EVERY / 4 if found else REPORT_EVERY)


def _write_problem(store: Store) -> list[str]:
    try:
        check_writable(store.db)
        cause = "" if store.path.exists() else "the file is gone"
    except sqlite3.Error as error:
        cause = str(error)
    return [f"The bot cannot write to its database: {cause}."] if cause else []


def _write(path: Path, report: list[object]) -> None:
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o644), "wb") as file:
        file.write(json.dumps(report).ljust(REPORT_BYTES).encode())


def _report_of(database: Path) -> Path:
    return Path(f"{database}.health")
