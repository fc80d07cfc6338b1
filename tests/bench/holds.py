"""How long one server's heaviest commands make a word in another server wait."""

import asyncio
import gc
import random
import sqlite3
import time
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from statistics import median

import psutil

from bot.db.database import transaction
from bot.features.endless.engine.past_runs import Fate
from bot.store import open_store
from referee.daily.puzzle import PUZZLE_LANGUAGES
from referee.endless.runs import SavedRun
from referee.endless.word_files.reading import MOST_BYTES
from referee.endless.word_files.rows import MOST_WORDS
from referee.word_lists import word_list
from referee.words.entries import MOST_WORDS_IN_A_NAME
from referee.words.own_themes import MAX_ENTRIES
from tests.bench.rig import MB, PEOPLE, rig
from tests.bot.club import endless_words
from tests.wire.host import until
from tests.wire.payloads import user
from tests.wire.seed import seed_chain, seed_game

MEMBER = 1001
FEWEST_WORDS = 300


async def holds(scale=1):
    """The longest wait of a word in one server, while another with 100,000 members is busy"""
    members, long_game = int(100_000 * scale), int(7_500 * scale) * 2
    async with rig(8, shards=2) as side:  # Each shard has one server.
        quiet = side.discord.channels[1]
        busy = BusyServer(side.discord, side.discord.channels[::2])
        with open_store(side.host.database) as store, transaction(store.db):
            busy.seed(store, members, long_game)
        await side.host.start()
        await until(lambda: all(shard.ready for shard in side.discord.shards))
        await side.open_games([quiet])
        side.skip(quiet, 20_000)  # Some of the first words read as laughter.
        for word in ("aqua", "area"):  # The channel shows none of the seeded words.
            await side.word(busy.game, word)
        await asyncio.sleep(6)
        for name, command in busy.commands(scale).items():
            gc.collect()
            gc.disable()  # Walking the stand-in's messages would stop it, and count as a wait.
            try:
                await measure(side, quiet, name, command)
            finally:
                gc.enable()


async def measure(side, channel, name, command):
    start, waits, running = time.perf_counter(), [], asyncio.create_task(command())
    process, peaks = psutil.Process(side.host.process.pid), [0, 0]
    while not running.done() or has_jobs(side) or len(waits) < FEWEST_WORDS:
        waits += [await side.word(channel) * 1000 for _ in range(20)]
        with suppress(psutil.NoSuchProcess):
            peaks[0] = max(peaks[0], process.memory_info().rss)
            peaks[1] = max([peaks[1], *(each.memory_info().rss for each in process.children())])
    await running
    memory = f"; at most {peaks[0] / MB:.0f} MB, and {peaks[1] / MB:.0f} MB in a child"
    print(
        f"  {name}: the slowest of {len(waits):,} words in {time.perf_counter() - start:.1f} s "
        f"took {max(waits):.0f} ms, and the median {median(waits):.1f} ms"
        f"{memory if 'import' in name else ''}",
        flush=True,
    )


def has_jobs(side):
    with closing(sqlite3.connect(side.host.database)) as db:
        return db.execute("SELECT 1 FROM jobs").fetchall()


