"""The real process on the stand-in."""

import asyncio
import itertools
import time
from statistics import median

from bot.features.help.greeted import Greetings
from bot.store import open_store
from referee.game.game import GamePlay
from referee.languages import LANGUAGES
from referee.options import Options
from referee.words import word_tiers
from referee.words.reading import Kind, read
from tests.bench.rig import PEOPLE, compare, rig
from tests.bot.club import endless_words
from tests.wire.host import until
from tests.wire.seed import seed_chain, seed_game

REQUEST_TAKES = 0.04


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

        waits = await median_waits(rigs, 2000)
        for side in rigs:
            side.discord.stalls["POST", "/messages"] = REQUEST_TAKES
        felt = await median_waits(rigs, 200)
        ours.discord.stalls.clear()

        print(f"  requests for a legal word: {requests / played:.3f} over {played:,} words")
        compare("median time from word to answer, with 40 ms for a request", *felt, "ms")
        compare("the same with no delay", *waits, "ms")
        compare("CPU for a word", *cpu, "ms")
        compare("resident memory", ours.memory(), bare.memory(), "MB")
        for channel in channels:
            await ours.word(channel, "ox")
        await until(
            lambda: all("Words:" in ours.discord.history[c][-1]["content"] for c in channels), 120
        )
        compare("resident memory after 100 recaps", ours.memory(), bare.memory(), "MB")


async def median_waits(rigs, words):
    waits = {side: [] for side in rigs}
    for _, side in itertools.product(range(words), rigs):
        waits[side].append(await side.word(side.discord.channels[0]) * 1000)
        await asyncio.sleep(0.002)
    return [median(each) for each in waits.values()]


async def languages():
    """A game with the dictionary in each language, beside the floor; memory less mapped files"""
    async with rig(len(LANGUAGES)) as ours, rig(len(LANGUAGES), "tests.bench.floor") as bare:
        for side in (ours, bare):
            await side.host.start()
        games = {}
        for channel, code in zip(ours.discord.channels, LANGUAGES, strict=True):
            options = {"language": code, "dictionary": True}
            await ours.discord.start_game(channel, PEOPLE, **options)
            games[channel] = fair_words(code, 40)
        await asyncio.sleep(3)
        before = ours.discord.requests.total()
        for number, (channel, words) in itertools.product(range(40), games.items()):
            for side in (ours, bare):
                await side.word(channel, words[number])
            assert f"({number + 1})" in ours.discord.said(channel)[-1]
        requests = ours.discord.requests.total() - before
        print(f"  requests for a word: {requests / 40 / len(games):.3f}")
        compare("resident memory", ours.memory(), bare.memory(), "MB")
        compare("less the word lists", ours.memory() - ours.mapped_lists(), bare.memory(), "MB")


def fair_words(code, count):
    game = GamePlay(Options(1, dictionary=True, language=code))
    while game.position <= count:
        events = game.start(1, 1)
        if game.started:
            lists = (*word_tiers.sayable(game.options, "easy"), word_tiers.accepted(game.options))
            words = (word for each in lists for word in game.unused_on(each, game.demand))
            events = game.say(
                game.asked[0], next(w for w in words if read(w, game.language).kind is Kind.WORD)
            )
        for event in events:
            game.apply(event)
    return list(game.chain.positions)


async def long_game():
    """Word 100,000 of one game beside word 10 of others, in alternation"""
    async with rig(51) as side:
        old, *young = side.discord.channels
        with open_store(side.host.database) as store:
            seed_game(store, side.discord.snowflake, old, PEOPLE, side.skip(old, 99_750))
        await side.host.start()
        await side.open_games(young)
        await old_beside_young(side, old, young)


async def long_chain():
    """Word 100,000 of an endless chain beside word 10 of others, and a restart with each"""
    async with rig(51) as side, rig(51) as short:
        old, *young = side.discord.channels
        for each, length in ((side, 99_720), (short, 10)):
            with open_store(each.host.database) as store:
                seed_chain(store, each.discord.snowflake, old, PEOPLE, each.skip(old, length))
        restarts = {side: [], short: []}
        for _, each in itertools.product(range(7), restarts):
            start = time.perf_counter()
            await each.host.start()
            await each.word(old)
            restarts[each].append(time.perf_counter() - start)
            await asyncio.sleep(1.2)
            await each.host.kill()
        compare("from launch to a word's answer", *map(median, restarts.values()), "s", "10 words")
        await side.host.start()
        for channel in young:
            await side.discord.slash(channel, PEOPLE[0], "endless start", dictionary=False)
        await old_beside_young(side, old, young)


async def old_beside_young(side, old, young):
    await asyncio.sleep(3)
    await side.play(young, 5)
    late, early = [], []
    for _, channel in itertools.product(range(10), young):
        for waits, where in ((late, old), (early, channel)):
            waits.append(await side.word(where) * 1000)
            await asyncio.sleep(0.002)
    compare("word 100,000", median(late), median(early), "ms", "word 10")


