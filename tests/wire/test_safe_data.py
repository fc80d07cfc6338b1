"""An ordinary slip of the host's loses nothing."""

import re
import sqlite3
import time
from contextlib import closing

import pytest

from tests.wire.host import until
from tests.wire.payloads import BOT
from tests.wire.watch import ANN, BEN, HERE, hears, says

pytestmark = pytest.mark.slow


@pytest.fixture
async def played(discord, host, game):
    await discord.say(HERE, ANN, "gate")
    await hears(discord, "**gate** (1)")
    await until(lambda: "today's backup" in host.log)
    await host.kill()


async def goes_on(discord, host):
    await host.start()
    await discord.say(HERE, BEN, "earth")
    await hears(discord, "**earth** (2)")


def named_command(text):
    return re.findall(r"wordchain (restore) (\S+)", text)[-1]


async def test_another_application_is_refused_until_it_is_adopted(discord, host, played, wordchain):
    discord.application_id, discord.flags = BOT + 1, 0
    status, said = await wordchain("run")
    assert (status, "`wordchain adopt`" in said, len(discord.gateway.identifies)) == (2, True, 1)
    assert discord.flags == 0
    status, said = await wordchain("doctor")
    assert (status, "FAIL   token" in said) == (1, True)
    assert (await wordchain("adopt"))[0] == 0
    await goes_on(discord, host)
    await host.kill()
    discord.application_id = BOT
    assert (await wordchain("run"))[0] == 2


@pytest.mark.parametrize("how", ["deleted", "emptied"])
async def test_a_lost_database_is_refused_and_the_named_command_restores_it(
    discord, host, played, wordchain, how
):
    await wordchain("backup", "--force", next(host.folder.glob("backups/*.db")))
    host.database.unlink() if how == "deleted" else host.database.write_bytes(b"")
    assert "FAIL   database" in (await wordchain("doctor"))[1]
    status, said = await wordchain("run")
    assert status == 2
    assert named_command((await wordchain("restore"))[1]) == named_command(said)
    assert (await wordchain(*named_command(said)))[0] == 0
    await goes_on(discord, host)


async def test_after_a_kill_the_command_in_the_log_goes_back(discord, host, wordchain):
    host.use_fixture("format-11.sqlite")
    await host.start()
    await discord.slash(HERE, ANN, "startgame", players=2)
    await discord.slash(HERE, ANN, "words block", word="gate")
    await host.kill()
    status, said = await wordchain(*named_command(host.log))
    assert (status, "Games that are lost" in said) == (0, True)
    assert not list(host.folder.glob("games.db-*"))
    with closing(sqlite3.connect(host.database)) as db:
        assert db.execute("PRAGMA user_version").fetchall() == [(11,)]
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("SELECT blocked FROM house_words WHERE word = 'gate'").fetchall() == [
            (1,)
        ]
    await host.start()
    await hears(discord, "had to restore a backup")


async def test_only_its_owner_can_read_the_data(discord, host, played):
    def readable_by_others():
        files = [*host.folder.glob("games.db*"), *host.folder.glob("backups/*")]
        return {file.name for file in files if file.stat().st_mode & 0o077 and file.stat().st_size}

    assert readable_by_others() <= {"games.db.health"}
    for file in host.folder.rglob("games.db*"):
        file.chmod(0o644)
    await goes_on(discord, host)
    assert readable_by_others() == {"games.db.health"}


async def test_a_second_copy_with_the_same_token_is_named(discord, host, wordchain):
    await host.start()
    assert await says(wordchain, "is well") == 0
    discord.answered_elsewhere = True
    await discord.slash(HERE, ANN, "status")
    assert await says(wordchain, "a second copy") == 1
    assert "a second copy" in host.log and discord.late_answers == []


async def test_the_bots_own_retry_is_no_second_copy(discord, host, wordchain):
    await host.start()
    discord.answered_elsewhere, discord.answer_faults = True, [502]
    await discord.slash(HERE, ANN, "status")
    assert await says(wordchain, "is well") == 0
    assert "second copy" not in host.log


async def test_a_backup_that_fails_is_not_well(host, wordchain):
    (host.folder / "backups").write_text("in the way")
    await host.start()
    assert await says(wordchain, "backup could not be made") == 1


async def test_after_the_computer_has_slept_the_puzzle_is_todays(discord, host):
    async def day():
        shown = await discord.slash(HERE, ANN, "daily")
        return int(shown["components"][0]["components"][0]["custom_id"].split(":")[-1])

    discord.skew = 86400 * 1.5 - time.time() % 86400  # It is noon, so no real midnight comes.
    await host.start()
    before = await day()
    discord.skew += 86400
    assert await day() == before + 1
