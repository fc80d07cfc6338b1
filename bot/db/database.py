"""Opens the SQLite file: one bot at a time, never harming a file that it cannot use."""

import importlib
import logging
import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.db import copies
from bot.errors import PassingError, SetupError

log = logging.getLogger(__name__)

PERSON = "(SELECT id FROM people WHERE user_id = ?)"
OWN = f"guild_id = ? AND person_id = {PERSON}"
APPLICATION_ID = int.from_bytes(b"WChn")
# Checking reads every page, so on a larger file it would slow each start.
CHECKED_WHOLE_UP_TO = 64 * 2**20
LOCK_PATIENCE = 60
# This one brought VACUUM INTO.
OLDEST_SQLITE = (3, 27, 0)
MIGRATIONS = sorted(
    path
    for path in Path(__file__).with_name("migrations").glob("[0-9]*")
    if path.suffix in (".sql", ".py")
)


@contextmanager
def open_database(path: Path) -> Iterator[sqlite3.Connection]:
    check_sqlite()
    path = path.resolve()
    with ExitStack() as stack:
        try:
            if path.is_dir():
                raise unusable(path, "is a folder, not a file")
            stack.enter_context(sole_use_of(path))
            db = stack.enter_context(closing(_connect_when_free(path)))
        except (OSError, sqlite3.OperationalError) as error:
            raise unusable(path, f"cannot be written ({error})") from None
        except sqlite3.DatabaseError as error:
            raise unusable(path, f"is damaged, or not a database ({error})") from None
        yield db


def check_sqlite() -> None:
    with closing(sqlite3.connect(":memory:")) as db, suppress(sqlite3.OperationalError):
        db.execute("SELECT json('1')")
        if sqlite3.sqlite_version_info >= OLDEST_SQLITE:
            return
    raise SetupError(
        f"The bot needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or newer, with its JSON "
        f"functions, and this Python has {sqlite3.sqlite_version}. Install a newer Python."
    )


def check_links(path: Path) -> None:
    """A link to nothing is most often a disk that is not there, and the bot would start empty.

    If the backups are there, only the file is lost, and `wordchain restore` has to work.
    """
    with suppress(OSError, RuntimeError):  # Links can form a loop.
        if path.exists() or copies.newest(path):
            return
    for link in (path.absolute(), *path.absolute().parents):
        if os.path.lexists(link) and not os.path.exists(link):  # noqa: PTH110 (it never raises)
            raise SetupError(
                f"{link} is a link to {link.readlink()}, which cannot be found. Nothing was "
                "changed.\nIf that is on another disk, connect the disk. To start afresh or to "
                "restore a backup there, set WORDCHAIN_DB to the real path."
            )


def has_wal_reset_bug() -> bool:
    """With this bug, a checkpoint on a second connection can damage the file during a write."""
    version = sqlite3.sqlite_version_info
    return version < {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}.get(version[:2], (3, 51, 3))


def files_of(path: Path, *other_endings: str) -> list[Path]:
    """A database, and the two files that SQLite keeps beside it."""
    return [Path(f"{path}{ending}") for ending in ("", "-wal", "-shm", *other_endings)]


@contextmanager
def sole_use_of(path: Path) -> Iterator[None]:
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    try:
        lock = FileLock(f"{path}.lock").acquire(timeout=0.5)  # `is_in_use` takes it for an instant.
    except Timeout:
        raise SetupError(
            f"Another copy of the bot is already using {path}.\n"
            "Stop that one first: two copies would answer every word twice."
        ) from None
    with lock:
        yield


def is_in_use(path: Path) -> bool:
    """Whether a bot is running on this file. The system frees the lock when a process dies."""
    if not Path(f"{path}.lock").exists():
        return False
    try:
        with FileLock(f"{path}.lock", blocking=False):
            return False
    except Timeout:
        return True


def check_writable(db: sqlite3.Connection) -> None:
    """Make a real write that changes nothing, or raise the error that stops it."""
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """Inside another transaction this is only a part of that one, and commits or fails with it."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def is_locked(error: BaseException) -> bool:
    """Whether another program holds the file for now."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def is_disk_trouble(error: BaseException) -> bool:
    """Whether it is the database that failed, as it does while the disk is full or locked."""
    return isinstance(error, sqlite3.Error)


def flush(path: Path) -> None:
    """Put all that was committed on the disk itself. Any thread may call this.

    A commit only reaches the log, which SQLite flushes at checkpoints. It holds no lock on that
    file, so closing it here releases none.
    """
    with Path(f"{path.resolve()}-wal").open("r+b", buffering=0) as log_file:
        _sync(log_file.fileno())


