import gc
import weakref

import pytest

from tests.bot.club import labels, private, text_of
from tests.wire.seed import seed_game

SENDS = ("POST", "/channels/*/messages")


async def test_a_lobby_comes_back_with_its_buttons(club, ann, ben, cat):
    card = (await club.slash(ann, "startgame", players=3)).response
    await ben.click(card, label="Join")
    await club.restart()
    assert len(club.posts()) == 1
    await cat.click(card, label="Join")
    assert f"{ann.mention} → {ben.mention} → {cat.mention}" in club.last.content


async def test_with_nothing_missed_the_bot_says_nothing(club, ann):
    await club.start()
    await club.play("stone")
    await ann.send(club.channel, "nice")
    before = club.last.id
    await club.restart()
    assert club.last.id == before
    await club.play("emu urn nest tree emu")
    assert "**word 6**: “emu” was already said as word 2" in club.ending.content


async def test_missed_legal_words_count_and_the_others_are_passed_over(club, ann, ben):
    await club.start()
    before = len(club.posts())
    async with club.downtime():
        await ann.send(club.channel, "gate")
        hello = await ben.send(club.channel, "hello")
        await ben.send(club.channel, "is it down")
        await ben.send(club.channel, "earth")
        await ann.edit(await ann.send(club.channel, "ox"), "hat")
    (summary,) = club.posts()[before:]
    assert "Counted: **gate** (1) → **earth** (2)" in summary.content
    assert "Did not count: “hello”, “hat”" in summary.content
    assert f"{ann.mention}, your letter is **H**" in summary.content
    await club.deliver(hello)
    await club.restart()
    assert club.last.id == summary.id


async def test_a_passed_over_word_delivered_late_eliminates_nobody(club, ben):
    await club.start()
    await club.play("gate")
    async with club.downtime():
        hello = await ben.send(club.channel, "hello")
    with club.silence():
        await club.deliver(hello)


async def test_overnight_chat_does_not_become_moves(club, ann):
    await club.start()
    async with club.downtime():
        await club.wait(3601)
        await ann.send(club.channel, "morning")
    assert "nobody out" in club.ending.content
    assert "morning" not in text_of(club.ending)
    assert club.pinged(club.ending) == set()


async def test_a_lobby_that_expired_in_an_outage_is_closed(club, ann):
    card = (await club.slash(ann, "startgame", players=3)).response
    async with club.downtime():
        await club.wait(601)
    assert "lobby is closed" in text_of(card)


async def test_a_reminder_is_not_repeated_after_a_restart_and_its_button_works(club, ben):
    await club.start()
    await club.wait(121)
    reminder = club.last
    await club.restart()
    await club.wait(300)
    assert club.last.id == reminder.id
    await ben.click(reminder, label="Play on without them")
    assert f"{ben.mention} wins" in club.ending.content


@pytest.mark.parametrize(("word", "expected"), [("gate", "**gate** (1)"), ("ox", "is out at")])
async def test_what_was_stored_but_not_said_is_said_once(club, word, expected):
    await club.start()
    club.env.inject_error(*SENDS, status=503)
    await club.play(word)
    await club.restart()
    await club.restart()
    assert sum(expected in post.content for post in club.posts()) == 1


async def test_an_ending_that_was_posted_but_not_marked_is_not_repeated(club):
    await club.start()
    await club.play("ox")
    club.store.db.execute("UPDATE games SET is_open = 1")
    await club.restart()
    assert sum("is out" in post.content for post in club.posts()) == 1
    assert club.store.open_records() == []


async def test_rematch_works_after_a_restart(club, ben):
    await club.start()
    await club.play("ox")
    await club.restart()
    assert "Join" in labels((await ben.click(club.ending, label="Rematch")).response.message)


async def test_judging_goes_on_while_sends_fail_and_the_ending_is_never_dropped(club):
    await club.start()
    club.env.inject_error(*SENDS, status=503, times=9)
    await club.play("gate earth hat tea ox")
    await club.wait(400)
    texts = [post.content for post in club.posts()]
    assert sum("is out at **word 5**" in text for text in texts) == 1
    assert not any("**hat**" in text for text in texts)


async def test_commands_wait_for_catching_up_but_a_game_can_always_be_stopped(club, ann):
    await club.start()
    async with club.downtime():
        await ann.send(club.channel, "is it down")
        club.env.inject_error("GET", "/channels/*/messages", status=503, times=None)
    assert "catching up" in private(await club.slash(ann, "leavegame"))
    await club.slash(ann, "stopgame")
    assert "stopped" in club.ending.content


async def test_a_newer_word_waits_for_the_missed_ones(club, ann):
    await club.start()
    async with club.downtime():
        club.env.inject_error("GET", "/channels/*/messages", status=503)
        await ann.send(club.channel, "gate")
    await ann.send(club.channel, "apple")
    await club.wait(2)
    assert list(club.game.chain.positions) == ["gate"]


