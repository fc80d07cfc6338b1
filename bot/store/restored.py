"""What a restore leaves for the bot to do at its next start.

It is a file among the backups, because the restored database may be of an earlier format.
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cattrs.preconf.json import make_converter

from bot.store import copies
from bot.store.carry_over import LostGame

_converter = make_converter()


@dataclass
class Chores:
    """The channels that are yet to be told, and the people who are yet to be erased."""

    made_at: float
    """When the backup was made."""
    lost: list[LostGame]
    erased: list[str]


def add(database: Path, chores: Chores) -> None:
    """A second restore keeps the first one's chores, unless it brings the lost games back."""
    if earlier := load(database):
        lost = earlier.lost if chores.made_at <= earlier.made_at else []
        chores = Chores(chores.made_at, lost + chores.lost, earlier.erased + chores.erased)
    save(database, chores)


def save(database: Path, chores: Chores) -> None:
    """These take the place of any earlier chores."""
    earlier, path = copies.copies_of(database, copies.RESTORED), None
    if chores.lost or chores.erased:
        path = copies.path_for(database, copies.RESTORED)
        path.touch(0o600)
        path.write_text(_converter.dumps(chores), "utf-8")
    for other in set(earlier) - {path}:
        other.unlink()


def load(database: Path) -> Chores | None:
    found = copies.copies_of(database, copies.RESTORED)
    with suppress(json.JSONDecodeError):  # A kill may have cut it short.
        return _converter.loads(found[-1].read_bytes(), Chores) if found else None
    return None
