"""Every copy that the bot makes has one folder and one lifetime."""

import os
import shlex
import shutil
import sqlite3
import time
from types import SimpleNamespace

import pytest

from bot.cli import daily_backups
from bot.cli.backups import restore
from bot.cli.daily_backups import DailyBackups
from bot.cli.stray_copies import take_in
from bot.db import copies
from bot.store import open_store
from tests.bot.club import DAY
from tests.bot.features.privacy.test_privacy import forget, on_disk
from tests.paths import FIXTURES

FORMAT_11 = FIXTURES / "format-11.sqlite"
NOON = time.time() // DAY * DAY + DAY / 2


def look(path, day, days=3):
    """As the bot does at noon, so many days from today."""
    (backups := DailyBackups(path, days)).look(NOON + day * DAY)
    return backups.problem


def days_kept(path):
    return [round((copy.stat().st_mtime - NOON) / DAY) for copy in copies.copies_of(path)]


def fill_the_disk(monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=2**20))


async def test_the_last_days_are_kept_and_each_opens(club):
    await club.start()
    (mine := club.path.parent / "backups/games.db-2020-01-01-mine.db").parent.mkdir()
    mine.touch()
    for day, word in enumerate(["gate", "earth", "hat", "top"]):
        await club.play(word)
        for _ in range(2):
            assert look(club.path, day) == ""
    assert days_kept(club.path) == [1, 2, 3]
    look(club.path, 3, days=1)
    (latest,) = copies.copies_of(club.path)
    assert sorted(mine.parent.iterdir()) == [mine, latest]
    with open_store(latest) as store:
        assert store.open_records()[0].play.chain.last == "top"


@pytest.mark.parametrize("fault", ["no room", "fills up", "damaged"])
async def test_a_backup_that_fails_is_named_and_costs_no_earlier_one(club, monkeypatch, fault):
    def bad_copy(source, target):
        target.write_bytes(source.read_bytes()[:100] + bytes(9000))
        if fault == "fills up":
            raise sqlite3.OperationalError("database or disk is full")

    look(club.path, 0)
    if fault == "no room":
        fill_the_disk(monkeypatch)
    else:
        monkeypatch.setattr(daily_backups, "write_copy", bad_copy)
    assert "could not be made" in look(club.path, 2)
    assert days_kept(club.path) == [0] and len([*copies.folder_of(club.path).iterdir()]) == 1
    # Only a database that is itself damaged keeps its backups past their days.
    look(club.path, 3)
    assert days_kept(club.path) == ([0] if fault == "damaged" else [])


def test_a_backup_is_kept_though_the_disks_clock_is_days_behind(tmp_path):
    with open_store(path := tmp_path / "games.db"):
        look(path, 9)
    assert days_kept(path) == [9]


def test_the_backups_of_a_database_that_is_gone_stay(tmp_path):
    with open_store(path := tmp_path / "games.db"):
        look(path, 0)
        path.unlink()
        assert look(path, 9)
    assert days_kept(path) == [0]


@pytest.mark.parametrize("how", ["well", "no room", "no daily backups"])
async def test_an_erased_id_is_in_no_copy_after_the_stated_days(club, ann, monkeypatch, how):
    await club.start()
    await club.play("gate earth ox")
    look(club.path, 0)
    async with club.downtime():
        club.close_store()
        restore(club.path, copies.newest(club.path))
    assert "for up to 3 days" in await forget(club, ann)
    assert on_disk(club.path, ann.id)
    if how == "no room":
        fill_the_disk(monkeypatch)
    DailyBackups(club.path, 0 if how == "no daily backups" else 3).look(time.time() + 3 * DAY)
    assert not on_disk(club.path, ann.id)


def test_the_copy_from_before_an_upgrade_has_the_same_days(tmp_path):
    with open_store(path := shutil.copy(FORMAT_11, tmp_path / "games.db")):
        made_at = copies.newest(path).stat().st_mtime
        for days, left in ((2.9, 1), (3, 0)):
            DailyBackups(path, 3).look(made_at + days * DAY)
            assert len(copies.copies_of(path, "-format-11.db")) == left


def test_what_earlier_releases_left_is_taken_in_and_nothing_else(tmp_path):
    ours = [
        "games.db.format-7.bak",
        "games.db.replaced-20261201-101500-000123",
        "games.db.replaced-20261201-101500-000123-wal",
        "games.db.partial",
        "tmpab_12xyz/copy",
        "tmp0restore/old.db",
        "tmp0restore/old.db.lock",
        "backups/games.db.unfinished/tmp12345678/copy",
    ]
    others = ["other.db.format-7.bak", "games.db.bak", "tmpnotours1/a.lock"]
    others += ["tmp_backups/games.db", "tmp_backups/games.db.lock"]
    for number, name in enumerate(ours + others):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(FORMAT_11, tmp_path / name).chmod(0o644)
        os.utime(tmp_path / name, (time.time() - (5 if number == 0 else number / 2) * DAY,) * 2)
    for name in ("tmp0restore", "tmpnotours1"):
        (tmp_path / name).chmod(0o700)
    with open_store(path := tmp_path / "games.db"):
        take_in(path)
    assert [name for name in ours + others if (tmp_path / name).exists()] == others
    assert {copy.stat().st_mode & 0o777 for copy in copies.copies_of(path)} == {0o600}
    copies.delete_expired(path, 3, time.time())
    replaced, log = sorted(copies.copies_of(path))
    assert "-replaced-" in replaced.name and log.name == f"{replaced.name}-wal"


def test_the_newest_backup_is_found_by_its_day_after_the_folder_was_copied(tmp_path):
    with open_store(path := tmp_path / "o'brien(2).db"):
        for day in (2, 1):
            look(path, day)
    os.utime(newest := max(copies.folder_of(path).iterdir()), (0, 0))
    assert shlex.split(copies.restore_command(copies.newest(path)))[-1] == str(newest)


@pytest.mark.parametrize("name", ["fresh.db", "restored.db"])
def test_after_a_restore_todays_backup_is_of_the_restored_file(tmp_path, name):
    with open_store(path := tmp_path / "games.db"):
        DailyBackups(path, 3).look(time.time())
    restore(path, shutil.copy(FORMAT_11, tmp_path / name))
    DailyBackups(path, 3).look(time.time())
    with open_store(copies.newest(path)) as store:
        assert len(store.open_records()) == 1
