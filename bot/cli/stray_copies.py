"""Finds the copies of the database that a kill or an earlier release has left lying about."""

import logging
import re
import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.swapping import note_of
from bot.db import copies
from bot.db.database import APPLICATION_ID, is_in_use, partial_of

log = logging.getLogger(__name__)

_BESIDE = r"\.(?:(format-\d+)\.bak|replaced-\d{8}-(\d{6})-(\d+))(-wal|-shm)?"
_WHERE_SQLITE_NAMES_ITS_APPLICATION = slice(68, 72)


def take_in(database: Path) -> None:
    """Move the whole copies to the backups, and delete the others. The caller holds the lock."""
    partial_of(database).unlink(missing_ok=True)
    note_of(database).unlink(missing_ok=True)
    shutil.rmtree(copies.workroom_of(database), ignore_errors=True)
    for path in sorted(database.parent.iterdir()):
        try:
            if name := re.fullmatch(re.escape(database.name) + _BESIDE, path.name):
                label = f"-{name[1]}" if name[1] else f"{copies.REPLACED}{name[2]}{name[3]}"
                _move(database, path, label, name[4] or "")
            elif _is_our_temporary_folder(path):
                shutil.rmtree(path)
                log.info("Deleted %s, which an upgrade or a restore left when it was killed.", path)
        except OSError as error:
            log.warning("Could not tidy %s away: %s", path, error)
    copies.make_private(*copies.copies_of(database))


def _move(database: Path, path: Path, label: str, helper: str) -> None:
    """A log has to keep the name of its database, so that one's day is used for both."""
    moved = copies.copies_of(database, f"{label}.db") if helper else []
    day = datetime.fromtimestamp(path.stat().st_mtime, UTC).date()
    target = f"{moved[-1] if moved else copies.path_for(database, f'{label}.db', day)}{helper}"
    copies.make_folder(database)
    shutil.move(path, target)
    log.info("Moved %s to %s, where it is deleted when its days are up.", path.name, target)


def _is_our_temporary_folder(path: Path) -> bool:
    """An upgrade wrote the file `copy` in one, and a restore opened a database there."""
    if not re.fullmatch(r"tmp[a-z0-9_]{8}", path.name) or path.is_symlink():
        return False
    names = [file.name for file in path.rglob("*") if file.is_file()]
    others = [name for name in names if name not in ("copy", "copy-journal")]
    if not others:
        return bool(names)
    # A host's own folder can have such a name too, but it is seldom private or so bare.
    database = path / min(others, key=len)
    own = re.escape(database.name) + r"(\.lock|-wal|-shm|\.format-\d+\.bak)?"
    is_bare = all(re.fullmatch(own, name) for name in others)
    is_private = sys.platform == "win32" or not path.stat().st_mode & 0o077
    has_lock = f"{database.name}.lock" in others
    return is_bare and is_private and has_lock and _is_idle_database(database)


def _is_idle_database(path: Path) -> bool:
    if not path.is_file() or is_in_use(path):
        return False
    with path.open("rb") as file:
        return int.from_bytes(file.read(100)[_WHERE_SQLITE_NAMES_ITS_APPLICATION]) == APPLICATION_ID
