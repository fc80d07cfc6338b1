"""The copies that the bot makes of its database. They have one folder, and one lifetime."""

import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from pathlib import Path

from bot.times import DAY

USUAL_DAYS = 3
FOLDER = "backups"
REPLACED, EARLIER = "-replaced-", "-earlier-"
# After its day, a name says what made the copy. Other files in the folder are never touched.
_NAME = rf"-(\d{{4}}-\d\d-\d\d)((?:-format-\d+|(?:{REPLACED}|{EARLIER})\d+)?\.db(?:-wal|-shm)?)"


def folder_of(database: Path) -> Path:
    return database.resolve().parent / FOLDER


def path_for(database: Path, ending: str = ".db", day: date | None = None) -> Path:
    """Where a copy of this day goes, or of today. The plain ending is a daily backup's."""
    day = day or datetime.now(UTC).date()
    return folder_of(database) / f"{database.resolve().name}-{day}{ending}"


def copies_of(database: Path, ending: str = "") -> list[Path]:
    """The copies whose names end so. The oldest comes first."""
    found = ((day, path.stat().st_mtime, path) for path, day, _ in _found(database))
    return [path for _, _, path in sorted(found) if path.name.endswith(ending)]


def newest(database: Path) -> Path | None:
    """A file that a restore has replaced may be damaged, so it is the last choice."""
    found = sorted(copies_of(database, ".db"), key=lambda path: REPLACED not in path.name)
    return found[-1] if found else None


def not_daily(database: Path) -> list[Path]:
    return sorted(path for path, _, ending in _found(database) if ending != ".db")


def database_of(copy: Path) -> Path | None:
    """The database whose own copy this is, going by its name and its folder."""
    name = re.fullmatch(f"(.+?){_NAME}", copy.name)
    if name and copy.parent.name == FOLDER:
        return (copy.parent.parent / name[1]).resolve()
    return None


def delete_expired(database: Path, days: int, now: float) -> None:
    for path, day, ending in list(_found(database)):
        made_at = path.stat().st_mtime
        if ending == ".db":  # A daily backup goes on the day that its successor is made.
            made_at = min(made_at, datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp())
        if now >= made_at + days * DAY:
            path.unlink(missing_ok=True)


def restore_command(copy: Path) -> str:
    quoted = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return quoted(["wordchain", "restore", str(copy)])


def workroom_of(database: Path) -> Path:
    return folder_of(database) / f"{database.resolve().name}.unfinished"


@contextmanager
def workroom(database: Path) -> Iterator[Path]:
    """An empty folder for files that are not whole yet. The caller holds the database's lock."""
    folder = workroom_of(database)
    shutil.rmtree(folder, ignore_errors=True)  # A kill may have left it.
    make_folder(database)
    folder.mkdir(0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def make_folder(database: Path) -> None:
    folder_of(database).mkdir(0o700, exist_ok=True)


def make_private(*paths: Path) -> None:
    """Let only their owner use these files. One that is missing is passed over."""
    for path in paths:
        with suppress(OSError):  # Some file systems have no permissions.
            path.chmod(path.stat().st_mode & 0o700)


def _found(database: Path) -> Iterator[tuple[Path, str, str]]:
    pattern = re.compile(re.escape(database.resolve().name) + _NAME)
    for path in folder_of(database).glob("*"):
        if name := pattern.fullmatch(path.name):
            yield path, name[1], name[2]
