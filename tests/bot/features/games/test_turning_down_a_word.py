"""A word that waits for a vote cannot hold up a game."""

import pytest

from tests.bot.club import labels, private

NO, YES, DROP = "Turn it down", "Allow it", "Play on without them"


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("how", ["ignored", "turned down", "challenged"])
async def test_someone_who_leaves_an_unknown_word_behind_loses(club, ann, ben, how, restarts):
    await club.start(dictionary=how != "challenged")
    await club.play("gate earth house elbow window wzzq")
    if how == "turned down":
        await ann.click(club.last, label=NO)
    elif how == "challenged":
        await club.slash(ann, "challenge")
    if restarts:
        await club.restart()
    await club.wait(125)
    await ann.click(club.last, label=DROP)
    assert f"🏆 {ann.mention} wins" in club.ending.content
    assert "Unrated" not in await club.ratings(ann, ben)


async def test_a_word_shows_that_its_player_is_there_for_two_more_minutes(club, ben):
    await club.start(dictionary=True)
    await club.wait(121)
    reminder = club.last
    await club.play("pikachu")
    await club.wait(115)
    assert "still here" in private(await ben.click(reminder, label=DROP))
    await club.wait(10)
    assert (club.last.id != reminder.id, DROP in labels(club.last)) == (True, True)


async def test_a_word_is_turned_down_once_it_can_have_no_majority(club, ann, ben, cat, dan):
    await club.start(4, dictionary=True)
    await club.play("pikachu")
    question = club.last
    assert "other players decide" in private(await ann.click(question, label=NO))
    await ben.click(question, label=YES)
    await cat.click(question, label=NO)
    assert "already counted" in private(await cat.click(question, label=NO))
    await club.restart()
    assert labels(club.last) == [YES, NO]
    await ben.click(question, label=NO)
    assert ("turned down “pikachu”" in club.last.content, labels(club.last)) == (True, [])
    await club.play("pikachu")
    assert "so it does not count" in club.last.content
    await club.play("apple")
    assert "**apple** (1)" in club.last.content


async def test_alone_with_computers_there_is_nobody_to_turn_it_down(club):
    await club.start(1, computers=1, dictionary=True)
    await club.play("pikachu")
    assert labels(club.last) == [YES]
