import asyncio
import itertools

from bot.store import open_store
from tests.bot.club import endless_words
from tests.wire.host import until
from tests.wire.watch import ANN, HERE, hears, times_said


async def open_chain(discord, host):
    await host.start()
    await discord.slash(HERE, ANN, "endless start", dictionary=False)
    await hears(discord, "Start with any word")


async def test_fifty_people_at_once_are_answered_in_order_with_no_429(discord, host):
    discord.global_limit, discord.reactions_per_window = 50, (1, 0.05)
    await open_chain(discord, host)
    words = list(itertools.islice(endless_words(), 49))
    for person, word in enumerate([*words, words[-1]], 1000):
        await discord.say(HERE, person, word)
    await hears(discord, "crossed with the last word")
    assert list(discord.reacted.values()) == words
    assert (discord.requests[429], times_said(discord, "broke")) == (0, 0)


async def test_kills_lose_and_double_nothing(discord, host):
    await open_chain(discord, host)
    words = list(itertools.islice(endless_words(), 120))
    for number, word in enumerate(words):
        await discord.say(HERE, 1000 + number % 3, word)
        await asyncio.sleep(0.002)
        if number % 40 == 20:
            await host.kill()
        elif number % 40 == 30:
            await host.start()
    await until(lambda: len(discord.reacted) == 120)
    await discord.say(HERE, ANN, words[0])
    await hears(discord, "broke the chain at word 121")
    await host.kill()
    assert [times_said(discord, f"reached {n} words") for n in (50, 100)] == [1, 1]
    with open_store(host.database) as store:
        (record,) = store.restore()
        assert [store.karma.of(record.guild_id, 1000 + n).words for n in range(3)] == [40] * 3
