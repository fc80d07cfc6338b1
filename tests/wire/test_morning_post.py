"""The morning post arrives once, though the process is killed or an answer is lost."""

import asyncio
import sqlite3
import time
from contextlib import closing

import pytest

from bot.features.home import Homes
from bot.platform.gate import CLOCK_CHECK
from bot.store import open_store
from bot.times import HOUR
from tests.wire.host import until
from tests.wire.payloads import GUILD
from tests.wire.seed import seed_home
from tests.wire.watch import ANN, HERE, PEOPLE, hears, times_said


@pytest.fixture
def due(discord, host):
    """By Discord's clock, the hour has just struck."""
    morning = (time.time() // HOUR + 1) * HOUR
    discord.skew, discord.honour_nonces = morning + 5 - time.time(), False
    with open_store(host.database) as store:
        store.application.claim(discord.application_id, set())
        seed_home(store, GUILD, HERE, morning, PEOPLE)
    return morning


async def is_stored_as_sent(host, morning):
    def is_moved():
        with closing(sqlite3.connect(host.database)) as db:
            return Homes(db).of(GUILD).due_at > morning

    await until(is_moved)


@pytest.mark.parametrize("arrives", [False, True])
async def test_a_kill_while_it_is_on_its_way(discord, host, due, arrives):
    killed = asyncio.Event()

    async def kill(body):
        discord.before_post = None
        discord.faults.extend([] if arrives else [503])
        for _ in range(150):  # It is not on the first page of the history.
            await discord.say(HERE, ANN, "good morning", deliveries=0)
        await host.kill()
        killed.set()

    discord.before_post = kill
    await host.start()
    await asyncio.wait_for(killed.wait(), 30)
    await host.start()
    await is_stored_as_sent(host, due)
    assert times_said(discord, "👑") == 1


@pytest.mark.slow
async def test_an_answer_that_is_lost(discord, host, due):
    discord.faults.append("posted-reset")
    await host.start()
    await hears(discord, "👑")
    await is_stored_as_sent(host, due)
    assert times_said(discord, "👑") == 1


@pytest.mark.slow
async def test_a_computer_that_slept_through_the_hour(discord, host, due):
    discord.skew -= 8 * HOUR
    await host.start()
    await until(lambda: discord.syncs)
    await asyncio.sleep(CLOCK_CHECK + 1)
    assert not discord.said(HERE)
    discord.skew += 9 * HOUR
    await discord.gateway.drop(resumable=False)
    await hears(discord, "🧩")
