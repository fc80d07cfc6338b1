"""A lobby's card shows two teams, and the game plays just those."""

import random
import re

import pytest

from tests.bot.club import labels, pick, private, text_of
from tests.bot.features.games.test_option_forms import lobby, submit
from tests.bot.features.games.test_roll_call import call_the_roll

SWITCH = "Switch sides"


def teams_in(shown):
    parts = re.split(r"\*\*Team [AB]\*\*", text_of(shown))[1:]
    return [sorted(re.findall(r"\*\*\d+\.\*\* (?:🤖 )?(\w+)", part)) for part in parts]


def teams_playing(club):
    record = club.bot.registry.by_channel[club.channel.id].record
    names = {person.id: person.name for person in club.people}
    seats = map(club.game.seats_of, (1, 2))
    return [sorted(names.get(record.user_in(s), "Computer") for s in each) for each in seats]


async def teams_lobby(club, people=4, **options):
    card = await lobby(club, mode="teams", **options)
    for person in club.people[1:people]:
        await person.click(card, label="Join")
    return card


async def switch(person, card):
    return await person.click((await person.click(card, label="Join")).response, label=SWITCH)


async def test_people_join_alternately_and_can_switch(club, ann, ben, cat):
    card = await teams_lobby(club, 2)
    assert "To switch sides, press **Join** again" in text_of(card)
    (answer,) = (await cat.click(card, label="Join")).followups
    assert answer.ephemeral and "You are in 🔴 **Team A**" in answer.content
    assert teams_in(card) == [["ann", "cat"], ["ben"]]
    await cat.click(answer, label=SWITCH)
    assert "You are in 🔵 **Team B**" in answer.content
    assert teams_in(card) == [["ann"], ["ben", "cat"]]
    await club.restart()
    await ann.click(card, label="Start now")
    assert teams_playing(club) == teams_in(card) == [["ann"], ["ben", "cat"]]
    assert "/joingame" not in private(await cat.click(answer, label=SWITCH))


async def test_a_double_tap_switches_once(club, ann):
    card = await teams_lobby(club, 3)
    first, second = [(await ann.click(card, label="Join")).response for _ in range(2)]
    await ann.click(first, label=SWITCH)
    await ann.click(second, label=SWITCH)
    assert teams_in(card) == [["cat"], ["ann", "ben"]]


async def test_joingame_offers_the_switch_too(club, cat):
    card = await teams_lobby(club, 2)
    await cat.click((await club.slash(cat, "joingame")).response, label=SWITCH)
    assert teams_in(card) == [["ann"], ["ben", "cat"]]


async def test_no_side_is_left_empty(club, ann, ben):
    card = await teams_lobby(club, 3)
    assert "leave your team empty" in private(await switch(ben, card))
    await ben.click(card, label="Leave")
    assert teams_in(card) == [["ann"], ["cat"]]
    await ben.click(card, label="Join")
    assert teams_in(card) == [["ann", "ben"], ["cat"]]


async def test_two_people_can_team_up_against_a_computer(club, ann, ben):
    card = await teams_lobby(club, 2, computers=1)
    await switch(ben, card)
    await ann.click(card, label="Start now")
    assert teams_playing(club) == [["ann", "ben"], ["Computer"]]


async def test_sides_stay_with_their_people_through_another_game(club, ann, ben, cat):
    card = await teams_lobby(club)
    answer = (await cat.click(card, label="Join")).response
    await pick(ann, card, "Party")
    assert "not played in teams" in private(await cat.click(answer, label=SWITCH))
    await pick(ann, card, "Teams")
    await switch(cat, card)
    await pick(ann, card, "Party")
    assert teams_in(card) == []
    await ben.click(card, label="Leave")
    await pick(ann, card, "Teams")
    assert teams_in(card) == [["ann"], ["cat", "dan"]]
    await pick(ann, card, "Knockout")
    await ann.click(card, label="Start now")
    assert club.game.lives == {1: 3, 2: 3, 3: 3}


