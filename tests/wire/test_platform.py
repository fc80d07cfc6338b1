"""What SimCord cannot show: shards, threads on the wire, and the request budget."""

import pytest

from bot.features.privacy.erasure import Erasure
from bot.store import open_store
from referee.daily.puzzle import puzzle_for
from tests.bot.club import endless_words
from tests.wire.host import until
from tests.wire.watch import ANN, BEN, HERE, PEOPLE, hears, times_said


@pytest.mark.parametrize("discord", [[2, 2]], indirect=True)
@pytest.mark.slow
async def test_one_shards_outage_leaves_the_other_live(discord, host):
    await host.start()
    await until(lambda: discord.shards[1].ready)
    for channel in discord.channels:
        await discord.start_game(channel, PEOPLE)
        await hears(discord, "any word", channel)
    await discord.shards[1].drop(resumable=False)
    for channel in discord.channels:
        await discord.say(channel, ANN, "ox")
    await hears(discord, "is out")
    await hears(discord, "Did not count: “ox”", HERE + 1)


async def test_a_game_in_a_thread_survives_a_kill_and_answers_privately(discord, host):
    await host.start()
    await discord.start_game(HERE, PEOPLE, thread=True)
    await until(lambda: discord.threads)
    (thread,) = discord.threads
    await hears(discord, "any word", thread)
    await host.kill()
    await discord.say(thread, ANN, "gate")
    await host.start()
    await hears(discord, "**gate** (1)", thread)
    status = await discord.slash(thread, BEN, "status")
    assert status["flags"] & 64 and status not in discord.history[thread]
    await discord.say(thread, BEN, "ox")
    await hears(discord, f"The game in <#{thread}> ended")
    assert len(discord.said(HERE)) == 2


async def test_words_delivered_out_of_order_are_judged_as_sent(discord, host, game):
    first = await discord.say(HERE, ANN, "gate", deliveries=0)
    await discord.say(HERE, BEN, "earth")
    await discord.gateway.dispatch("MESSAGE_CREATE", first)
    await hears(discord, "**earth** (2)")


@pytest.mark.parametrize("discord", [[40]], indirect=True)
async def test_over_the_global_limit_words_merge_and_a_verdict_goes_first(discord, host):
    discord.global_limit = 10
    await host.start()
    for channel in discord.channels:
        await discord.start_game(channel, PEOPLE)
    for person, word in zip(PEOPLE * 2, endless_words(), strict=False):
        for channel in discord.channels:
            await discord.say(channel, person, word)
    posts = []
    discord.on_post = lambda message: posts.append(message["content"])
    await discord.say(discord.channels[-1], ANN, "ox")
    for channel in discord.channels[:-1]:
        await hears(discord, "(4)", channel)
    assert any("is out" in post for post in posts[:20])
    assert len(posts) < 60
    assert discord.requests[429] == 0


@pytest.mark.parametrize(("hints", "reads"), [(True, 1), (False, 3)])
async def test_a_restart_reads_only_channels_with_news(discord, host, hints, reads):
    await host.start()
    for channel in discord.channels:
        await discord.start_game(channel, PEOPLE)
        await hears(discord, "any word", channel)
    await discord.slash(HERE, ANN, "status")
    host.process.terminate()
    await host.exit_status()
    await discord.say(HERE, ANN, "gate")
    discord.hints, before = hints, discord.requests["GET"]
    await host.start()
    logging_in = discord.requests["GET"] - before
    await hears(discord, "**gate** (1)")
    await until(lambda: "up to date" in host.log)
    # A channel that is going to be read is read before its next word is answered.
    for channel in discord.channels[1:]:
        await discord.say(channel, ANN, "stone")
        await hears(discord, "**stone** (1)", channel)
    assert logging_in >= 4
    checking_commands = 1 + len(discord.commands)
    assert discord.requests["GET"] - before - 4 - checking_commands == reads
    assert times_said(discord, "away", HERE + 1) == 0


async def test_the_daily_puzzle_needs_neither_messages_nor_a_server_with_the_bot(discord, host):
    discord.flags, discord.refusals["PATCH", "/@me"] = 0, (400, 50035)
    await host.start()
    discord.overrides = {"guild_id": "5", "authorizing_integration_owners": {"1": str(ANN)}}
    shown = await discord.slash(HERE, ANN, "daily")
    puzzle = puzzle_for(
        int(shown["components"][0]["components"][0]["custom_id"].split(":")[-1]), "en"
    )
    result = await discord.slash(HERE, ANN, "daily", word=" ".join(puzzle.route))
    assert "You made par" in result["content"] and result["flags"] & 64
    assert "user101" in (await discord.click(result, ANN, "Share"))["content"]
    await host.kill()
    with open_store(host.database) as store:
        assert 5 not in Erasure(store.db, store.jobs).known_servers()
