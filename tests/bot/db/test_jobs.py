"""Long work goes on after whatever stops it, happens once, and takes turns."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from itertools import chain, repeat

import pytest

from bot.channel.wording.words import MASK
from bot.cli.backups import backup
from bot.db import erased
from bot.db.database import MIGRATIONS
from bot.db.jobs import Jobs, Runner
from bot.features.endless.store.karma import Karma
from bot.features.privacy.erasure import Erasure
from bot.features.standings import clearing
from bot.store import open_store
from tests.bot.cli.test_restore_command import FIXTURES, file, put_back, upgraded  # noqa: F401
from tests.bot.club import DAY, private
from tests.bot.features.endless.test_restoring_a_chain import restore
from tests.bot.features.privacy.test_privacy import on_disk


def kinds(club):
    return [kind for (kind,) in club.store.db.execute("SELECT kind FROM jobs")]


def figures(club):
    tables = ("karma", "seasons")
    columns = ("words, mistakes, karma, for_starts, for_ends, endings", "board, period, value")
    return [
        sorted(club.store.db.execute(f"SELECT user_id, {c} FROM {t} JOIN people ON id = person_id"))
        for t, c in zip(tables, columns, strict=True)
    ]


async def say(club, *said):
    for person, word in said:
        await club.wait(6)
        await person.send(club.channel, word)


@pytest.fixture
async def dropping(club, ann, ben, cat, dan, monkeypatch):
    """A run of all four is being dropped, and the job has reached only Ann.

    This gives the figures as they were before that run, and after it.
    """
    monkeypatch.setattr("bot.features.endless.store.karma.PEOPLE_PER_SLICE", 1)
    club.channel = club.guild.create_text_channel("chain")
    await club.env.settle()
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "apple"), (ben, "eagle"), (cat, "edge"), (dan, "east"))
    await club.slash(club.mod, "endless stop")
    await club.slash(club.mod, "endless start")
    before = figures(club)
    await say(club, (ann, "lemon"), (ben, "nest"), (cat, "tiger"), (dan, "rabbit"))
    after = figures(club)
    club.bot.registry.jobs.stop()
    await restore(club, chain="east")
    assert before != figures(club) != after
    return before, after


async def test_karma_is_taken_back_once_after_a_restart(club, dropping):
    for _ in range(2):
        await club.restart()
        assert (figures(club), kinds(club)) == (dropping[0], [])


async def test_a_second_restore_undoes_only_what_was_done(club, dropping):
    await restore(club, chain="rabbit")
    await restore(club, chain="east")
    await club.restart()
    assert figures(club) == dropping[0]
    await restore(club, chain="rabbit")
    await restore(club, chain="east")
    assert figures(club) == dropping[0]


async def test_a_word_meanwhile_counts_in_a_run_that_is_coming_back(club, dropping, cat):
    await club.restart()
    club.bot.registry.jobs.stop()
    await restore(club, chain="rabbit")
    await say(club, (cat, "table"))
    await club.restart()
    tally = club.store.chains.karma.of(club.guild.id, cat.id)
    assert (tally.words, tally.endings) == (2, "re")


async def test_a_reset_or_an_erasure_meanwhile_leaves_nothing_to_take(club, dropping, cat, dan):
    await club.slash(club.mod, "moderate reset", member=cat)
    Erasure(club.store.db, club.store.jobs).forget(dan.id)
    await club.restart()
    kept = [[row for row in rows if row[0] not in (cat.id, dan.id)] for rows in dropping[0]]
    assert figures(club) == kept


async def test_shares_outlast_their_week_until_they_are_taken_back(club, dropping, dan):
    async with club.downtime():
        await club.wait(8 * DAY)
    assert figures(club)[0] == dropping[0][0]


async def test_a_job_waits_for_a_full_disk(club, dropping, monkeypatch):
    move_shares = Karma.move_shares

    def fill_the_disk(karma, job):
        yield next(move_shares(karma, job))
        club.store.db.execute("PRAGMA query_only = ON")
        yield

    monkeypatch.setattr(Karma, "move_shares", lambda *both: next(attempts)(*both))
    attempts = chain([fill_the_disk], repeat(move_shares))
    await club.restart()
    await club.wait(30)
    assert "move-karma" in kinds(club)
    club.store.db.execute("PRAGMA query_only = OFF")
    await club.wait(60)
    assert figures(club) == dropping[0]


async def test_a_backups_job_is_not_repeated(club, dropping, file):  # noqa: F811
    backup(club.path, file, force=True)
    await club.restart()
    await restore(club, chain="rabbit")
    later = figures(club)
    await put_back(club, file)
    assert figures(club) == later


async def test_going_back_takes_the_karma_back_first(club, upgraded, dropping):  # noqa: F811
    await put_back(club, upgraded)
    # That format's shares have no endings.
    assert [row[:-1] for row in figures(club)[0]] == [row[:-1] for row in dropping[0][0]]


@pytest.fixture
async def endings(club):
    """This gives a function that counts the masks in three endings' chains, the oldest first."""
    ids = []
    for _ in range(3):
        await club.start()
        await club.play("gate earth ox")
        ids.append(club.ending.id)
    await club.wait(61)
    return lambda: [p.embeds[0].description.count(MASK) for p in club.posts() if p.id in ids]


