"""A real process, through all that goes wrong for a host."""

import asyncio
import gc
import shutil
import sqlite3
import ssl
import subprocess
import sys
import sysconfig
import tomllib
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.cli import advice, config, main
from referee import word_lists
from tests.paths import FIXTURES, ROOT
from tests.wire.host import environment, until
from tests.wire.payloads import GUILD, TOKEN, WELCOME, channel, member
from tests.wire.watch import ANN, BEN, HERE, PEOPLE, hears, says, stored_words, times_said

FORMAT_2 = FIXTURES / "format-2.sqlite"


async def test_a_503_at_the_start_is_waited_out(discord, host):
    discord.refusals["GET", "/users/@me"] = (503, 0)
    host.launch()
    await until(lambda: discord.requests["GET"] >= 2)
    discord.refusals.clear()
    await until(lambda: discord.gateway.ready)
    assert host.log.count("Discord is having trouble") == 1


async def test_a_failed_sync_is_named_and_the_bot_plays(discord, host):
    discord.refusals["PUT", "/commands"] = (400, 50035)
    await host.start()
    await discord.start_game(HERE, PEOPLE)
    await hears(discord, "any word")
    await until(lambda: "Could not update the commands" in host.log and "50035" in host.log)
    assert "internet" not in host.log


async def test_a_revoked_token_stops_the_bot_and_loses_nothing(discord, host, game):
    discord.token = "another"
    await discord.say(HERE, ANN, "ox")
    assert await host.exit_status() == 2
    assert "Reset Token" in host.log
    assert discord.requests[401] == 2
    host.settings["DISCORD_TOKEN"] = "another"
    await host.start()
    await hears(discord, "is out at")


async def test_the_last_logins_of_the_day_are_not_used(discord, host, wordchain):
    discord.logins |= {"remaining": 40, "reset_after": 3_600_000}
    host.launch()
    await until(lambda: "waits 3600 s" in host.log)
    await says(wordchain, "not connected")  # The bot reports this after it has been asked.
    assert discord.gateway.identifies == []


async def test_it_switches_on_message_content(discord, host):
    discord.flags = 0
    await host.start()
    assert discord.flags == 1 << 19
    assert "Switched on" in host.log


async def test_without_message_content_people_are_told_to_use_play(discord, host):
    discord.flags, discord.refusals["PATCH", "/@me"] = 0, (400, 50035)
    await host.start()
    await discord.start_game(HERE, PEOPLE)
    await hears(discord, "I cannot read messages here: play with")
    await discord.say(HERE, ANN, "")
    await hears(discord, "💡 I cannot read messages")
    await discord.slash(HERE, ANN, "play", word="gate")
    await hears(discord, "**gate** (1)")


async def test_a_played_word_keeps_its_place_before_a_typed_one(discord, host):
    await host.start()
    await discord.slash(HERE, ANN, "endless start")
    await hears(discord, "Start with any word")
    host.freeze()  # so that it finds both in one read
    played = asyncio.create_task(discord.slash(HERE, ANN, "play", word="gate"))
    await until(lambda: discord._interactions)
    await discord.say(HERE, BEN, "earth")
    host.thaw()
    await played
    await hears(discord, "**gate** (1)")
    await until(lambda: list(discord.reacted.values()) == ["earth"])


async def test_a_new_server_is_greeted_once(discord, host):
    await host.start()
    await hears(discord, "/startgame", WELCOME)
    await discord.slash(HERE, ANN, "help")
    await host.kill()
    await host.start()
    await discord.start_game(HERE, PEOPLE)
    assert times_said(discord, "/startgame", WELCOME) == 1


async def test_an_upgrade_is_backed_up_and_greets_no_old_server(discord, host):
    host.use_fixture(FORMAT_2.name)
    await host.start()
    await until(lambda: "no longer in server" in host.log)
    await discord.slash(HERE, ANN, "help")
    await host.kill()
    await host.start()
    await discord.start_game(HERE, PEOPLE)
    assert discord.said(WELCOME) == []
    (copy,) = host.folder.glob("backups/*-format-2.db")
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ({"guild_id": "5"}, "commands only"),
        (
            {"channel": channel(5, GUILD, HERE) | {"type": 12}, "app_permissions": "1024"},
            "private thread",
        ),
        ({"member": member(ANN) | {"permissions": "1024"}}, "may not send messages"),
    ],
)
async def test_a_game_that_could_not_be_played_is_not_opened(discord, host, overrides, cause):
    await host.start()
    discord.overrides = overrides
    assert cause in (await discord.slash(HERE, ANN, "startgame", players=2))["content"]
    await host.kill()
    assert stored_words(host) == {}


async def test_doctor_before_the_first_run_advises_and_changes_nothing(discord, host, wordchain):
    discord.flags, discord.gateway.channels = 0, []
    status, said = await wordchain("doctor")
    advised = [line.split()[1] for line in said.splitlines() if line.startswith("advice")]
    assert (status, advised) == (
        0,
        ["terms:", "terms:", "database:", "health:", "intent:", "commands:", "servers:"],
    )
    assert (set(discord.requests), list(host.folder.glob("games*"))) == ({"GET"}, [])


async def test_doctor_beside_a_running_bot(discord, host, game, wordchain):
    host.settings |= {
        "WORDCHAIN_PRIVACY_URL": "https://example.org",
        "WORDCHAIN_CONTACT": "a@b.org",
    }
    await until(lambda: "The commands are registered" in host.log)
    status, said = await wordchain("doctor")
    assert (status, {line.split()[0] for line in said.splitlines()}) == (0, {"ok"}), said
    discord.permissions = str(int(discord.permissions) - (1 << 14))
    assert "In Our club the bot lacks Embed Links." in (await wordchain("doctor"))[1]
    assert len(discord.gateway.identifies) == 1


