"""A lobby's answers are true for whoever reads them, and in their language."""

import re

import pytest

from tests.bot.club import labels, menu_of, pick, private, text_of
from tests.bot.features.games.test_option_forms import lobby, send
from tests.bot.features.games.test_roll_call import call_the_roll


def has_kana(message):
    return bool(re.search("[\u3040-\u30fa]", text_of(message).replace("ん", "")))


@pytest.mark.parametrize(
    ("options", "answer"), [({}, "presses **Start now**"), ({"players": 3}, "lobby is full")]
)
async def test_a_second_join_says_what_starts_the_game(club, ann, options, answer):
    card = await lobby(club, **options)
    assert answer in private(await ann.click(card, label="Join"))
    assert answer in private(await club.slash(ann, "joingame"))


async def test_in_a_roll_call_it_says_that_the_game_waits_for_everyone(club, cat):
    card = await call_the_roll(club)
    assert "everyone is here" in private(await cat.click(card, label="Join"))


async def test_only_those_who_could_join_late_are_told_to(club, ann, ben, cat, dan):
    card = await lobby(club, players=3, mode="knockout")
    form, copy = await ann.click(card, label="Options"), (await club.slash(ann, "status")).response
    outsiders, losers = [(await club.slash(each, "status")).response for each in (dan, ben)]
    for person in (ben, cat):
        await person.click(card, label="Join")
    await club.play("gate ox")
    answers = [await send(ann, form, timer=30), await pick(ann, copy, "Party")]
    for label in ("Join", "Start now", "Options"):
        answers += [await ann.click(copy, label=label), await ben.click(losers, label=label)]
    assert {private(answer) for answer in answers} == {private(answers[0])}
    assert "already started" in private(answers[0]) and "joingame" not in private(answers[0])
    assert "joingame" in private(await dan.click(outsiders, label="Join"))


async def test_so_it_is_with_a_rematch_that_has_begun(club, ann, ben):
    await club.start(1)
    await club.play("ox")
    await ann.click(club.ending, label="Rematch")
    assert "joingame" not in private(await ann.click(club.ending, label="Rematch"))
    assert "joingame" in private(await ben.click(club.ending, label="Rematch"))


async def test_private_copies_are_in_the_readers_language_and_the_card_in_the_games(club, ben, cat):
    await club.slash(club.mod, "settings", language="ja")
    card = await lobby(club, players=3)
    for command in ("status", "startgame"):
        copy = (await club.slash(ben, command)).response
        assert not has_kana(copy) and "Classic" in menu_of(copy.message)
    await ben.click(copy, label="Join")
    assert "**2.** ben" in text_of(copy) and not has_kana(copy)
    assert has_kana(card) and "Join" not in labels(card.message)
    await cat.click(card, label=labels(card.message)[0])
    assert has_kana(card) and not has_kana((await club.slash(ben, "status")).response)


async def test_a_roll_call_stays_in_the_games_language(club, ann, ben, cat):
    card = await lobby(club, players=3, timer=30, language="ja")
    await club.slash(ben, "joingame")
    await club.wait(400)
    await club.slash(cat, "joingame")
    assert not has_kana((await club.slash(ann, "status")).response)
    await ann.click(club.last, label=labels(club.last)[0])
    assert ann.mention not in club.last.content and has_kana(club.last)
    assert has_kana(card)


@pytest.mark.parametrize("closer", ["host", "moderator"])
async def test_only_the_host_or_a_moderator_closes_a_lobby(club, ann, ben, cat, closer):
    card = (await club.slash(ann, "startgame")).response
    await ben.click(card, label="Join")
    for guest in (ben, cat):
        assert "Only player 1 or a moderator" in private(await club.slash(guest, "stopgame"))
    assert "Join" in labels(card.message)
    await club.slash(ann if closer == "host" else club.mod, "stopgame")
    assert "called off" in card.content
