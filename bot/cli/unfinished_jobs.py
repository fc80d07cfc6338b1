"""What `wordchain restore` does with the jobs of the backup, and of the file that it replaces.

A restore mixes the tables of two files, and an earlier format has no jobs at all. So the work is
finished first, in a copy of each. Only masking needs Discord, and that is left for the next start.
"""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.db.database import MIGRATIONS, format_of, read_only, transaction, write_copy
from bot.db.jobs import Job, Slices
from bot.errors import SetupError
from bot.features.endless.store.imports import IMPORT_WORDS
from bot.features.endless.store.karma import MOVE_KARMA
from bot.features.endless.store.roles import CHANGE_ROLES
from bot.features.games.masking import MASK_WORDS
from bot.features.privacy.erasure import ERASE_PERSON, Erasure
from bot.features.standings import clearing
from bot.store import open_store


def finished_copy(source: Path, copy: Path) -> tuple[Path, list[Job]]:
    """A file in which the work is done, and the jobs that were taken out of it for later.

    That is the source itself if it has no jobs, or is too damaged to be copied.
    """
    with suppress(sqlite3.Error, SetupError):
        with read_only(source) as db:
            has_jobs = db.execute("SELECT 1 FROM jobs").fetchone()
        if has_jobs and format_of(source, 0) == len(MIGRATIONS):
            write_copy(source, copy)
            return copy, _finish(copy)
    return source, []


def _finish(path: Path) -> list[Job]:
    with open_store(path) as store, transaction(store.db):
        jobs, for_later = store.jobs, list[Job]()

        def erase(job: Job) -> Slices:
            erasure = Erasure(store.db, jobs)
            erasure.forget(erasure.user_of(job))
            return iter(())

        def put_off(job: Job) -> Slices:
            for_later.append(job)
            return iter(())

        handlers: dict[str, Callable[[Job], Slices]] = {
            MOVE_KARMA: store.chains.karma.move_shares,
            clearing.CLEAR: partial(clearing.clear_standings, jobs),
            CHANGE_ROLES: store.chains.karma.change_roles,
            ERASE_PERSON: erase,
            MASK_WORDS: put_off,
            IMPORT_WORDS: lambda job: iter(()),  # It must not replace a chain days later.
        }
        for kind, handler in handlers.items():
            for job in [job for id in jobs.servers_with(kind) for job in jobs.pending(kind, id)]:
                list(handler(job))
                jobs.remove(job)
        return for_later