async def test_words_sent_while_catching_up_count_as_missed(club, ann, ben):
    await club.start()
    async with club.downtime():
        club.env.inject_error("GET", "/channels/*/messages", status=503)
        await ann.send(club.channel, "gate")
    await club.burst((ben, "hello"), (ben, "earth"))
    await club.wait(2)
    assert "**gate** (1) → **earth** (2)\nDid not count: “hello”" in club.last.content


@pytest.mark.logs_errors
async def test_a_move_that_cannot_be_saved_does_not_count(club, ann, ben):
    await club.start()
    await club.play("gate")
    with club.disk_full():
        await club.play("earth")
        assert "could not save" in club.last.content
        assert f"{ben.mention}, your letter is **E**" in club.last.content
        await club.play("ox")
        assert "could not save" in private(await club.slash(ann, "leavegame"))
        await club.wait(200)
    await club.play("earth")
    await club.restart()
    assert list(club.game.chain.positions) == ["gate", "earth"]
    assert list(club.game.lives) == [1, 2]


async def test_a_lost_permission_ends_the_game_after_one_failed_request(club):
    await club.start()
    club.deny(send_messages=True)
    with club.requests() as made:
        await club.play("gate")
        await club.people[1].send(club.channel, "earth")
        await club.wait(4000)
    assert len(made) == 1
    assert club.store.open_records() == []


async def test_history_that_may_not_be_read_is_not_taken_for_silence(club):
    await club.start()
    async with club.downtime():
        club.deny(read_message_history=True)
    assert "lost a permission" in club.ending.content


@pytest.mark.parametrize("while_down", [False, True])
@pytest.mark.parametrize("lost", ["channel", "thread", "server"])
async def test_a_vanished_place_ends_its_game(club, ann, lost, while_down):
    backend, place = club.env.backend, club.channel
    if lost == "thread":
        backend.create_thread(club.channel.id, "side", ann.id)
        (place,) = club.channel.threads
    await club.start(channel=place)

    def vanish():
        backend.remove_guild(club.guild.id) if lost == "server" else backend.delete_channel(
            place.id
        )

    if while_down:
        async with club.downtime():
            vanish()
    with club.silence():
        if not while_down:
            vanish()
        await club.wait(4000)
    assert club.store.open_records() == []


async def test_a_server_in_an_outage_keeps_its_game(club, ann):
    await club.start()
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    with club.silence():
        await club.wait(300)
    await club.restart()
    await club.play("gate")
    assert "**gate** (1)" in club.last.content


@pytest.mark.logs_errors
@pytest.mark.parametrize(("word", "expected"), [("gate", "letter is **E**"), ("ox", "is out at")])
async def test_automod_cannot_swallow_a_prompt_or_a_verdict(club, word, expected):
    await club.start()
    club.env.inject_error(*SENDS, status=400, code=200000)
    await club.play(word)
    assert expected in club.last.content
    assert word not in text_of(club.last)


async def test_chat_costs_no_request_and_no_write(club, ann, ben, cat):
    await club.start()
    await club.play("gate")
    writes = club.store.db.total_changes
    with club.silence():
        await club.burst(*[(ben, "let me think now"), (ann, "nice"), (cat, "earth")] * 100)
    assert club.store.db.total_changes == writes


async def test_a_finished_game_leaves_nothing_in_memory(club):
    await club.start()
    game = weakref.ref(club.game)
    await club.play("gate earth hat tea ox")
    gc.collect()
    assert game() is None
    assert not (club.bot.cached_messages or club.bot.registry.by_guild or club.bot.persistent_views)


async def test_a_reminder_that_was_stored_but_not_sent_still_brings_its_button(club):
    await club.start()
    club.env.inject_error(*SENDS, status=503)
    await club.wait(120.5)
    await club.restart()
    assert labels(club.last) == ["Play on without them", "Give up"]


async def test_a_send_retried_after_its_nonce_expired_is_not_posted_twice(club):
    await club.start()
    club.env.inject_error(*SENDS, status=503, times=6)
    with club.requests() as made:
        await club.play("gate")
    # The first try did get through, though its answer was lost.
    club.env.backend.create_message(club.channel.id, club.bot.user.id, made[0].json["content"])
    await club.wait(70)
    assert sum("**gate**" in post.content for post in club.posts()) == 1


@pytest.mark.slow
async def test_catching_up_stays_paced_while_its_requests_fail(club):
    for channel_id in range(1, 201):
        seed_game(club.store, club.env.backend.snowflake, channel_id, [1, 2], [], club.guild.id)
    club.env.inject_error("GET", "/channels/*/messages", status=503, times=None)
    await club.restart()
    for _ in range(8):
        with club.requests() as made:
            await club.wait(1)
        assert 0 < len(made) < 50


async def test_a_missed_word_out_of_turn_is_listed_only_after_one_that_was_passed_over(
    club, ann, ben
):
    await club.start()
    async with club.downtime():
        await club.burst((ben, "lemon"), (ann, "ox"), (ben, "xylophone"))
    assert "Did not count: “ox”, “xylophone”\n" in club.last.content
