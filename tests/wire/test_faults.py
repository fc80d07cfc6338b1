import asyncio
import random
import resource
import sys
from functools import partial

import pytest

from bot.store import open_store
from tests.bot.club import endless_words
from tests.wire.host import until
from tests.wire.seed import seed_game
from tests.wire.watch import ANN, BEN, HERE, PEOPLE, hears, stored_words, times_said


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
async def test_kills_at_random_moments_lose_no_word_and_repeat_no_ending(discord, host, seed):
    rng, words = random.Random(seed), endless_words()
    discord.honour_nonces = False
    played = {channel: [] for channel in discord.channels}

    async def play_a_little():
        for _ in range(rng.randint(1, 15)):
            channel = rng.choice(discord.channels)
            chain = played[channel]
            chain.append(next(words))
            await discord.say(channel, PEOPLE[(len(chain) - 1) % 2], chain[-1], rng.choice([1, 2]))
            await asyncio.sleep(rng.random() / 1000)

    await host.start()
    for channel in discord.channels:
        await discord.start_game(channel, PEOPLE)
    for _ in range(4):
        await play_a_little()
        await host.kill()
        await play_a_little()
        await host.start()
        await asyncio.sleep(rng.random() / 50)

    for channel, chain in played.items():
        chain.append(next(words))
        await discord.say(channel, PEOPLE[(len(chain) - 1) % 2], chain[-1])
        await hears(discord, f"({len(chain)})", channel)
    for channel, chain in played.items():
        await discord.say(channel, PEOPLE[len(chain) % 2], "ox")
    await asyncio.sleep(rng.random() / 200)
    await host.kill()
    await host.start()
    for channel, chain in played.items():
        # An "ox" that the kill overtook was missed, so it is passed over and has to be said again.
        await until(lambda channel=channel: times_said(discord, "“ox”", channel))
        await discord.say(channel, PEOPLE[len(chain) % 2], "ox")
        await hears(discord, f"is out at **word {len(chain) + 1}**", channel)
    await discord.slash(HERE, ANN, "help")
    await host.kill()

    assert stored_words(host) == played
    assert [times_said(discord, "is out", channel) for channel in played] == [1, 1, 1]


async def test_a_lobby_and_its_buttons_survive_a_kill(discord, host):
    await host.start()
    card = await discord.slash(HERE, ANN, "startgame", players=3)
    await discord.click(card, BEN, "Join")
    await host.kill()
    await host.start()
    await discord.click(card, 103, "Join")
    await hears(discord, "<@101> → <@102> → <@103>")


async def test_a_word_right_behind_a_new_session_waits_for_the_missed_ones(discord, host, game):
    async def speak_and_thaw():
        await discord.say(HERE, ANN, "house")
        host.thaw()

    # Frozen meanwhile, the bot finds READY and the word in one read.
    discord.gateway.may_read_messages = lambda: host.freeze() or True
    discord.gateway.before_guild = speak_and_thaw
    await discord.gateway.drop(resumable=False)
    await discord.say(HERE, ANN, "gate")
    await discord.say(HERE, BEN, "earth")
    await hears(discord, "**house**")
    assert times_said(discord, "**house** (3)") == 1


async def test_a_lost_session_is_caught_up_past_a_hundred_messages(discord, host, game):
    await discord.gateway.drop(resumable=False)
    for person, word in zip(PEOPLE * 60, endless_words(), strict=False):
        await discord.say(HERE, person, word)
        await discord.say(HERE, 999, "just some chat")
    await discord.say(HERE, ANN, "hello")
    await until(lambda: discord.gateway.ready)
    await discord.say(HERE, ANN, "apple")
    await hears(discord, "**apple** (121)")
    assert times_said(discord, "Did not count: “hello”") == 1
    assert times_said(discord, "is out") == 0


async def test_a_removal_during_a_lost_session_ends_the_game(discord, host, game):
    discord.gateway.channels = []
    await discord.gateway.drop(resumable=False)
    requests = discord.requests.total()
    await until(lambda: "no longer in server" in host.log)
    await host.kill()
    assert discord.requests.total() == requests
    with open_store(host.database) as store:
        assert store.open_records() == []


async def test_a_resumed_session_counts_legal_words_and_eliminates_nobody(discord, host, game):
    await discord.gateway.drop(resumable=True)
    await discord.say(HERE, ANN, "gate")
    await discord.say(HERE, BEN, "zebra")
    await hears(discord, "“zebra” came before")
    await discord.say(HERE, BEN, "ox")
    await hears(discord, "is out at **word 2**: “ox”")


