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


@pytest.mark.parametrize("lives", [3, 5])
async def test_a_knockout_among_people_is_left_to_the_clock(club, ben, lives):
    await club.start(lives=lives, timer=10)
    await club.wait(150)
    assert f"{ben.mention} wins" in club.ending.content


async def test_whoever_leads_on_points_keeps_the_win_and_the_rating(club, ann, ben):
    await club.start(rounds=30, timer=10)
    await club.play("elephant tree engine egg gearbox")
    await club.wait(100)
    assert f"closed this game.\n🏆 {ann.mention} wins" in club.ending.content
    anns, bens = map(int, await club.ratings(ann, ben))
    assert (anns > 1000 > bens, (await club.stats(ben))["Losses"]) == (True, "1")


async def test_others_absence_does_not_close_the_game_on_someone_who_has_missed_no_turn(club, ann):
    club.people += [club.member(f"guest{number}") for number in range(7)]
    await club.start(11, computers=1, mode="knockout", timer=10)
    await club.play("maple")
    await club.wait(110)
    assert (club.game.ended, club.game.people_playing()) == (None, [1])