async def overload():
    """200 games in 40 servers that ask for 100 requests a second, under a limit of 50"""
    async with rig(200, servers=40) as side:
        discord, seconds = side.discord, 20
        discord.global_limit = 50
        await side.host.start()
        await side.open_games(discord.channels, lives=5)
        asked, waits = {channel: [] for channel in discord.channels}, {False: [], True: []}

        def answered(message):
            waiting = asked[int(message["channel_id"])]
            for entry in waiting[:]:
                word, since = entry
                if word in message["content"]:
                    waits[word == "“ox”"].append(time.perf_counter() - since)
                    waiting.remove(entry)

        async def play(channel):
            await asyncio.sleep(channel % 200 / 100)
            for turn, word in enumerate(itertools.islice(endless_words(), seconds // 2)):
                slips = channel % 5 == 0 and turn == channel // 5 % 10
                asked[channel].append(("“ox”" if slips else word, time.perf_counter()))
                await discord.say(channel, PEOPLE[turn % 2], "ox" if slips else word)
                await asyncio.sleep(2)

        discord.on_post, before = answered, discord.requests.total()
        start = time.perf_counter()
        await asyncio.gather(*map(play, discord.channels))
        rate = (discord.requests.total() - before) / (time.perf_counter() - start)
        await until(lambda: not any(asked.values()))
        print(
            f"  {discord.requests[429]} 429s; {rate:.1f} requests a second; the slowest of "
            f"{len(waits[True])} verdicts took {max(waits[True]):.2f} s, and of "
            f"{len(waits[False]):,} words {max(waits[False]):.2f} s"
        )


async def flood():
    """A word in one server, while another runs 150 games of 24 computers, under a limit of 50"""
    async with rig(300, servers=2) as side:
        discord, busy, quiet = side.discord, side.discord.channels[::2], side.discord.channels[1]
        discord.global_limit = 50
        await side.host.start()
        await side.open_games([quiet])

        async def words_for(seconds):
            waits, start, before = [], time.perf_counter(), discord.requests.total()
            while (took := time.perf_counter() - start) < seconds:
                waits.append(await side.word(quiet) * 1000)
                await asyncio.sleep(0.23)
            return (
                f"the slowest of {len(waits)} words took {max(waits):.0f} ms, and the median "
                f"{median(waits):.1f} ms; {(discord.requests.total() - before) / took:.1f} "
                f"requests a second, and {discord.requests[429]} 429s"
            )

        async def open_games():
            options = {"players": 25, "computers": 24, "timer": 10, "lives": 5}
            for channel in busy:
                card = await discord.slash(channel, PEOPLE[0], "startgame", **options)
                assert card["embeds"], card["content"]

        print(f"  before: {await words_for(5)}")
        _, opening = await asyncio.gather(open_games(), words_for(15))
        print(f"  while they open, until their clocks have run out: {opening}")
        print(f"  while their computers play: {await words_for(15)}")


async def servers():
    """CPU for a channel's first word and its second, with 3,000 servers beside 300"""
    for name, module in (("bot", "bot"), ("floor", "tests.bench.floor")):
        many, few = [await cpu_for_words(module, count) for count in (3000, 300)]
        for word, *cpu in zip(("first", "second"), many, few, strict=True):
            compare(f"the {name}'s {word} word", *cpu, "ms", "with 300 servers")


async def cpu_for_words(module, count):
    """Each server has one game. The last 300 are measured, once the others have had a word.

    discord.py keeps a rate limit for each channel that it has written to within five minutes,
    and looks through them all whenever it adds one. So the floor's first word grows too. The bot
    adds two, as it also reads a channel's history at the first word after a start.
    """
    async with rig(count, module, servers=count) as side:
        discord, cpu = side.discord, []
        with open_store(side.host.database) as store:
            store.application.claim(discord.application_id, set())
            for channel in discord.channels:
                await discord.say(channel, PEOPLE[0], "shall we play")
                seed_game(store, discord.snowflake, channel, PEOPLE, [], discord.guild_of(channel))
                Greetings(store.db).done(discord.guild_of(channel))
        await side.host.start()
        await asyncio.sleep(5)
        for first in range(0, count - 300, 100):
            await side.play(discord.channels[first : first + 100], 1)
        for _ in range(2):
            before = side.cpu()
            for channel in discord.channels[-300:]:
                await side.word(channel)
            cpu.append((side.cpu() - before) / 300 * 1000)
        return cpu


async def resume():
    """A kill and a restart with 2,000 open games, 40 of them behind, under a limit of 50"""
    async with rig(2_000) as side:
        discord, answered = side.discord, []
        await side.host.start()
        for first in range(0, 2_000, 100):
            await side.open_games(discord.channels[first : first + 100])
            await side.play(discord.channels[first : first + 100], 4)
        await asyncio.sleep(2)
        await side.host.kill()
        for channel in discord.channels[49::50]:
            await discord.say(channel, PEOPLE[0], "apple")
        discord.global_limit, discord.on_post = 50, answered.append
        await asyncio.sleep(1)
        start, before = time.perf_counter(), discord.requests.total()
        await side.host.start()
        await until(lambda: len(answered) == 40, 300)
        print(
            f"  caught up {time.perf_counter() - start:.1f} s after launch, with "
            f"{discord.requests.total() - before} requests and {discord.requests[429]} 429s, "
            f"in {side.memory():.0f} MB"
        )
