import re

import pytest

from referee.word_lists import word_list
from tests.bot.club import labels, private, text_of


async def test_a_real_word_stands_and_the_challenge_is_free(club, ann, ben):
    await club.start()
    assert "no word to challenge" in private(await club.slash(ben, "challenge"))
    await club.play("gate")
    assert "other players" in private(await club.slash(ann, "challenge"))
    assert "not playing" in private(await club.slash(club.mod, "challenge"))
    await club.slash(ben, "challenge")
    assert "**gate** stands" in club.last.content
    await club.play("earth")
    assert "**earth** (2)" in club.last.content


async def test_an_unknown_word_is_withdrawn_and_its_author_plays_again(club, ann, ben):
    await club.start(mode="points")
    await club.play("gate ezzq")
    await ann.click((await club.slash(ann, "status")).response, label="Challenge")
    assert "“ezzq” is withdrawn" in club.last.content
    await club.restart()
    await club.play("ezzq earth")
    assert f"**earth** (2) +5 · {ann.mention}, your letter is **H** · round 2" in club.last.content
    assert club.game.points == {1: 4, 2: 5}


async def test_the_table_can_allow_a_withdrawn_word_for_good(club, ben):
    await club.start()
    await club.play("pikachu")
    await club.slash(ben, "challenge")
    await ben.click(club.last, label="Allow it")
    assert "**pikachu** (1)" in club.last.content
    await club.slash(ben, "challenge")
    assert "stands" in club.last.content


async def test_hints_are_private_limited_and_in_the_recap(club, ann, ben):
    await club.start()
    await club.play("gate")
    assert "player on turn" in private(await club.slash(ann, "hint"))
    for words in ("eagle edge", "else eve"):
        with club.requests() as made:
            hint = private(await club.slash(ben, "hint"))
        assert len(made) == 1
        opening, length = re.search(r"\*\*(e\w+)\*\*…, a word of (\d+)", hint).groups()
        assert int(length) in map(len, word_list().starting(opening))
        await club.restart()
        assert private(await club.slash(ben, "hint")) == hint
        await club.play(words)
    assert "used your hints" in private(await club.slash(ben, "hint"))
    await club.play("ox")
    assert f"Hints: P2 {ben.mention} **2**" in club.last.content


@pytest.mark.parametrize(
    ("word", "said"),
    [("Apple!", "fruit"), ("geese", "from goose"), ("went", "from go"), ("hopped", "from hop)")],
)
async def test_define_is_public_and_knows_inflections(club, ann, word, said):
    await club.slash(ann, "define", word=word)
    assert said in club.last.content


@pytest.mark.parametrize(("word", "said"), [("zzq", "no definition"), ("@everyone hi", "one word")])
async def test_define_without_an_answer(club, ann, word, said):
    assert said in private(await club.slash(ann, "define", word=word))


async def test_votes_are_counted_again_when_a_voter_leaves(club, ben, cat):
    await club.start(3, dictionary=True)
    await club.play("pikachu")
    await ben.click(club.last, label="Allow it")
    await club.slash(cat, "leavegame")
    assert f"**pikachu** (1) · {ben.mention}" in club.last.content


async def test_a_game_in_which_a_seat_said_nothing_is_unrated(club, ann, ben):
    await club.start(timer=10)
    await club.play("gate")
    await club.wait(11)
    assert await club.ratings(ann, ben) == ["Unrated", "Unrated"]


async def test_stopping_is_the_stoppers_rated_loss(club, ann, ben):
    await club.start()
    await club.play("gate earth hat top")
    await club.slash(ann, "stopgame")
    loser, other = map(int, await club.ratings(ann, ben))
    assert loser < 1000 < other


async def test_a_moderator_who_is_out_cannot_undo_the_loss(club):
    club.people[0] = club.mod
    await club.start(3, mode="knockout")
    await club.play("gate earth hat top pen net ox")
    await club.slash(club.mod, "stopgame")
    assert int((await club.stats(club.mod))["Rating"]) < 1000


@pytest.mark.parametrize("by", ["moderator", "table"])
async def test_a_moderator_or_the_whole_table_stops_it_unrated(club, ann, ben, cat, by):
    await club.start(3)
    await club.play("gate earth hat")
    if by == "table":
        offer = (await club.slash(ann, "stopgame", vote=True)).response
        await ben.click(offer, label="Agree to stop")
        assert "Rematch" not in labels(club.last)
        await club.restart()
        await cat.click(offer, label="Agree to stop")
    else:
        await club.slash(club.mod, "stopgame")
    assert "stop" in club.ending.content
    figures = await club.stats(ann)
    assert (figures["Losses"], figures["Rating"]) == ("0", "Unrated")


async def test_the_leaderboard_drops_who_has_left_until_they_are_back(club, ann, ben):
    await club.start()
    await club.play("gate earth hat top pen ox")
    club.guild.remove_member(ann)
    for by in ("rating", "chains"):
        board = text_of((await club.slash(ben, "leaderboard", by=by)).response)
        assert ann.name not in board
        assert ben.name in board
    await club.slash(club.guild.add_member(ann.user), "leaderboard")
    assert f"**1.** {ann.name}" in club.last.content
