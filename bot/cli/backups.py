"""`wordchain backup`, `restore` and `adopt`, and the check that the database has not been lost."""

import math
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.errors import SetupError
from bot.store import copies, erased, open_store, restored
from bot.store.carry_over import CarryOver, LostGame
from bot.store.database import (
    MIGRATIONS,
    copy,
    files_of,
    format_of,
    partial_of,
    read_only_uri,
    sole_use_of,
    write_copy,
)

MOST_CHANNELS_NAMED = 20


def check_is_not_lost(database: Path) -> None:
    """An empty start would go unnoticed, and would soon be all that the backups hold."""
    is_empty = not database.exists() or not database.stat().st_size
    if is_empty and (newest := copies.newest(database)):
        raise SetupError(
            f"{database} is missing or empty, but it has backups. To restore the newest, run:\n"
            f"  {copies.restore_command(newest)}\n"
            f"To start afresh instead, delete {copies.folder_of(database) / database.name}-*."
        )


def backup(database: Path, target: Path, *, force: bool) -> str:
    database, target = _existing(database), target.expanduser().resolve()
    if target.is_dir() or not target.parent.is_dir():
        raise SetupError(f"Cannot write {target}. Give a file's name, in a folder that exists.")
    if target in files_of(database, ".lock", ".health", ".partial"):
        raise SetupError(f"{target} is the bot's own file. Choose another name.")
    if target.exists() and not force:
        raise SetupError(f"{target} already exists. Choose another name, or add --force.")
    with _explained(f"Could not back up {database} to {target}"):
        format_of(database, 0)
        copy(database, target)
    return f"Saved a backup in {target}"


def adopt(database: Path) -> str:
    with open_store(_existing(database)) as store:
        store.application.release()
    return (
        "The database now goes to the next application that is started on it and is in most of its "
        "servers.\nStart the bot with the new token, and invite it to each server within 30 days."
    )


def restore(database: Path, source: Path | None) -> str:
    """The backup keeps its format, so the release that made it can open it too."""
    database = database.resolve()
    if not source:
        raise SetupError(_choices(database))
    if not (source := source.expanduser().resolve()).is_file():
        raise SetupError(f"There is no file named {source}. Nothing was changed.")
    with (
        _explained(f"Could not restore {source}"),
        sole_use_of(database),
        copies.workroom(database) as folder,
    ):
        if not (version := format_of(source, math.inf)):
            raise SetupError(f"{source} is empty, and no backup. Nothing was changed.")
        try:
            lines, chores = _prepare(database, source, folder / "1", with_play=True)
        except SetupError:  # One of the later games may be what is wrong with the replaced file.
            lines, chores = _prepare(database, source, folder / "2", with_play=False)
        kept = _set_aside(database)
        partial_of(database).replace(database)
        restored.add(database, chores)
        # Today's backup is of the replaced file, so the next start has to make another.
        if (todays := copies.path_for(database)).exists() and todays != source:
            todays.replace(_replaced_name(database))
    if version < len(MIGRATIONS):
        lines.append(
            f"It has format {version}. To go back, install the release that made it now. "
            "If you start this release, it is upgraded again."
        )
    return "\n".join([*lines, *kept])


def _prepare(
    database: Path, source: Path, folder: Path, *, with_play: bool
) -> tuple[list[str], restored.Chores]:
    """Write the file that is to take the database's place, and say what it has and lacks."""
    folder.mkdir()
    write_copy(source, fresh := folder / "fresh.db")
    with closing(sqlite3.connect(fresh.as_uri(), isolation_level=None, uri=True)) as db:
        work = CarryOver(db)
        if database.is_file():
            work.attach(read_only_uri(database))
        is_current = format_of(fresh, 0) == len(MIGRATIONS)
        again = work.erase(erased.since(database, work.made_at), keep_open_seats=is_current)
        work.carry(with_play=with_play)
        chores = restored.Chores(work.made_at, work.lost_games(), sorted(again))
    write_copy(fresh, trial := folder / "restored.db")
    with open_store(trial) as store:  # This proves that its games open.
        games = len(store.restore())
    write_copy(fresh, partial_of(database))  # A new copy has no trace of what was deleted.
    first = f"Restored {source}. Games that will go on: {games}."
    return [first, *_report(database, work, chores.lost)], chores


def _report(database: Path, work: CarryOver, lost: list[LostGame]) -> Iterator[str]:
    since = f"{datetime.fromtimestamp(work.made_at, UTC):%Y-%m-%d %H:%M} UTC"
    yield f"It is from {since}. Play that was under way then is brought up to date."
    if work.is_descendant:
        yield f"Carried over from the replaced database: {', '.join(work.carried) or 'nothing'}."
    else:
        yield (
            "The replaced database is gone, cannot be read, or does not follow on from it. So "
            "what came after that time may be lost: new games and chains, imports, bans, blocked "
            "and allowed words, settings and locks, roles and daily puzzles."
        )
    if not (work.is_descendant or erased.path_of(database).exists()):
        yield (
            f"There is no list of erased people at {erased.path_of(database)}. If the bot has run "
            "on another computer, bring that file over and restore again."
        )
    if work.not_carried:
        yield f"Lost, as they could not be carried over: later {', '.join(work.not_carried)}."
    for kind, is_chain in (("Games", False), ("Chains", True)):
        if places := [game.channel_id for game in lost if game.is_chain == is_chain]:
            named = [*map(str, dict.fromkeys(places))]
            more = " and more" * (len(named) > MOST_CHANNELS_NAMED)
            yield (
                f"{kind} that began later and are lost, with their results: {len(places)}. "
                f"Their channels are {', '.join(named[:MOST_CHANNELS_NAMED])}{more}."
            )
    yield "Figures that a moderator has reset since may be back."


def _set_aside(database: Path) -> list[str]:
    """It is moved and not copied, as it may be too damaged to read. Its log has to go with it."""
    kept = _replaced_name(database)
    for old, new in zip(files_of(database), files_of(kept), strict=True):
        if old.exists():
            shutil.move(old, new)
            new.touch()  # Its days count from now.
    copies.make_private(*files_of(kept))
    return [f"The database that it replaces is kept as {kept}"] if kept.exists() else []


def _replaced_name(database: Path) -> Path:
    return copies.path_for(database, f"{copies.REPLACED}{datetime.now(UTC):%H%M%S%f}.db")


def _choices(database: Path) -> str:
    if not (found := copies.copies_of(database, ".db")):
        return f"Name the file to restore. {copies.folder_of(database)} has no backup."
    commands = (f"  {copies.restore_command(path)}" for path in reversed(found))
    return "\n".join(
        ["Name the file to restore. These are the bot's own, newest first:", *commands]
    )


def _existing(database: Path) -> Path:
    check_is_not_lost(database := database.resolve())
    if not database.is_file():
        raise SetupError(
            f"There is no database at {database}. Run the bot first, or check WORDCHAIN_DB."
        )
    return database


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise SetupError(f"{what}: {error}. Check the permissions and the free space.") from None
    except sqlite3.DatabaseError as error:
        raise SetupError(f"{what}: it is damaged, or not a database ({error}).") from None
