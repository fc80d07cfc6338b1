import os
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import Mock

import pytest

from bot.db import database
from bot.errors import SetupError
from bot.store import open_store
from tests.wire.seed import seed_game


def with_a_game(path):
    with open_store(path) as store:
        seed_game(store, iter(range(1, 99)).__next__, 7, [101, 102], ["gate", "earth"])
    return path


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def refused(path, cause):
    before = path.read_bytes()
    with pytest.raises(SetupError, match=cause), open_store(path) as store:
        store.open_records()
    assert path.read_bytes() == before


def test_a_new_file_is_made_in_wal_mode_wherever_it_is_asked_for(tmp_path):
    with open_store(with_a_game(tmp_path / "new folder #1?" / "gämes.db")) as store:
        assert store.db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert [record.play.link for record in store.open_records()] == ["h"]


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: path.write_text("my shopping list\n" * 50), "not a database"),
        (lambda path: overwrite(path, 2 * 4096, b"\xff" * 4096), "damaged"),
        (lambda path: os.truncate(path, 6000), "damaged"),
        (lambda path: run_sql(path, "UPDATE steps SET events = '[[\"?\"'"), "damaged"),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), "another program"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer release"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_and_left_as_it_was(tmp_path, harm, cause):
    path = with_a_game(tmp_path / "games.db")
    harm(path)
    refused(path, cause)


@contextmanager
def without_root():
    is_root = os.geteuid() == 0
    if is_root:
        os.seteuid(65534)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)


def test_a_read_only_file_is_refused(tmp_path, monkeypatch):
    # Without root the checkout may be unreadable, so all that is needed from it is read first.
    with_a_game(tmp_path / "warm-up.db")
    read = {path: path.read_text() for path in database.MIGRATIONS}
    scripts = [Mock(suffix=p.suffix, stem=p.stem, read_text=lambda _, p=p: read[p]) for p in read]
    monkeypatch.setattr(database, "MIGRATIONS", scripts)
    with without_root(), tempfile.TemporaryDirectory() as folder:
        path = with_a_game(Path(folder, "games.db"))
        path.chmod(0o400)
        refused(path, "cannot be written")
        path.chmod(0o600)
        with open_store(path) as store:
            assert len(store.open_records()) == 1


def test_a_folder_is_refused(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(SetupError, match="is a folder"), open_store(tmp_path / "folder"):
        pass


def test_a_second_copy_is_refused_even_by_way_of_a_link(tmp_path):
    (tmp_path / "link.db").symlink_to(tmp_path / "games.db")
    with open_store(tmp_path / "games.db"):
        refused(tmp_path / "link.db", "Another copy")


def test_on_macos_a_flush_reaches_the_drive_itself(tmp_path, monkeypatch):
    asked = []
    with open_store(tmp_path / "games.db") as store, monkeypatch.context() as macos:
        assert store.db.execute("PRAGMA fullfsync").fetchone() == (1,)
        macos.setattr("sys.platform", "darwin")
        macos.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
        macos.setattr("fcntl.fcntl", lambda descriptor, command: asked.append(command))
        database.flush(store.path)
        database.copy(store.path, tmp_path / "copy.db")
    assert asked == [51, 51]


@pytest.mark.parametrize(
    ("version", "is_affected"),
    [
        *((version, True) for version in [(3, 40, 1), (3, 44, 5), (3, 45, 9), (3, 51, 2)]),
        *((version, False) for version in [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 52, 0)]),
    ],
)
def test_only_a_mended_sqlite_checkpoints_on_a_second_connection(
    tmp_path, monkeypatch, version, is_affected
):
    with open_store(tmp_path / "games.db") as store:
        before = store.path.stat().st_size
        monkeypatch.setattr("sqlite3.sqlite_version_info", version)
        database.checkpoint(store.path)
        assert (store.path.stat().st_size == before) == is_affected


def test_too_old_an_sqlite_is_named_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 26, 0))
    with pytest.raises(SetupError, match=r"SQLite 3\.27"), open_store(tmp_path / "games.db"):
        pass
    assert list(tmp_path.iterdir()) == []
