"""A clock and computers do not play on with nobody there."""

import pytest

from tests.bot.club import text_of


def said(club):
    return "\n".join(map(text_of, club.posts()))


@pytest.mark.parametrize(("people", "computers"), [(1, 24), (2, 0)])
async def test_a_game_closes_once_each_person_has_missed_three_turns(club, people, computers):
    await club.start(people, computers=computers, rounds=30, timer=10)
    await club.wait(300)
    assert "Nobody has answered for several turns" in club.ending.content
    assert said(club).count("time ran out") == 3 * people
    with club.silence():
        await club.wait(300)


@pytest.mark.parametrize("text", ["gate", "I really cannot think of one"])
async def test_anything_that_a_player_says_keeps_it_open(club, ann, text):
    await club.start(rounds=5, timer=10)
    await club.wait(45)
    await ann.send(club.channel, text)
    await club.wait(40)
    assert not club.game.ended


async def test_a_knockout_that_the_clock_decides_keeps_its_winner(club, ben):
    await club.start(lives=3, timer=10)
    await club.wait(100)
    assert f"{ben.mention} wins" in club.ending.content
