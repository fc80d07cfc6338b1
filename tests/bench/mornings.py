"""The morning posts of many servers, beside games that are being played."""

import asyncio
import itertools
import time
from statistics import median

from bot.features.help.greeted import Greetings
from bot.store import open_store
from bot.times import HOUR
from tests.bench.rig import PEOPLE, rig
from tests.wire.seed import seed_home

SERVERS, GAMES = 2_000, 100
SECONDS_TO_GET_READY = 30


async def mornings():
    """2,000 servers with the same hour, while games end in verdicts, under a limit of 50"""
    for was_down in (False, True):
        print(f"  {'if the bot was down at the hour' if was_down else 'on the hour'}:")
        await one_morning(was_down)


async def one_morning(was_down):
    async with rig(SERVERS + GAMES, servers=SERVERS) as side:
        discord, morning = side.discord, (time.time() // HOUR + 2) * HOUR
        homes, games = discord.channels[:SERVERS], discord.channels[SERVERS:]
        with open_store(side.host.database) as store:
            store.application.claim(discord.application_id, set())
            for channel in homes:
                seed_home(store, discord.guild_of(channel), channel, morning, range(101, 106))
                Greetings(store.db).done(discord.guild_of(channel))
        discord.skew, discord.global_limit = morning - SECONDS_TO_GET_READY - time.time(), 50
        await side.host.start()
        await side.open_games(games, lives=5)
        if was_down:
            await side.host.kill()
            discord.skew += SECONDS_TO_GET_READY
        await asyncio.sleep(max(morning - discord.skew - time.time(), 0))
        if was_down:
            await side.host.start()
        start, before, waits = time.perf_counter(), discord.requests.total(), []
        # A mistake from before the bot is back would cost nothing.
        await asyncio.sleep(5 if was_down else 0.1)
        for channel in itertools.cycle(games):
            if all(discord.history[home] for home in homes):
                break
            assert time.perf_counter() - start < 300, "the posts did not all come"
            waits.append(await verdict(discord, channel, len(waits) // GAMES))
            await asyncio.sleep(0.3)
        took, requests = time.perf_counter() - start, discord.requests.total() - before
        await asyncio.sleep(2)
        once = sum(len(discord.history[home]) == 1 for home in homes)
        print(
            f"    {once:,} servers got one post each in {took:.0f} s, at {requests / took:.1f} "
            f"requests a second, with {discord.requests[429]} 429s; the slowest of {len(waits)} "
            f"verdicts took {max(waits):.2f} s, and the median {median(waits) * 1000:.0f} ms"
        )


async def verdict(discord, channel, turn):
    """Seconds from a word that is too short to the verdict on it."""
    told, start = asyncio.Event(), time.perf_counter()

    def hear(message):
        if int(message["channel_id"]) == channel and "loses a life" in message["content"]:
            told.set()

    discord.on_post = hear
    await discord.say(channel, PEOPLE[turn % 2], "ox")
    await asyncio.wait_for(told.wait(), 30)
    return time.perf_counter() - start
