"""What a restore leaves for the bot to do at its next start.

It is a file among the backups, because the restored database may be of an earlier format.
"""

import json
import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from cattrs.preconf.json import make_converter

from bot.db import copies
from bot.db.carry_over import LostGame
from bot.db.database import PERSON
from bot.db.jobs import Job
from bot.times import DAY, time_of

NEWS_FOR = 7 * DAY
_converter = make_converter()


@dataclass
class Chores:
    """The channels that are yet to be told, and the people who are yet to be erased."""

    made_at: float
    """When the backup was made."""
    lost: list[LostGame]
    erased: dict[str, float]
    """Each person's fingerprint, and when they were erased."""
    left_at: float | None = None
    """The latest time in a file of an earlier format, until this release is started on it."""
    jobs: list[Job] = field(default_factory=list)
    """Those that need Discord, and so could not be finished by the restore."""

    def drop_stale_news(self, latest_time: float) -> None:
        """If an earlier release has run on the file meanwhile, its channels have moved on."""
        if self.left_at is not None and latest_time > self.left_at:
            self.lost = []
        self.left_at = None


def add(database: Path, chores: Chores, replaced_at: float) -> None:
    """A second restore keeps the first one's chores, unless it brings the lost games back."""
    if earlier := load(database):
        earlier.drop_stale_news(replaced_at)
        lost = earlier.lost if chores.made_at <= earlier.made_at else []
        chores = replace(chores, lost=lost + chores.lost, erased=earlier.erased | chores.erased)
        chores.jobs = earlier.jobs + chores.jobs
    save(database, chores)


def save(database: Path, chores: Chores) -> None:
    if chores.lost or chores.erased or chores.jobs:
        _path(database).touch(0o600)
        _path(database).write_text(_converter.dumps(chores), "utf-8")
    else:
        _path(database).unlink(missing_ok=True)


def load(database: Path) -> Chores | None:
    """A host who has gone back to an earlier release may take weeks to start this one again."""
    with suppress(OSError, json.JSONDecodeError):  # A kill may have cut it short.
        chores = _converter.loads(_path(database).read_bytes(), Chores)
        is_news = time.time() - _path(database).stat().st_mtime < NEWS_FOR
        return chores if is_news else replace(chores, lost=[])
    return None


def has_played_since(db: sqlite3.Connection, user_id: int, since_id: int) -> bool:
    """Whether someone has said a word, sat down in a new game or opened a puzzle after this id."""
    query = f"""
        SELECT 1 FROM seats WHERE person_id = {PERSON} AND (game_id > ?2 OR EXISTS (
            SELECT * FROM steps WHERE game_id = seats.game_id AND cursor > ?2
                AND json_extract(events, '$[0][0]') IN ('word', 'slip')
                AND json_extract(events, '$[0][1].seat') = seat))
        UNION ALL SELECT 1 FROM routes JOIN people ON id = person_id
        WHERE user_id = ?1 AND opened_at > ?3"""
    return bool(db.execute(query, (user_id, since_id, time_of(since_id))).fetchone())


def _path(database: Path) -> Path:
    return copies.folder_of(database) / f"{database.resolve().name}.restored"