async def test_sides_stay_with_their_people_when_seats_are_freed(club, ann, ben, cat, dan):
    card = await teams_lobby(club, timer=30)
    await club.wait(400)
    await ann.click(card, label="Start now")
    call = club.last
    for person in (cat, dan):
        await person.click(call, label="I'm here")
    await club.wait(61)
    await ann.click(call, label="Free their seats")
    assert teams_in(card) == [["ann", "cat"], ["dan"]]


async def test_nobody_is_moved_when_the_last_seat_goes_and_the_roll_is_called(club, ann, ben, dan):
    card = await call_the_roll(club, mode="teams")
    await ben.click(card, label="Leave")
    assert teams_in(card) == [["ann"], ["cat"]]
    await dan.click(card, label="Join")
    await ann.click(club.last, label="I'm here")
    assert teams_playing(club) == [["ann", "dan"], ["cat"]]


async def test_a_rematch_rotates_the_seats_and_not_the_teams(club, ann, ben, cat):
    await ann.click(await teams_lobby(club, 3), label="Start now")
    await club.slash(club.mod, "stopgame")
    card = (await ann.click(club.ending, label="Rematch")).response
    for person in (ben, cat):
        answer = (await person.click(club.ending, label="Rematch")).response
    await cat.click(answer, label=SWITCH)
    await ann.click(card, label="Start now")
    await club.restart()
    assert club.on_turn() is ben
    assert teams_playing(club) == [["ann"], ["ben", "cat"]]


@pytest.mark.parametrize("seed", range(6))
async def test_whatever_happens_in_the_lobby_the_game_plays_what_the_card_showed(club, ann, seed):
    choose, card = random.Random(seed).choice, await teams_lobby(club)
    for _ in range(14):
        person, action = choose(club.people[1:]), choose(["Join", "Join", "Leave", "Options"])
        if action == "Options":
            await submit(ann, card, computers=choose([0, 1, 2]))
            continue
        answer = (await person.click(card, label=action)).response
        if SWITCH in labels(answer.message):
            await person.click(answer, label=SWITCH)
    await club.people[1].click(card, label="Join")
    shown = teams_in(card)
    await club.restart()
    await ann.click(card, label="Start now")
    assert all(shown) and teams_playing(club) == shown


async def test_teams_cannot_start_with_one_seat(club, ann):
    assert "needs `players:2`" in private(
        await club.slash(ann, "startgame", players=1, mode="teams")
    )
    card = await lobby(club)
    warning = (await ann.click(card, label="Start now")).response
    await pick(ann, card, "Teams")
    assert "at least two players" in private(await ann.click(card, label="Start now"))
    assert "at least two players" in private(await ann.click(warning, label="Play alone"))
    assert not club.game.started


async def test_a_default_of_teams_gives_way_to_a_game_for_one(club):
    await club.slash(club.mod, "settings", mode="teams", lives=2, locked=True)
    await club.start(1)
    assert (club.game.options.mode, club.game.lives) == ("knockout", {1: 2})


async def test_the_card_and_status_show_each_teams_lives(club, ann, dan):
    card = await club.start(4, mode="teams", lives=2)
    assert "🔵 **Team B** · 2 lives\n**2.** ben\n**4.** dan" in text_of(card)
    await club.play("ox")
    await club.slash(dan, "leavegame")
    assert (
        "🔴 **Team A** · 1 life\n**1.** ann\n**3.** cat\n"
        "🔵 **Team B** · 2 lives ◀\n**2.** ben\n**4.** dan · out\n"
    ) in private(await club.slash(ann, "status"))


async def test_the_status_of_a_party_shows_totals(club, ann, cat):
    await club.start(mode="party")
    hint = next(club.game.unused_on(("en-everyday",), club.game.demand))
    await cat.send(club.channel, hint)
    await club.wait(22)
    assert club.game.points[3] > 2
    status = private(await club.slash(ann, "status"))
    assert f"**3.** cat · {club.game.points[3]} points" in status
    assert "**1.** ann · 0 points" in status
