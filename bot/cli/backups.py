"""`wordchain backup`, `restore` and `adopt`, and the check that the database has not been lost."""

import math
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.going_back import drop_own_themes, replace_new_modes, seal_chain
from bot.cli.swapping import swapping, undo_if_interrupted, was_interrupted
from bot.cli.unfinished_jobs import finished_copy
from bot.db import copies, erased
from bot.db.carry_over import CarryOver, latest_time
from bot.db.database import (
    MIGRATIONS,
    copy,
    files_of,
    format_of,
    partial_of,
    read_only_uri,
    sole_use_of,
    write_copy,
)
from bot.errors import SetupError
from bot.features.hosting import restored
from bot.store import open_store
from bot.times import DAY

MOST_CHANNELS_NAMED = 20
# Releases before this format keep no list of the erased, and delete only their daily backups.
FIRST_CAREFUL_FORMAT = 14


def check_is_not_lost(database: Path) -> None:
    """An empty start would go unnoticed, and would soon be all that the backups hold."""
    if was_interrupted(database):
        raise SetupError(f"A restore of {database} was interrupted. Run that command again.")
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
    if target in files_of(database, ".lock", ".health", ".partial", ".restoring"):
        raise SetupError(f"{target} is the bot's own file. Choose another name.")
    if target.exists() and not force:
        raise SetupError(f"{target} already exists. Choose another name, or add --force.")
    with _explained(f"Could not back up {database} to {target}"):
        format_of(database, 0)
        copy(database, target)
    lines = [f"Saved a backup in {target}"]
    if (hashes := erased.path_of(database)).exists():
        lines.append(f"To restore it on another computer, you will also need the latest {hashes}")
    return "\n".join(lines)


def adopt(database: Path) -> str:
    with open_store(_existing(database)) as store:
        store.application.release()
    return (
        "The database now goes to the next application that is started on it and is in one of its "
        "servers.\nStart the bot with the new token, and invite it to each server within 30 days."
    )


def restore(database: Path, source: Path | None, days: int = 0) -> str:
    """The backup keeps its format, so the release that made it can open it too.

    `days` is for how long the host has chosen to keep copies.
    """
    database = database.resolve()
    if not source:
        raise SetupError(_choices(database))
    _check_is_not_anothers(database, source := source.expanduser().absolute())
    if not (source := source.resolve()).is_file():
        raise SetupError(f"There is no file named {source}. Nothing was changed.")
    with (
        _explained(f"Could not restore {source}"),
        sole_use_of(database),
        copies.workroom(database) as folder,
    ):
        undo_if_interrupted(database)
        if not (version := format_of(source, math.inf)):
            raise SetupError(f"{source} is empty, and no backup. Nothing was changed.")
        try:
            work, chores, lines = _prepare(database, source, folder / "1", with_play=True)
        except SetupError:  # One of the later games may be what is wrong with the replaced file.
            work, chores, lines = _prepare(database, source, folder / "2", with_play=False)
        is_known = (
            work.is_descendant
            or work.is_ancestor
            or source.parent == copies.folder_of(database).resolve()
        )
        if not (is_known or erased.path_of(database).exists()):
            lines.append(
                "If this backup is from another computer, and anyone has been erased there, copy "
                f"that bot's .erased file to {erased.path_of(database)} and restore again."
            )
        with swapping(database, kept := _new_name(database, copies.REPLACED)):
            restored.add(database, chores, work.replaced_at)
            if kept.exists():
                lines.append(f"The database that it replaces is kept as {kept}")
            # Today's backup is of the replaced file, so the next start has to make another.
            if (todays := copies.path_for(database)).exists() and todays.resolve() != source:
                todays.replace(earlier := _new_name(database, copies.EARLIER))
                lines.append(f"Today's daily backup, from before this restore, is now {earlier}")
    if version < len(MIGRATIONS):
        lines.append(
            f"The restored file has format {version}. To go back, install the release that made it "
            "now. If you start this release, it is upgraded again."
        )
    if version < FIRST_CAREFUL_FORMAT:
        lines += _copies_to_delete(database, days or copies.USUAL_DAYS)
    return "\n".join([f"Restored {source} into {database}.", *lines])


def _check_is_not_anothers(database: Path, source: Path) -> None:
    """A command from the log may be pasted in a folder where the host's .env does not apply."""
    owner = copies.database_of(source)
    if owner and owner != database and any(map(Path.exists, files_of(owner, ".lock", ".health"))):
        raise SetupError(
            f"{source} is a backup of {owner}, but the database here is {database}. Nothing was "
            f"changed.\nRun this in the bot's own folder, or set WORDCHAIN_DB to {owner}. "
            f"If you do mean to replace {database}, copy the backup elsewhere and restore the copy."
        )


