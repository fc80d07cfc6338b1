from contextlib import nullcontext

import pytest

from tests.bot.club import labels, pick, private, text_of


async def test_a_latecomer_sits_after_the_computers(club, ann, ben):
    await club.start(1, computers=1)
    assert "seat 3" in private(await club.slash(ben, "joingame"))
    assert "already playing" in private(await club.slash(ben, "joingame"))
    await club.restart()
    await club.play("gate")
    await club.wait(2)
    assert f"{ben.mention}, your letter" in club.last.content
    await club.play("ox")
    assert f"**Player 3** {ben.mention} is out" in club.ending.content
    assert (await club.stats(ben))["Losses"] == "1"


async def test_a_latecomer_gets_the_fewest_lives_and_no_rating(club, ann, ben, cat):
    await club.start(lives=2)
    await club.play("bus sun nap pig gate ox")
    await club.slash(cat, "joingame")
    assert "joins the game, with 1 life" in club.last.content
    assert "joined late" in private(await club.slash(cat, "stopgame"))
    await club.play("earth ox")
    assert "had your seat" in private(await club.slash(ben, "joingame"))
    await club.play("ox")
    winner, loser, late = await club.ratings(ann, ben, cat)
    assert (int(winner) > int(loser), late) == (True, "Unrated")


async def test_a_bare_lobby_is_open_to_all_and_offers_presets(club, ann, ben, cat):
    card = (await club.slash(ann, "startgame")).response
    await ben.click(card, label="Join")
    await club.slash(cat, "joingame")
    assert "Only player 1" in private(await pick(ben, card, "Knockout"))
    await pick(ann, card, "Knockout")
    assert "3 lives each" in text_of(card)
    await club.restart()
    await ann.click(card, label="Start now")
    assert club.game.lives == {1: 3, 2: 3, 3: 3}


async def late_lobby(club, **options):
    card = (await club.slash(club.people[0], "startgame", players=2, **options)).response
    await club.wait(400)
    await club.people[1].click(card, label="Join")
    return card


async def test_a_timed_lobby_that_fills_late_asks_who_is_there(club, ann, cat):
    card = await late_lobby(club, timer=10)
    call = club.last
    assert club.pinged(call) == {ann.id}
    assert "no seat" in private(await cat.click(card, label="Join"))
    await club.restart()
    await club.wait(60)
    assert club.last.id == call.id
    await ann.click(call, label="I'm here")
    assert "Game on" in club.last.content


async def test_the_seats_of_those_who_do_not_answer_can_be_freed(club, ben):
    card = await late_lobby(club, timer=10)
    await club.wait(61)
    await ben.click(club.last, label="Free their seats")
    assert f"**1.** {ben.name}\n**2.** *open*" in text_of(card)


async def test_with_no_clock_nobody_is_asked(club):
    await late_lobby(club)
    assert "Game on" in club.last.content


async def test_a_rematch_changes_who_goes_first(club, ann, ben):
    await club.start()
    await club.play("ox")
    await ann.click(club.ending, label="Rematch")
    await club.restart()
    await ben.click(club.ending, label="Rematch")
    assert f"{ben.mention}, start with any word" in club.last.content


async def test_a_rematch_seats_nobody_in_another_kind_of_game(club, ben, cat):
    await club.start()
    await club.play("ox")
    card = (await club.slash(cat, "startgame", players=2, timer=10)).response
    assert "other options" in private(await ben.click(club.ending, label="Rematch"))
    assert "**2.** *open*" in text_of(card)


async def test_the_parent_channel_points_to_the_thread_and_shares_its_rematch(club, ann, ben):
    await club.start(3, thread=True)
    (thread,) = club.channel.threads
    for command in ("status", "leavegame", "stopgame"):
        assert thread.mention in private(await club.slash(ann, command))
    await club.play("ox", thread)
    card = (await ann.click(club.with_button("Rematch", thread), label="Rematch")).response
    await ben.click(club.ending, label="Rematch")
    assert ben.name in text_of(card)
    assert "Join" not in labels(club.last)


@pytest.mark.parametrize("first", ["nice", "ezzq"])
async def test_slow_mode_never_costs_a_turn(club, first):
    await club.start(timer=10, dictionary=True)
    await club.slow_mode(60)
    await club.play("gate")
    await club.wait(55)
    await club.play(first)
    await club.wait(65)
    await club.play("earth")
    assert "**earth** (2)" in club.last.content
    await club.wait(71)
    assert "time ran out" in club.ending.content


@pytest.mark.parametrize("answer", ["sorry, I am still thinking", "hmm", "sneaky"])
@pytest.mark.parametrize("is_down", [False, True])
async def test_who_answers_the_idle_reminder_cannot_be_dropped_until_the_next(
    club, ann, ben, answer, is_down
):
    await club.start(3)
    await club.play("gate")
    await club.wait(121)
    reminder = club.last
    async with club.downtime() if is_down else nullcontext():
        await ben.send(club.channel, answer)
    await club.restart()
    assert "still here" in private(await ann.click(reminder, label="Play on without them"))
    await club.wait(115)
    assert club.with_button("Play on without them").id == reminder.id
    await club.wait(10)
    await ann.click(club.last, label="Play on without them")
    assert f"Playing on without **Player 2** {ben.mention}" in club.last.content


async def test_chat_from_before_the_idle_reminder_or_from_others_does_not_answer_it(club, ann, ben):
    await club.start(3)
    await club.play("gate")
    await ben.send(club.channel, "let me think")
    await club.wait(121)
    reminder = club.last
    async with club.downtime():
        await ann.send(club.channel, "are you there")
    await ann.click(reminder, label="Play on without them")
    assert "Playing on without" in club.last.content