async def test_doctor_names_every_failure_at_once(host, wordchain):
    host.database.write_text("not a database " * 20)
    host.settings |= {"DISCORD_TOKEN": TOKEN + "x", "WORDCHAIN_REQUESTS_PER_SECOND": "many"}
    status, said = await wordchain("doctor")
    failed = [line.split()[1] for line in said.splitlines() if line.startswith("FAIL")]
    assert (status, failed) == (1, ["settings:", "database:", "token:"])


async def test_a_backup_of_a_running_game_is_restored_and_goes_on(discord, host, game, wordchain):
    file = host.folder / "my backup.db"
    await discord.say(HERE, ANN, "gate")
    await hears(discord, "(1)")
    assert (await wordchain("backup", file))[0] == 0
    for command, target, cause in (
        ("backup", file, "already exists"),
        ("backup", host.database, "own file"),
        ("restore", file, "Stop that one first"),
    ):
        status, said = await wordchain(command, target)
        assert (status, cause in said) == (2, True)
    await host.kill()
    assert "Games that will go on: 1" in (await wordchain("restore", file))[1]
    assert list(host.folder.glob("backups/games.db-*-replaced-*.db"))
    await host.start()
    await discord.say(HERE, BEN, "earth")
    await hears(discord, "**earth** (2)")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("", "empty"),
        ("text", "not a database"),
        ("user_version = 99", "newer"),
        ("application_id = 1", "another"),
    ],
)
async def test_restore_refuses_what_is_not_ours(host, wordchain, change, cause):
    assert (await wordchain("restore", FORMAT_2))[0] == 0
    before, file = host.database.read_bytes(), host.folder / "other"
    file.write_bytes(FORMAT_2.read_bytes() if "=" in change else change.encode() * 100)
    if "=" in change:
        with closing(sqlite3.connect(file)) as db:
            db.execute(f"PRAGMA {change}")
    status, said = await wordchain("restore", file)
    assert (status, cause in said, host.database.read_bytes()) == (2, True, before)


@pytest.mark.parametrize(
    ("target", "database"),
    [
        ("disk/games.db", "link"),
        ("games.db", "link"),  # A disk that is not mounted leaves an empty folder.
        ("disk", "link/bot/games.db"),
        ("link", "link/games.db"),
    ],
)
async def test_a_link_to_a_disk_that_is_gone_is_refused(host, wordchain, target, database):
    (host.folder / "link").symlink_to(target)
    host.settings["WORDCHAIN_DB"] = str(host.folder / database)
    for command, expected in ((["run"], 2), (["restore", FORMAT_2], 2), (["doctor"], 1)):
        status, said = await wordchain(*command)
        assert (status, f"is a link to {target}, which cannot be found" in said) == (expected, True)
    assert {path.name for path in host.folder.iterdir()} == {"link", "log"}


async def test_a_lost_file_behind_a_link_can_be_restored(host, game, wordchain):
    await until(lambda: "today's backup" in host.log)
    await host.kill()
    host.database.unlink()
    (link := host.folder / "link").symlink_to(host.database)
    host.settings["WORDCHAIN_DB"] = str(link)
    assert "but it has backups" in (await wordchain("run"))[1]
    assert (await wordchain("restore", next(host.folder.glob("backups/*.db"))))[0] == 0
    assert link.is_symlink() and link.is_file()


async def test_ctrl_v_in_a_windows_console(host, wordchain):
    host.settings["DISCORD_TOKEN"] = "\x16"
    assert "right click" in (await wordchain("run"))[1]


def test_missing_certificates_are_not_blamed_on_the_network():
    assert "Install Certificates.command" in advice.unreachable(ssl.SSLCertVerificationError())


def test_a_panel_can_start_one_file_with_the_requirements_alone(tmp_path):
    command = [sys.executable, "-S", str(ROOT / "bot/__main__.py"), "--version"]
    assert subprocess.check_output(
        command,
        env=environment(tmp_path, PYTHONPATH=sysconfig.get_path("purelib")),
        text=True,
        cwd=tmp_path,
    ).startswith("wordchain 1.")
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    listed = (ROOT / "requirements.txt").read_text().splitlines()[2:]
    assert listed == [name.partition(">")[0] for name in needed]


def test_doctor_judges_a_word_in_each_language(tmp_path, monkeypatch, capsys):
    def without_turkish(path):
        if path.name == "tr.marisa":
            raise RuntimeError("cannot open it")
        return mapped(path)

    mapped = word_lists._mapped
    monkeypatch.setattr(word_lists, "_mapped", without_turkish)
    monkeypatch.setattr(config, "_setting", lambda name: None)
    monkeypatch.setattr(config, "database_path", lambda: tmp_path / "games.db")
    word_lists.lasting_list.cache_clear()
    assert main(["doctor"]) == 1
    assert "FAIL   words: No word can be judged in tr" in capsys.readouterr().out


def test_on_windows_a_list_is_opened_by_python(monkeypatch, tmp_path):
    (folder := tmp_path / "José").mkdir()
    path = shutil.copy(word_lists.DATA / "en.marisa", folder / "en.marisa")
    monkeypatch.setattr(word_lists, "sys", SimpleNamespace(platform="win32"))
    trie = word_lists._mapped(path)
    gc.collect()
    assert "apple" in trie and word_lists._maps