class BusyServer:
    def __init__(self, discord, channels):
        self.discord = discord
        self.lounge, self.chain, self.game, self.used_up = channels
        self.words = [word for word in word_list().starting("s") if word != "stones"]

    def seed(self, store, members, long_game):
        rng, new_id = random.Random(0), self.discord.snowflake
        guild_id = self.discord.shard_of(self.lounge).guild_id
        people = [MEMBER, *(rng.randrange(2**59, 2**60) for _ in range(members - 1))]
        for pair in zip(people[::2], people[1::2], strict=True):
            words = ["gate", "earth", "hat", "top", "ox"]
            seed_game(store, new_id, self.lounge, pair, words, guild_id)
        store.db.execute("UPDATE games SET ending_id = id")  # Only these are searched for a word.
        words = islice(endless_words(), members)
        chain = seed_chain(store, new_id, self.chain, people, words, guild_id)
        for number in range(1, members // 5):  # A week in which the chain broke every half minute.
            run = SavedRun(-number, length=number % 50 + 1, last="apple")
            store.chains.runs.file(chain.id, run, Fate.BROKEN, time.time())
        seed_game(store, new_id, self.game, PEOPLE, islice(endless_words(), long_game), guild_id)

    def commands(self, scale):
        """Each leaves the server as the next one needs it."""
        in_lounge = partial(self.discord.slash, self.lounge, MEMBER)
        in_chain = partial(self.discord.slash, self.chain, MEMBER)
        upload = partial(self.deferred, self.chain, "endless import")
        size, most = int(MOST_BYTES * scale), int(MOST_WORDS * scale)
        used = "\n".join(islice(endless_words(), most)).encode()
        theme = partial(self.deferred, self.lounge, "words theme", name="names")
        words = islice(endless_words(), max(int(MAX_ENTRIES * scale), 2))
        names = [" ".join([word.title()] * MOST_WORDS_IN_A_NAME) for word in words]
        return {
            "no command": lambda: asyncio.sleep(0),
            "ending a game of 15,000 words": partial(self.end_the_game, "zebra"),
            "pardoning its last word": self.pardon,
            "ending it again": partial(self.end_the_game, "tower"),
            "blocking one of its words": partial(in_lounge, "words block", word="area"),
            **{
                f"/leaderboard {by}": partial(in_lounge, "leaderboard", by=by)
                for by in ("rating", "chains", "karma")
            },
            "/daily, choosing a puzzle in each language": self.first_dailies,
            "a new player's first word in the chain": partial(self.react, self.chain, "apple"),
            "/moderate reset": self.reset,
            "/forgetme": partial(self.confirm, self.lounge, "forgetme", "Forget me"),
            "/endless stop": partial(in_chain, "endless stop"),
            "/endless start": partial(in_chain, "endless start"),
            "/endless restore": partial(in_chain, "endless restore"),
            "/endless import, 16 MB of blank lines": partial(upload, file=b"\n" * size),
            "/endless import, 16 MB of short lines": partial(upload, file=b"ab\n" * (size // 3)),
            "/endless import, 200,000 words": partial(upload, file=used),
            "/endless export": partial(self.deferred, self.chain, "endless export"),
            "/endless restore, dropping those": partial(
                self.confirm, self.chain, "endless restore", "Replace it"
            ),
            "/endless restore, dropping 100,000 people's words": partial(
                in_chain, "endless restore"
            ),
            "/endless import, all words in S but one": partial(
                self.deferred,
                self.used_up,
                "endless import",
                file="\n".join(["word", *self.words, "yes"]).encode(),
            ),
            "the word that uses up S": partial(self.react, self.used_up, "stones"),
            "/words theme, 16 MB of short lines": partial(theme, file=b"ab\n" * (size // 3)),
            "/words theme, 5,000 long names": partial(theme, file="\n".join(names[1:]).encode()),
            "starting a chain on that theme": partial(in_lounge, "endless start", theme="names"),
            "/words theme, adding to it meanwhile": partial(theme, words=names[0]),
            "a word on it": partial(self.react, self.lounge, names[0]),
            "Clear standings": partial(
                self.confirm, self.lounge, "settings", "Clear standings", "Clear all standings"
            ),
        }

    async def confirm(self, channel, command, *labels):
        question = await self.discord.slash(channel, MEMBER, command)
        for label in labels:
            await self.discord.click(question, MEMBER, label)

    async def deferred(self, channel, command, **options):
        self.discord.followed_up.clear()
        await self.discord.slash(channel, MEMBER, command, **options)
        await self.discord.followed_up.wait()

    async def first_dailies(self):
        for code in PUZZLE_LANGUAGES:
            await self.discord.slash(self.lounge, MEMBER, "daily", language=code)

    async def react(self, channel, word):
        await self.discord.say(channel, PEOPLE[0], word)
        await until(lambda: word in self.discord.reacted.values())

    async def reset(self):
        """The stand-in has no shorthand for an option that names a person."""
        option = {"name": "member", "type": 6, "value": str(MEMBER)}
        data = {
            "id": "1",
            "name": "moderate",
            "type": 1,
            "options": [{"name": "reset", "type": 1, "options": [option]}],
            "resolved": {"users": {str(MEMBER): user(MEMBER)}},
        }
        await self.discord._interact(self.lounge, MEMBER, {"type": 2, "data": data})

    async def end_the_game(self, word):
        await self.discord.say(self.game, PEOPLE[0], word)
        await until(lambda: "📊" in "".join(self.discord.said(self.game)[-1:]))

    async def pardon(self):
        await self.discord.click(self.discord.history[self.game][-2], PEOPLE[1], "That was chat")
        await until(lambda: "🕊️" in "".join(self.discord.said(self.game)[-1:]))
