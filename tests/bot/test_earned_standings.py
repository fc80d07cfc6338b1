"""Wins and ratings that cannot be had for nothing."""

import itertools

import pytest

from tests.bot.club import DAY, text_of
from tests.bot.test_privacy import forget

TWO_EACH = "gate earth hat top"


async def figure(club, name):
    return [(await club.stats(person)).get(name) for person in club.people[:3]]


@pytest.mark.parametrize("words", ["ox", "gate earth hat ox"])
async def test_a_game_counts_only_when_each_has_played_two_legal_words(club, words):
    await club.start(mode="knockout")
    await club.play(words)
    assert await figure(club, "Rating") == ["Unrated", "Unrated", None]
    assert await figure(club, "Wins") == ["0", "0", None]


async def test_mistakes_are_not_words_played(club):
    await club.start(lives=3)
    await club.play("ox ox ox ox ox")
    assert await figure(club, "Rating") == ["Unrated", "Unrated", None]


async def test_an_early_leaver_is_last_and_spoils_nothing(club, cat):
    await club.start(3, mode="knockout")
    await club.slash(cat, "leavegame")
    await club.play(f"{TWO_EACH} ox")
    loser, winner, leaver = map(int, await figure(club, "Rating"))
    assert winner > loser > leaver
    assert await figure(club, "Wins") == ["0", "1", "0"]


async def test_an_opponent_who_only_leaves_gives_nothing(club, ben):
    await club.start()
    await club.play("gate earth hat")
    await club.slash(ben, "leavegame")
    assert (await figure(club, "Rating"))[0] == "Unrated"


async def test_a_vote_to_stop_does_not_save_a_leaver(club, ann, ben, cat):
    await club.start(3)
    await club.play(f"{TWO_EACH} pen net")
    await club.slash(cat, "leavegame")
    await club.restart()
    for person in (ann, ben):
        await club.slash(person, "stopgame", vote=True)
    *stayed, leaver = await figure(club, "Rating")
    assert (stayed, int(leaver) < 1000) == (["Unrated", "Unrated"], True)


@pytest.mark.parametrize("mode", ["classic", "knockout", "points"])
async def test_stopping_concedes_the_win(club, ann, ben, mode):
    await club.start(mode=mode)
    await club.play(TWO_EACH)
    await club.slash(ann, "stopgame")
    assert f"{ben.mention} wins" in club.ending.content
    assert await figure(club, "Wins") == ["0", "1", None]


async def test_in_a_game_for_points_only_the_leader_wins_by_a_stop(club, ann):
    await club.start(3, mode="points")
    await club.play("gate elephant top pen newspaper rat")
    await club.slash(ann, "stopgame")
    assert await figure(club, "Wins") == ["0", "1", "0"]


async def ben_wins(club):
    await club.start()
    await club.play(f"{TWO_EACH} ox")
    return int((await figure(club, "Rating"))[1])


async def test_games_between_the_same_people_count_for_less_within_a_day(club, ann, cat):
    ratings = [1000, *[await ben_wins(club) for _ in range(9)]]
    gains = [later - earlier for earlier, later in itertools.pairwise(ratings)]
    assert gains[1] < gains[0] / 2
    assert (gains[-1] <= 1, ratings[-1] - 1000 < 2 * gains[0]) == (True, True)
    club.people[0] = cat
    assert await ben_wins(club) > ratings[-1] + 50
    club.people[0] = ann
    before = await ben_wins(club)
    await club.wait(DAY + 1)
    assert await ben_wins(club) > before + 30


async def test_a_pardoned_ending_is_no_meeting(club, ann, ben):
    once = await ben_wins(club)
    await ben.click(club.with_button("That was chat"), label="That was chat")
    await club.play("ox")
    assert int((await figure(club, "Rating"))[1]) == once


async def test_a_rating_is_provisional_until_it_rests_on_five_games(club, ben):
    shown = []
    for _ in range(5):
        await ben_wins(club)
        texts = [
            text_of((await club.slash(ben, name)).response) for name in ("stats", "leaderboard")
        ]
        shown.append(["provisional" in text for text in texts])
    assert shown == [[True, True]] * 4 + [[False, False]]


async def test_a_loser_who_is_forgotten_after_each_game_is_still_the_same_opponent(club, ann):
    ratings = []
    for _ in range(6):
        ratings.append(await ben_wins(club))
        await forget(club, ann)
    assert ratings[-1] - ratings[-2] < 10
