"""What a restore leaves for the bot to do at its next start.

It is a file among the backups, because the restored database may be of an earlier format.
"""

import json
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cattrs.preconf.json import make_converter

from bot.store import copies
from bot.store.carry_over import LostGame
from referee.checkpoint import DAY

NEWS_FOR = 7 * DAY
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
    if chores.lost or chores.erased:
        _path(database).touch(0o600)
        _path(database).write_text(_converter.dumps(chores), "utf-8")
    else:
        _path(database).unlink(missing_ok=True)


def load(database: Path) -> Chores | None:
    """A host who has gone back to an earlier release may take weeks to start this one again."""
    with suppress(OSError, json.JSONDecodeError):  # A kill may have cut it short.
        chores = _converter.loads(_path(database).read_bytes(), Chores)
        is_news = time.time() - _path(database).stat().st_mtime < NEWS_FOR
        return chores if is_news else Chores(chores.made_at, [], chores.erased)
    return None


def _path(database: Path) -> Path:
    return copies.folder_of(database) / f"{database.resolve().name}.restored"
