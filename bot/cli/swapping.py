"""Puts a restored file in the database's place, in a way that a kill cannot spoil."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.db import copies
from bot.db.database import files_of, partial_of


def note_of(database: Path) -> Path:
    """While the database is being swapped, this file holds the name under which it is kept."""
    return Path(f"{database}.restoring")


@contextmanager
def swapping(database: Path, kept: Path) -> Iterator[None]:
    """Inside the block there is no database. The caller holds the lock.

    The old one is moved and not copied, as it may be too damaged to read. Its log goes with it.
    """
    note_of(database).write_text(kept.name, "utf-8")
    for old, new in zip(files_of(database), files_of(kept), strict=True):
        if old.exists():
            shutil.move(old, new)
            new.touch()  # Its days count from now.
    copies.make_private(*files_of(kept))
    yield
    partial_of(database).replace(database)
    note_of(database).unlink()


def was_interrupted(database: Path) -> bool:
    return note_of(database).exists() and not database.exists()


def undo_if_interrupted(database: Path) -> None:
    """The database itself comes back last, so this too can be interrupted and done again.

    The kept file stays, because the host may have named it as the one to restore.
    """
    if was_interrupted(database) and (name := note_of(database).read_text("utf-8")):
        kept = copies.folder_of(database) / name
        for new, old in zip(files_of(kept)[::-1], files_of(database)[::-1], strict=True):
            if new.exists() and not old.exists():
                shutil.copy(new, partial_of(database))
                partial_of(database).replace(old)
