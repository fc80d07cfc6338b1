"""What a bare /leaderboard shows, and its menu."""

import pytest

from tests.bot.club import DAY, menu_of, pick, private
from tests.bot.features.standings.puzzles import solve
from tests.bot.features.standings.test_seasons import WON_BY_ANN, game, until_the_end_of
from tests.bot.features.standings.test_standings import board


async def title(club, **options):
    shown = await board(club, club.mod, **options)
    return shown.content.splitlines()[0].removeprefix("🏆 **Leaderboard** · ")


async def endless(club, words):
    await club.slash(club.mod, "endless start")
    await club.chain(words)


async def test_a_server_that_plays_games_gets_ratings_once_it_has_them(club):
    assert await title(club) == "rating"
    await game(club, "gate ox")
    assert await title(club) == "wins"
    await game(club, WON_BY_ANN)
    assert await title(club) == "rating"


@pytest.mark.parametrize(("language", "name"), [("en", "English"), ("fr", "Français")])
async def test_a_server_that_does_the_puzzle_gets_its_latest_scores(club, ann, language, name):
    await until_the_end_of(club, "week")
    await club.wait(60)
    await solve(club, ann, language)
    for period in ("today", "yesterday", "this week"):
        assert (await title(club)).startswith(f"daily ({name}) · {period}")
        assert "**1.** ann" in club.last.content
        await club.wait(DAY)


async def test_a_server_with_a_chain_gets_its_words(club):
    await endless(club, "apple egg")
    assert await title(club) == "chain-words"


async def test_what_the_most_people_have_played_lately_comes_first(club, ann):
    await game(club, WON_BY_ANN)
    await solve(club, ann)
    assert await title(club) == "rating"
    await endless(club, "apple egg gate")
    assert await title(club) == "chain-words"
    await club.wait(14 * DAY)
    assert await title(club) == "chain-words"
    await solve(club, ann)
    assert (await title(club)).startswith("daily")


async def test_a_period_alone_ranks_the_puzzle_where_nobody_has_won_a_game(club, ann):
    await solve(club, ann)
    assert await title(club, period="week") == "daily (English) · this week"
    assert await title(club, by="wins", period="week") == "wins · this week"
    assert await title(club, period="last-week") == "daily (English) · last week"


async def test_a_period_alone_goes_by_what_most_people_play(club, ann, ben, cat):
    for person in (ann, ben, cat):
        await solve(club, person)
    await club.start(2)
    await club.play("apple earth hotel ox")
    assert await title(club, period="week") == "daily (English) · this week"


async def test_the_menu_has_the_other_periods_and_boards_with_the_empty_ones_last(club, ann):
    await endless(club, "apple egg")
    choices = menu_of((await board(club, ann)).message)
    assert [label for label, choice in choices.items() if not choice.description] == [
        "Words in endless chains · this week",
        "Words in endless chains · this month",
        "Karma · all time",
    ]
    assert list(choices)[3:] == [
        "Words in endless chains · last week",
        "Words in endless chains · last month",
        "Rating",
        "Wins · all time",
        "Words in games · all time",
        "Longest chains",
        "Daily puzzle · today",
    ]


async def test_a_pick_changes_your_own_board_and_answers_others_in_private(club, ann, ben):
    await game(club, WON_BY_ANN)
    shown = await board(club, ann)
    await club.restart()
    own = await pick(ben, shown, "Wins · this week")
    assert "wins · this week\n**1.** ann" in private(own) and "· rating" in shown.content
    await pick(ben, own.response, "Words in games · all time")
    assert "ben: rank **2** · 2 words" in private(own)
    await pick(ann, shown, "Wins · last week")
    assert "wins · last week\nNobody" in shown.content


async def test_the_longest_chains_from_the_menu_have_the_running_ones(club, ann):
    await endless(club, "apple egg")
    await pick(ann, shown := await board(club, ann), "Longest chains")
    assert f"<#{club.channel.id}> · 2 words" in shown.content
