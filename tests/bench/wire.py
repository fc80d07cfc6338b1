"""The real process on the stand-in."""

import asyncio
import itertools
import time
from statistics import median

from bot.store import open_store
from tests.bench.rig import PEOPLE, compare, rig
from tests.bot.club import endless_words
from tests.wire.host import until
from tests.wire.seed import seed_game


async def floor():
    """100 games beside a bare discord.py client, in alternation"""
    async with rig(100) as ours, rig(100, "tests.bench.floor") as bare:
        rigs, channels = (ours, bare), ours.discord.channels
        for side in rigs:
            await side.host.start()
        await ours.open_games(channels)
        await asyncio.sleep(3)
        for side in rigs:
            await side.play(channels, 2)

        requests, cpu = ours.discord.requests.total(), [side.cpu() for side in rigs]
        rounds, words = 20, 10
        for _, side in itertools.product(range(rounds), rigs):
            await side.play(channels, words)
        played = rounds * words * len(channels)
        requests = ours.discord.requests.total() - requests
        cpu = [
            (side.cpu() - before) / played * 1000 for side, before in zip(rigs, cpu, strict=True)
        ]

        waits = {side: [] for side in rigs}
        for _, side in itertools.product(range(2000), rigs):
            waits[side].append(await side.word(channels[0]) * 1000)
            await asyncio.sleep(0.002)

        print(f"  requests for a legal word: {requests / played:.3f} over {played:,} words")
        compare("median time from word to answer", *map(median, waits.values()), "ms")
        compare("CPU for a word", *cpu, "ms")
        compare("resident memory", ours.memory(), bare.memory(), "MB")
        for channel in channels:
            await ours.word(channel, "ox")
        await until(
            lambda: all("Words:" in ours.discord.history[c][-1]["content"] for c in channels), 120
        )
        compare("resident memory after 100 recaps", ours.memory(), bare.memory(), "MB")


async def long_game():
    """Word 10,000 of one game beside word 10 of others, in alternation"""
    async with rig(51) as side:
        old, *young = side.discord.channels
        await side.host.start()
        await side.open_games(side.discord.channels)
        await side.play([old], 9_750)
        await side.play(young, 5)
        late, early = [], []
        for _, channel in itertools.product(range(10), young):
            for waits, where in ((late, old), (early, channel)):
                waits.append(await side.word(where) * 1000)
                await asyncio.sleep(0.002)
        compare("word 10,000", median(late), median(early), "ms", "word 10")


async def open_games():
    """Start-up with many open games of 20 words"""
    words, base = list(itertools.islice(endless_words(), 20)), None
    for games in (1, 1_000, 10_000):
        async with rig(games) as side:
            discord, channels = side.discord, side.discord.channels
            with open_store(side.host.database) as store:
                for channel in channels:
                    seed_game(store, discord.snowflake, channel, PEOPLE, words)
            start = time.perf_counter()
            await side.host.start()
            connected = time.perf_counter() - start
            await side.word(channels[-1], "apple")
            answered = time.perf_counter() - start
            base = base or side.memory()
            each = (side.memory() - base) * 1024 / max(games - 1, 1)
            print(
                f"  {games:,} games: connected in {connected:.2f} s, the last game's word answered "
                f"at {answered:.2f} s, {side.memory():.0f} MB, {each:.1f} KB a game"
            )


async def resume():
    """1,000 games that each missed a word, under a limit of 50 requests a second"""
    async with rig(1_000) as side:
        discord, answered = side.discord, []
        with open_store(side.host.database) as store:
            for channel in discord.channels:
                seed_game(store, discord.snowflake, channel, PEOPLE, ["gate"])
                await discord.say(channel, PEOPLE[1], "earth")
        discord.global_limit, discord.on_post = 50, answered.append
        await side.host.start()
        start = time.perf_counter()
        await until(lambda: len(answered) == 1_000, 300)
        print(
            f"  resumed in {time.perf_counter() - start:.0f} s, with {discord.requests[429]} 429s"
        )
