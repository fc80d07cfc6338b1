"""The list of the people and servers that have been erased, so that nothing brings them back.

It is a file among the backups, so that it outlives a database that is lost. Each line has a hash of
an id, and the time.
"""

import hashlib
import os
import re
from pathlib import Path

from bot.db import copies


def fingerprint(discord_id: int) -> str:
    return hashlib.sha256(f"erased:{discord_id}".encode()).hexdigest()


def note(database: Path, discord_id: int, now: float) -> None:
    copies.make_folder(database)
    path_of(database).touch(0o600)
    with path_of(database).open("a", encoding="ascii") as file:
        # The line break comes first, in case a full disk has cut the last line short.
        file.write(f"\n{fingerprint(discord_id)} {now:.3f}")
        file.flush()
        os.fsync(file.fileno())


def since(database: Path, moment: float) -> dict[str, float]:
    """The fingerprints of those who were erased after this moment, and when that last happened."""
    text = path_of(database).read_text("ascii", "replace") if path_of(database).exists() else ""
    lines = re.findall(r"([0-9a-f]{64}) (\d+\.\d{3})", text)
    return {each: float(at) for each, at in lines if float(at) > moment}


def path_of(database: Path) -> Path:
    return copies.folder_of(database) / f"{database.resolve().name}.erased"