def _prepare(
    database: Path, source: Path, folder: Path, *, with_play: bool
) -> tuple[CarryOver, restored.Chores, list[str]]:
    """Write the file that is to take the database's place, and say what it has and lacks."""
    folder.mkdir()
    write_copy(source, fresh := folder / "fresh.db")
    fresh, our_jobs = finished_copy(fresh, folder / "finished.db")
    later, later_jobs = finished_copy(database, folder / "later.db")
    version = format_of(fresh, 0)
    with closing(sqlite3.connect(fresh.as_uri(), isolation_level=None, uri=True)) as db:
        work, is_current = CarryOver(db), version == len(MIGRATIONS)
        if database.is_file():
            work.attach(read_only_uri(later))
        again = work.erase(erased.since(database, work.made_at), keep_open_seats=is_current)
        work.carry(with_play=with_play)
        work.drop_the_unseated(again)
        replace_new_modes(db, version)
        drop_own_themes(db, version)
        left_at = None if is_current else latest_time(db)
        chores = restored.Chores(work.made_at, work.lost_games(), again, left_at)
        chores.jobs = later_jobs if work.is_descendant else our_jobs + later_jobs
        write_copy(fresh, trial := folder / "restored.db")
        with open_store(trial) as store:  # This proves that its games open.
            games = len({record.channel_id for record in store.open_records()})
            for game_id in work.chains_from_newer_format:
                seal_chain(db, game_id, store)
        lines = [f"Games that will go on: {games}.", *_what_it_has(work)]
        lines += _what_it_lacks(work, chores, version)
    write_copy(fresh, partial_of(database))  # A new copy has no trace of what was deleted.
    return work, chores, lines


def _what_it_has(work: CarryOver) -> Iterator[str]:
    if work.made_at:
        yield f"The backup is from {_in_words(work.made_at)}."
    else:
        yield "The backup is from before anything was played."
    if work.is_descendant:
        yield f"Carried over from the replaced database: {', '.join(work.carried) or 'nothing'}."
    elif work.is_ancestor:
        yield "It is newer than the replaced database, so nothing needs to be carried over."
    else:
        yield (
            "The replaced database is gone, cannot be read, or does not follow on from it. So "
            "what came after that time may be lost: new games and chains, imports, bans, blocked "
            "and allowed words, settings and locks, choices made with /pingme, roles and daily "
            "puzzles."
        )


def _what_it_lacks(work: CarryOver, chores: restored.Chores, version: int) -> Iterator[str]:
    if work.not_carried:
        yield f"Lost, as they could not be carried over: later {', '.join(work.not_carried)}."
    if behind := work.channels_behind():
        yield (
            f"Play that could not be carried over catches up on its channel: {_named(behind)}. "
            "The words are judged again, so it may come back shorter."
        )
    if behind and chores.erased and version < FIRST_CAREFUL_FORMAT:
        yield (
            "Someone has been erased since, which an earlier release cannot know. If you go back, "
            "and they had joined or played in those channels since the backup, their id and those "
            "figures are on the boards again until they use /forgetme once more."
        )
    for kind, is_chain in (("Games", False), ("Chains", True)):
        if places := [game.channel_id for game in chores.lost if game.is_chain == is_chain]:
            yield (
                f"{kind} that are lost, with their results: {len(places)}. "
                f"Their channels are {_named(places)}."
            )
    if chores.lost and version < len(MIGRATIONS):
        yield "If you go back, the bot does not tell those channels, so please tell them yourself."
    yield "Figures that a moderator has reset since may be back."


def _copies_to_delete(database: Path, days: int) -> Iterator[str]:
    if left := copies.not_daily(database):
        yield "The earlier release never deletes these copies. If you go back, delete each in time:"
    for path in left:
        yield f"  by {_in_words(path.stat().st_mtime + days * DAY)}: {path}"


def _named(channels: list[int]) -> str:
    named = [*map(str, dict.fromkeys(channels))]
    return ", ".join(named[:MOST_CHANNELS_NAMED]) + " and more" * (len(named) > MOST_CHANNELS_NAMED)


def _in_words(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M} UTC"


def _new_name(database: Path, label: str) -> Path:
    return copies.path_for(database, f"{label}{datetime.now(UTC):%H%M%S%f}.db")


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
