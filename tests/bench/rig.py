"""A bot process on a stand-in of its own, and the means to time it."""

import asyncio
import itertools
import tempfile
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from pathlib import Path

import psutil

from tests.bot.club import endless_words
from tests.wire.host import Host, until
from tests.wire.standin import StandIn

PEOPLE = (101, 102)
MB = 2**20


class Rig:
    def __init__(self, discord, host):
        self.discord, self.host = discord, host
        self._words = defaultdict(lambda: enumerate(endless_words()))
        self._answers = {}
        discord.on_post = self._posted

    def _posted(self, message):
        is_milestone = "has reached" in message["content"]
        if not is_milestone and (answer := self._answers.pop(int(message["channel_id"]), None)):
            answer.set_result(time.perf_counter())

    async def open_games(self, channels, **options):
        """All in one burst."""
        await asyncio.gather(*(self.discord.start_game(c, PEOPLE, **options) for c in channels))
        await until(lambda: all("any word" in self.discord.said(c)[-1] for c in channels))

    def skip(self, channel, count):
        return [word for _, word in itertools.islice(self._words[channel], count)]

    async def word(self, channel, text=None):
        """Seconds from the next word in a channel to its answer."""
        number, word = next(self._words[channel])
        answer = self._answers[channel] = asyncio.get_running_loop().create_future()
        start = time.perf_counter()
        await self.discord.say(channel, PEOPLE[number % 2], text or word)
        return await answer - start

    async def play(self, channels, words):
        async def play_in(channel):
            for _ in range(words):
                await self.word(channel)

        await asyncio.gather(*map(play_in, channels))

    def cpu(self):
        times = psutil.Process(self.host.process.pid).cpu_times()
        return times.user + times.system

    def mapped_lists(self):
        maps = psutil.Process(self.host.process.pid).memory_maps()
        return sum(each.rss for each in maps if each.path.endswith(".marisa")) / MB

    def memory(self):
        return psutil.Process(self.host.process.pid).memory_info().rss / MB


@asynccontextmanager
async def rig(channels, module="bot", shards=1, servers=1):
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(channels, shards, servers=servers) as discord:
            with Host(discord, Path(folder), module) as host:
                yield Rig(discord, host)
                assert "Traceback" not in host.log, host.log


def compare(name, ours, other, unit, other_name="floor"):
    print(f"  {name}: {ours:.3f} {unit}; {other_name} {other:.3f} {unit}; ratio {ours / other:.2f}")
