"""How a host knows that the real process is well."""

import asyncio
import re
import resource
import signal
import socket
import sqlite3
from contextlib import closing

import aiohttp
import psutil
import pytest

from bot.cli import health
from tests.wire.host import until
from tests.wire.watch import ANN, BEN, HERE, PEOPLE, hears, says


@pytest.mark.slow
async def test_health_follows_the_process_and_asks_discord_nothing(discord, host, wordchain):
    assert await wordchain("health") == (1, "The bot is not running.\n")
    assert list(host.folder.glob("games*")) == [] and discord.requests.total() == 0
    await host.start()
    assert await says(wordchain, "is well") == 0
    host.process.send_signal(signal.SIGSTOP)
    assert await says(wordchain, "frozen") == 1
    status, said = await wordchain("doctor")
    assert (status, "FAIL   health: The bot is frozen" in said) == (1, True)
    host.process.send_signal(signal.SIGCONT)
    assert await says(wordchain, "is well") == 0
    await host.kill()
    assert await wordchain("health") == (1, "The bot is not running.\n")


async def test_health_does_not_repeat_bad_news_that_is_out_of_date(discord, host):
    discord.stalls["GET", "/gateway/bot"] = 1  # So it has reported that it is not connected.
    await host.start()
    await until(lambda: "The commands are" in host.log)
    assert await asyncio.to_thread(health.problems, host.database) == []


async def test_a_bot_that_waits_for_its_database_is_not_called_frozen(host, game, wordchain):
    await host.kill()
    with closing(sqlite3.connect(host.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        host.launch()
        await until(lambda: "Waiting for it" in host.log)
        status, said = await wordchain("health")
    assert (status, "still be starting" in said) == (1, True)


async def test_health_names_a_lost_connection_and_a_lock(discord, host, game, wordchain):
    discord.gateway.resumable.clear()
    await discord.gateway.drop(resumable=True)
    assert await says(wordchain, "not connected") == 1
    discord.gateway.resumable.set()
    with closing(sqlite3.connect(host.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await says(wordchain, "cannot write to its database: database is locked") == 1
    assert await says(wordchain, "is well") == 0


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process")
async def test_health_tells_a_full_disk_from_a_frozen_bot(host, game, wordchain):
    await until(lambda: "backup" in host.log)
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (4096, -1))
    assert await says(wordchain, "cannot write") == 1


async def test_metrics_count_play_on_loopback_and_name_nobody(discord, host):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    host.settings["WORDCHAIN_METRICS_PORT"] = str(port)
    await host.start()
    await discord.start_game(HERE, PEOPLE)
    await hears(discord, "any word")
    discord.faults.append(429)
    for person, word, answer in ((ANN, "gate", "(1)"), (BEN, "zebra", "is out")):
        await discord.say(HERE, person, word)
        await hears(discord, answer)
    await discord.click(discord.history[HERE][-1], ANN, "That was chat")
    await hears(discord, "only chatting")
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as answer:
        text = await answer.text()
    figures = {name: float(n) for name, n in re.findall(r"^wordchain_(\S+) (\S+)$", text, re.M)}
    ones = ["open_games", "words_total", "pardons_total", "rate_limits_total"]
    assert [figures[name] for name in [*ones, 'verdicts_total{fault="wrong_letter"}']] == [1] * 5
    assert 5 < figures["requests_total"] <= figures["gate_wait_seconds_count"]
    assert figures["loop_lag_seconds_count"] > 0 and not re.search(rf"zebra|{HERE}", text)
    assert listening(host) == [("127.0.0.1", port)]


async def test_a_ban_in_mid_game_is_named_and_is_not_health(discord, host, game, wordchain):
    discord.ban = 429
    await discord.say(HERE, ANN, "gate")
    assert await says(wordchain, "not connected") == 1
    assert "Cloudflare has banned" in host.log


async def test_a_metrics_port_that_is_taken_is_named(discord, host, wordchain):
    host.settings["WORDCHAIN_METRICS_PORT"] = str(discord.port)
    for command, expected in (("doctor", 1), ("run", 2)):
        status, said = await wordchain(command)
        assert (status, "another WORDCHAIN_METRICS_PORT" in said) == (expected, True)


def listening(host):
    sockets = psutil.Process(host.process.pid).net_connections()
    return [tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN]


async def test_by_default_nothing_listens_and_a_backup_is_made(host, game, wordchain):
    await until(lambda: "today's backup" in host.log)
    (backup,) = (host.folder / "backups").iterdir()
    assert listening(host) == []
    await host.kill()
    assert (await wordchain("restore", backup))[0] == 0


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("METRICS_PORT", "70000"),
        ("BACKUPS", "-1"),
        ("PRIVACY_URL", "example.org/privacy"),
        ("CONTACT", "x" * 301),
        ("MESSAGE_CONTENT", "perhaps"),
    ],
)
async def test_a_bad_setting_is_named_before_anything_starts(discord, host, wordchain, name, value):
    host.settings[f"WORDCHAIN_{name}"] = value
    status, said = await wordchain("run")
    assert (status, f"WORDCHAIN_{name} in" in said, discord.requests.total()) == (2, True, 0)
    assert (await wordchain("doctor"))[0] == 1


async def test_the_settings_reach_help(discord, host):
    host.settings |= {
        "WORDCHAIN_PRIVACY_URL": " <https://example.org/privacy> ",
        "WORDCHAIN_CONTACT": "team@example.org",
        "WORDCHAIN_BACKUPS": "0",
    }
    await host.start()
    text = (await discord.slash(HERE, ANN, "help"))["embeds"][0]["description"]
    assert "<https://example.org/privacy>" in text and "team@example.org" in text
    assert not (host.folder / "backups").exists()