async def test_masking_goes_on_where_a_restart_stopped_it(club, endings):
    await club.slash(club.mod, "words block", word="gate")
    assert endings() == [0, 0, 1]
    await club.restart()
    assert endings() == [0, 1, 1]
    await club.wait(5)
    assert (endings(), kinds(club)) == ([1, 1, 1], [])


async def test_a_second_block_does_not_wait_for_the_first(club, endings, monkeypatch):
    monkeypatch.setattr("bot.features.games.masking.ROWS_PER_SLICE", 1)
    monkeypatch.setattr("bot.channel.store.tables.STEPS_PER_SLICE", 1)
    await club.slash(club.mod, "words block", word="gate")
    await club.slash(club.mod, "words block", word="earth")
    await club.wait(3)
    assert endings()[-1] == 2
    await club.wait(10)
    assert endings() == [2, 2, 2]


async def test_masking_goes_on_after_a_backup_is_restored(club, endings, file):  # noqa: F811
    backup(club.path, file, force=True)
    club.bot.registry.jobs.stop()
    await club.slash(club.mod, "words block", word="gate")
    await put_back(club, file)
    await club.wait(5)
    assert endings() == [1, 1, 1]


async def test_a_block_that_cannot_be_stored_masks_nothing(club, endings):
    with club.database_locked():
        assert "Blocked" not in private(await club.slash(club.mod, "words block", word="gate"))
    await club.wait(10)
    assert (endings(), kinds(club)) == ([0, 0, 0], [])


async def test_an_erasure_goes_on_after_a_restart_and_its_job_names_nobody(club, endings, ann):
    club.bot.registry.jobs.stop()
    Erasure(club.store.db, club.store.jobs).begin_forgetting(ann.id)
    assert str(ann.id) not in str(club.store.db.execute("SELECT * FROM jobs").fetchall())
    await club.restart()
    await club.wait(1)
    assert not on_disk(club.path, ann.id)
    assert erased.fingerprint(ann.id) in erased.since(club.path, 0)


async def test_a_servers_jobs_are_erased_with_it(club):
    club.store.jobs.add("of a later release", 555)
    Erasure(club.store.db, club.store.jobs).note_departure(555, 0)
    await club.wait(3700)
    assert kinds(club) == []


async def test_a_long_job_takes_turns_with_another_servers(tmp_path):
    slices = []

    def work(job):
        for _ in range(job.details["length"]):
            slices.append(job.guild_id)
            yield

    with open_store(tmp_path / "games.db") as store:
        runner = Runner(jobs := Jobs(store.db), store.path, asyncio.sleep, asyncio.create_task)
        runner.handle("work", lambda job: runner.write(work(job), job))
        for guild_id, length in [(1, 4), (1, 3), (2, 2)]:
            jobs.add("work", guild_id, length=length)
        assert await runner.wait("work", 1, 60)
    assert slices == [1, 2, 1, 2, 1, 1, 1, 1, 1]


def test_the_upgrade_keeps_the_work_that_was_under_way(tmp_path):
    path = shutil.copy(FIXTURES / "format-11.sqlite", tmp_path / "games.db")
    with closing(sqlite3.connect(path)) as db:
        db.executescript("".join(each.read_text("utf-8") for each in MIGRATIONS[11:14]))
        db.executescript(
            "PRAGMA user_version = 14; INSERT INTO clearings VALUES (5);"
            "REPLACE INTO rewrites VALUES (1); INSERT INTO roles (guild_id, is_new) VALUES (6, 1)"
        )
    with open_store(path) as store:
        assert store.jobs.pending(clearing.CLEAR, 5) and store.jobs.pending("rewrite-people")
        assert [job.details for job in store.jobs.pending("roles", 6)] == [{"gives_reliable": 1}]
