import asyncio
import itertools
import sqlite3
from contextlib import closing

from bot.store import open_store
from tests.bot.club import endless_words
from tests.wire.host import until
from tests.wire.watch import ANN, BEN, HERE, hears, times_said


async def open_chain(discord, host):
    await host.start()
    await discord.slash(HERE, ANN, "endless start", dictionary=False, saves=0)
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
    await until(lambda: words[-1] in discord.reacted.values() or times_said(discord, "(120)"))
    await discord.say(HERE, 1000, words[0])
    await hears(discord, "broke the chain at word 121")
    await host.kill()
    assert [times_said(discord, f"reached {n} words") for n in (50, 100)] in ([1, 1], [0, 1])
    with open_store(host.database) as store:
        (record,) = store.open_records()
        assert [store.chains.karma.of(record.guild_id, 1000 + n).words for n in range(3)] == [
            40
        ] * 3


async def test_a_long_backlog_is_summed_up_and_holds_up_no_later_word(discord, host):
    await open_chain(discord, host)
    await host.kill()
    *missed, live = itertools.islice(endless_words(), 2001)
    for number, word in enumerate(missed):
        await discord.say(HERE, 1000 + number % 3, word)
    said = len(discord.said(HERE))
    await host.start()
    await hears(discord, "(2000)")
    await discord.say(HERE, ANN, live)
    await discord.say(HERE, 1000, missed[0])
    await hears(discord, "broke the chain at word 2002")
    summary, _ = discord.said(HERE)[said:]
    assert (summary.count("has reached"), list(discord.reacted.values())) == (1, [live])


async def test_a_verdict_does_not_wait_for_a_queue_of_reactions(discord, host):
    discord.reactions_per_window = (1, 0.25)
    await open_chain(discord, host)
    words = list(itertools.islice(endless_words(), 40))
    for number, word in enumerate(words):
        await discord.say(HERE, 1000 + number % 3, word)
    await discord.say(HERE, 1001, "ox")
    await hears(discord, "broke the chain at word 41")
    assert len(discord.reacted) < 20
    assert "(40)" in discord.said(HERE)[-1]


async def test_pages_of_chat_are_not_taken_for_an_outage(discord, host):
    await open_chain(discord, host)
    await discord.say(HERE, ANN, "apple")
    for number in range(250):
        await discord.say(HERE, 1000 + number % 3, "just some chat")
    await discord.say(HERE, BEN, "ox")
    await hears(discord, "broke the chain at word 2")
    assert times_said(discord, "away") == 0


async def kill_during_an_import(discord, host, words):
    await host.start()
    discord.stalls["GET", "/upload"] = 3
    await discord.slash(HERE, ANN, "endless import", file="\n".join(words).encode())
    await until(lambda: jobs_in(host) == ["import"])
    await host.kill()
    discord.stalls.clear()


def jobs_in(host):
    with closing(sqlite3.connect(host.database)) as db:
        return [kind for (kind,) in db.execute("SELECT kind FROM jobs WHERE kind = 'import'")]


async def test_an_import_goes_on_after_a_kill(discord, host):
    await kill_during_an_import(discord, host, ["apple", "eagle", "earth"])
    await host.start()
    await hears(discord, "Imported 3 words")
    await hears(discord, "The next word starts with **H**")
    await discord.say(HERE, BEN, "house")
    await until(lambda: "house" in discord.reacted.values())
    assert (jobs_in(host), times_said(discord, "an imported list")) == ([], 1)


async def test_an_import_that_cannot_go_on_says_so(discord, host):
    await kill_during_an_import(discord, host, ["apple"])
    discord.upload = b"123"
    await host.start()
    await hears(discord, "A restart cut an import short")
    await until(lambda: not jobs_in(host))