async def test_a_clock_does_not_run_out_while_the_gateway_is_down(discord, host):
    await host.start()
    await discord.start_game(HERE, PEOPLE, timer=10)
    await hears(discord, "10 s")
    discord.gateway.resumable.clear()
    await discord.gateway.drop(resumable=True)
    await asyncio.sleep(11)  # The turn has to run out.
    assert len(discord.said(HERE)) == 2
    discord.gateway.resumable.set()
    await hears(discord, "I was away")
    await discord.say(HERE, ANN, "gate")
    await hears(discord, "**gate** (1)")


async def test_a_burst_in_a_rate_limited_channel_needs_only_two_more_sends(discord, host, game):
    discord.sends_per_window = (5, 3.0)
    await discord.start_game(HERE + 1, PEOPLE)
    words = endless_words()
    for number in range(4):
        await discord.say(HERE + 1, PEOPLE[number % 2], next(words))
        await hears(discord, f"({number + 1})", HERE + 1)
    before = len(discord.said(HERE + 1))
    for person in PEOPLE * 20:
        await discord.say(HERE + 1, person, next(words))
    await discord.say(HERE + 1, ANN, "ox")

    await discord.say(HERE, ANN, "gate")
    await hears(discord, "**gate** (1)")
    await hears(discord, "is out at **word 45**", HERE + 1)
    assert any("is out" in said for said in discord.said(HERE + 1)[before : before + 2])
    assert discord.requests[429] == 0


async def test_a_turn_opens_when_its_prompt_shows_though_the_send_has_not_returned(discord, host):
    discord.sends_per_window = (2, 30.0)
    await host.start()
    await discord.start_game(HERE, PEOPLE, lives=2)
    await hears(discord, "start with any word")
    await discord.say(HERE, ANN, "ox")
    await hears(discord, "loses a life")
    await discord.say(HERE, BEN, "ox")
    status = await discord.slash(HERE, ANN, "status")
    assert "**Word chain** · word 3" in status["content"]


@pytest.mark.parametrize("fault", [429, 503, "reset", "posted-503", "posted-reset"])
async def test_a_failed_send_is_retried_without_posting_twice(discord, host, game, fault):
    discord.faults.append(fault)
    await discord.say(HERE, ANN, "gate")
    await hears(discord, "**gate** (1)")
    await discord.say(HERE, BEN, "ox")
    await hears(discord, "is out at **word 2**")
    assert times_said(discord, "**gate** (1)") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_play_goes_on_when_a_full_disk_has_room_again(discord, host, game):
    limits = resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE)
    size = host.database.with_suffix(".db-wal").stat().st_size
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (size, limits[1]))
    await discord.say(HERE, ANN, "gate")
    await hears(discord, "could not save")
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, limits)
    await discord.say(HERE, ANN, "stone")
    await hears(discord, "**stone** (1)")
    await host.kill()
    assert stored_words(host) == {HERE: ["stone"]}


@pytest.mark.parametrize("discord", [[90]], indirect=True)
async def test_many_games_resume_under_the_global_limit_and_busy_channels_first(discord, host):
    with open_store(host.database) as store:
        for channel in discord.channels:
            seed_game(store, discord.snowflake, channel, PEOPLE, ["gate"])
            await discord.say(channel, BEN, "earth")
    answered = []
    discord.on_post = lambda message: answered.append(int(message["channel_id"]))
    discord.global_limit = 50
    discord.gateway.before_guild = partial(discord.say, discord.channels[-2], ANN, "anyone here")
    await host.start()
    await until(lambda: answered)
    await discord.say(discord.channels[-1], ANN, "are you there")
    await until(lambda: len(answered) == 90)
    assert discord.requests[429] == 0
    assert max(map(answered.index, discord.channels[-2:])) < 60
    assert all(times_said(discord, "**earth** (2)", channel) == 1 for channel in discord.channels)


async def test_of_many_racing_for_the_last_seats_the_first_get_them(discord, host):
    await host.start()
    card = await discord.slash(HERE, ANN, "startgame", players=3)
    racers = [BEN, BEN, 103, 104, 105]
    answers = await asyncio.gather(*(discord.click(card, racer, "Join") for racer in racers))
    assert ["already" in answer["content"] for answer in answers] == [
        False,
        True,
        False,
        True,
        True,
    ]
    await hears(discord, "<@101> → <@102> → <@103>\n")
    await until(lambda: not card["components"])
    assert times_said(discord, "Game on") == 1