def checkpoint(path: Path) -> None:
    """Move the log into the main file, which waits for the disk. Any thread may call this.

    Where that is not safe, the log is only flushed, which shortens SQLite's own next checkpoint.
    """
    if has_wal_reset_bug():
        with suppress(OSError):
            flush(path)
        return
    with closing(sqlite3.connect(path, timeout=0)) as db:
        db.execute("PRAGMA fullfsync = ON")
        db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def unusable(path: Path, problem: str) -> SetupError:
    fix = "It was left as it is. Fix that, restore a backup, or set WORDCHAIN_DB to another file."
    if newest := copies.newest(path):
        fix += f"\nTo restore the newest backup, run: {copies.restore_command(newest)}"
    return SetupError(f"{path} {problem}.\n{fix}")


def _sync(descriptor: int) -> None:
    """On macOS, fsync alone leaves the data in the drive's cache, as SQLite does by default."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Some file systems have no more than fsync to offer.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _connect_when_free(path: Path) -> sqlite3.Connection:
    kept = None
    for waited in range(LOCK_PATIENCE * 10):
        try:
            # SQLite gives its helper files the mode of this one. If this one is read-only, the
            # opening has to fail here, because such helpers would outlast a chmod.
            os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
            version = format_of(path)
            copies.make_private(*files_of(path))
            if 0 < version < len(MIGRATIONS):
                kept = kept or _keep_before_upgrade(path, version)
            # Every game would wait while we waited for another program's lock.
            db = sqlite3.connect(path, timeout=0, isolation_level=None)
            with ExitStack() as on_failure:
                on_failure.callback(db.close)
                _prepare(db, version)
                on_failure.pop_all()
            return db
        except sqlite3.OperationalError as error:
            if not is_locked(error):
                raise
        if not waited:
            log.warning("Another program has locked %s. Waiting for it.", path)
        time.sleep(0.1)
    raise PassingError(f"Another program keeps {path} locked. Close it, then start the bot again.")


def _keep_before_upgrade(path: Path, version: int) -> Path:
    kept = copies.path_for(path, f"-format-{version}.db")
    with copies.workroom(path) as folder:
        write_copy(path, fresh := folder / kept.name)
        fresh.replace(kept)
    log.info(
        "Upgrading the database from format %d. To go back, stop the bot and run this before you "
        "install the earlier release: %s",
        version,
        copies.restore_command(kept),
    )
    return kept


def read_only_uri(path: Path) -> str:
    # With no log beside it nothing is writing, and SQLite must not leave one.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1&mode=ro"
    return f"{path.as_uri()}?{mode}"


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(read_only_uri(path), timeout=0, uri=True))


def partial_of(path: Path) -> Path:
    """Where a file is written until it is whole."""
    return Path(f"{path}.partial")


def write_copy(source: Path, target: Path) -> None:
    """Write a consistent and private copy, even while the bot writes."""
    target.unlink(missing_ok=True)
    target.touch(0o600)
    try:
        with read_only(source) as db:
            db.execute("VACUUM INTO ?", (str(target),))
        with target.open("r+b") as file:
            _sync(file.fileno())
    except BaseException:
        target.unlink()
        raise


def copy(source: Path, target: Path) -> None:
    """The target appears whole or not at all."""
    write_copy(source, partial_of(target))
    partial_of(target).replace(target)


def format_of(path: Path, checked_up_to: float = CHECKED_WHOLE_UP_TO) -> int:
    """Found without writing. A file that the bot cannot use raises an error."""
    with read_only(path) as db:
        owner, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if owner != APPLICATION_ID and (owner or version or tables):
            raise unusable(path, "belongs to another program")
        if version > len(MIGRATIONS):
            raise unusable(path, f"is from a newer release (format {version}): upgrade the bot")
        if path.stat().st_size <= checked_up_to:
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        return int(version)


def _prepare(db: sqlite3.Connection, version: int) -> None:
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA fullfsync = ON;"
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
        "PRAGMA cache_size = -256;"  # in KB: the system's own cache holds the rest
    )
    # One transaction, so a failed upgrade changes nothing. It also proves that we can write.
    db.execute("BEGIN IMMEDIATE")
    for migration in MIGRATIONS[version:]:
        _migrate(db, migration)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    db.execute("COMMIT" if version < len(MIGRATIONS) else "ROLLBACK")


def _migrate(db: sqlite3.Connection, migration: Path) -> None:
    """A migration is SQL, or a Python file with a function `upgrade` that never commits."""
    if migration.suffix == ".py":
        importlib.import_module(f"{__package__}.migrations.{migration.stem}").upgrade(db)
        return
    statement = ""
    for part in migration.read_text("utf-8").split(";"):  # `executescript` would commit.
        if sqlite3.complete_statement(statement := f"{statement}{part};"):
            db.execute(statement)
            statement = ""
