"""Whatever players are owed reaches them once, through kills, refusals and a locked disk."""

import asyncio
import json
import random
import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.store import open_store
from bot.times import time_of
from referee.play.events import Slipped
from tests.paths import FIXTURES
from tests.wire.host import until
from tests.wire.watch import ANN, BEN, HERE, PEOPLE, hears, times_said


@contextmanager
def locked(host):
    with closing(sqlite3.connect(host.database, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.slow
async def test_knockout_verdicts_are_told_once_through_kills(discord, host):
    rng, people = random.Random(0), range(101, 109)
    discord.honour_nonces = False

    def told():
        return sum(times_said(discord, "at **word", channel) for channel in discord.channels)

    async def everyone_slips():
        for channel in discord.channels:
            for person in people:
                await discord.say(channel, person, "ox")

    await host.start()
    for channel in discord.channels:
        await discord.start_game(channel, people, lives=5)
    for _ in range(6):
        enough = told() + 3
        async with asyncio.timeout(30):
            while told() < enough:
                await everyone_slips()
                await discord.slash(HERE, ANN, "status")
        await everyone_slips()
        await asyncio.sleep(rng.random() / 100)  # The kill comes at a random moment among these.
        await host.kill()
        await host.start()
    for channel in discord.channels:
        await discord.slash(channel, ANN, "stopgame")
        await hears(discord, "stopped", channel)
    await host.kill()
    with open_store(host.database) as store:
        records = [store.games.load(*row) for row in store.db.execute("SELECT id FROM games")]
    slips = [(r, move) for r in records for move in r.play.moves if isinstance(move, Slipped)]
    assert len(slips) >= 18
    for record, slip in slips:
        assert times_said(discord, f"at **word {slip.position}**", record.channel_id) == 1


@pytest.mark.parametrize("arrives", [False, True])
async def test_a_kill_while_the_recap_is_on_its_way(discord, host, game, arrives):
    async def kill_at_the_recap(body):
        if "Words:" in body["content"]:
            discord.before_post, discord.honour_nonces = None, False
            await host.kill()
            discord.faults.extend([] if arrives else [503])

    discord.before_post = kill_at_the_recap
    for person, word in zip(PEOPLE * 2, ["gate", "earth", "hat", "ox"], strict=True):
        await discord.say(HERE, person, word)
    await until(lambda: not discord.gateway.ready)
    await host.start()
    with closing(sqlite3.connect(host.database)) as db:
        await until(lambda: not db.execute("SELECT * FROM games WHERE is_open").fetchall())
    assert (times_said(discord, "is out"), times_said(discord, "Words:")) == (1, 1)


@pytest.mark.parametrize("refusal", [(403, 40333), (403, 0), (404, 0), (429, 0)])
async def test_cloudflare_does_not_end_a_game(discord, host, game, refusal):
    discord.faults.append(refusal)
    await discord.say(HERE, ANN, "gate")
    await hears(discord, "**gate** (1)")
    await discord.say(HERE, BEN, "ox")
    await hears(discord, "is out at **word 2**")


async def test_a_wrong_letter_costs_nothing_while_discord_py_retries_the_prompt(
    discord, host, game
):
    discord.faults.append((502, 0))
    await discord.say(HERE, ANN, "gate")
    await until(lambda: not discord.faults)
    has_spoken = asyncio.Event()
    discord.before_post = lambda body: has_spoken.wait()  # The retry must not overtake the word.
    await discord.slash(HERE, ANN, "help")  # By its answer, the bot has had the 502.
    await discord.say(HERE, BEN, "zebra")
    has_spoken.set()
    await hears(discord, "“zebra” came before")


async def test_a_locked_database_delays_words_and_nothing_else(discord, host, game):
    with locked(host):
        for person, word in zip(PEOPLE * 2, ["gate", "earth", "hat", "zebra"], strict=True):
            await discord.say(HERE, person, word)
        assert (await discord.slash(HERE, ANN, "help"))["embeds"]
        assert "locked" in (await discord.slash(HERE + 1, ANN, "startgame", players=2))["content"]
        await hears(discord, "It goes on as soon as I can")
        assert times_said(discord, "gate") == 0
    await hears(discord, "**gate** (1) → **earth** (2) → **hat** (3)\nDid not count: “zebra”")
    assert times_said(discord, "is out") == 0


async def test_a_lock_at_the_start_is_waited_out(discord, host, game):
    await host.kill()
    with locked(host):
        host.launch()
        await until(lambda: "Waiting for it" in host.log)
    await discord.say(HERE, ANN, "gate")
    await hears(discord, "**gate** (1)")


@pytest.mark.parametrize("step", [signal.SIGUSR1, signal.SIGUSR2])
async def test_a_step_of_the_system_clock_changes_nothing(discord, host, step):
    await host.start()
    await discord.start_game(HERE, [ANN], timer=10)
    await hears(discord, "10 s")
    host.process.send_signal(step)
    await discord.say(HERE, ANN, "gate")
    await hears(discord, "**gate** (1)")
    prompt = discord.history[HERE][-1]
    ends = int(prompt["content"].split("<t:")[1].split(":")[0])
    assert ends == pytest.approx(time_of(int(prompt["id"])) + 10, abs=3)
    await hears(discord, "time ran out")
    assert (int(discord.history[HERE][-1]["id"]) >> 22) - (int(prompt["id"]) >> 22) >= 10_000


async def test_a_pause_of_the_process_puts_nobody_out(discord, host):
    await host.start()
    for channel in (HERE, HERE + 1):
        await discord.start_game(channel, PEOPLE, timer=10)
        await hears(discord, "10 s", channel)
    await discord.slash(HERE, ANN, "status")
    host.freeze()
    await discord.say(HERE, ANN, "gate")
    await asyncio.sleep(14)  # Both turns have to run out.
    host.thaw()
    await hears(discord, "**gate** (1)")
    await hears(discord, "I was away", HERE + 1)
    assert times_said(discord, "is out") == times_said(discord, "is out", HERE + 1) == 0


@pytest.mark.parametrize("discord", [[6]], indirect=True)
async def test_games_that_were_open_in_format_2_go_on(discord, host):
    """Format 2's release wrote this file and these channels. It was killed as two sends failed."""
    shutil.copy(FIXTURES / "format-2-open.sqlite", host.database)
    messages = json.loads((FIXTURES / "format-2-open.json").read_bytes())
    for message in messages:
        discord.history[int(message["channel_id"])].append(message)
    discord.skew = max(time_of(int(m["id"])) for m in messages) + 60 - time_of(discord.snowflake())
    discord._last_id = 0
    lobby, told, vote, untold, ended, timed = discord.channels
    await host.start()

    await discord.click(discord.history[lobby][0], 103, "Join")
    await hears(discord, "<@101> → <@102> → <@103>", lobby)
    await discord.click(discord.history[vote][-1], ANN, "Allow it")
    await hears(discord, "**ezzq** (2)", vote)
    await hears(discord, "is out at **word 2**", ended)
    for channel in (told, untold, timed):
        await discord.say(channel, ANN, "earth")
        await hears(discord, "**earth**", channel)
        assert times_said(discord, "loses a life", channel) == 1
    assert [times_said(discord, "Game on", channel) for channel in discord.channels] == [1] * 6
    assert [times_said(discord, "**gate** (1)", c) for c in discord.channels] == [0, 1, 1, 1, 1, 1]
