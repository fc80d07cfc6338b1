"""The puzzle's figures in /stats, and what comes first there."""

from tests.bot.club import DAY, text_of
from tests.bot.features.daily.test_daily import until
from tests.bot.features.standings.puzzles import solve
from tests.bot.features.standings.test_seasons import WON_BY_ANN, game


async def test_a_puzzle_player_has_figures_and_keeps_the_best_streak(club, ann):
    await until(club, 12)
    for days in (1, 3, 0):
        await solve(club, ann)
        await club.wait(days * DAY)
    assert await club.stats(ann) == {
        "Puzzle streak": "1 day",
        "Best streak": "2 days",
        "Puzzles finished": "3",
        "Par or better": "3",
    }


async def test_only_you_can_show_your_puzzles_where_you_have_no_score(club, ann):
    await solve(club, ann)
    other = club.env.create_guild()
    channel = other.create_text_channel("games")
    ann_there, ben_there = (other.add_member(each.user) for each in club.people[:2])
    await club.env.settle()
    asked = (await ben_there.slash(channel, "stats", member=ann_there)).response
    assert text_of(asked) == "ann has not finished a game or a puzzle here yet."
    assert "Puzzles finished\n1" in text_of((await ann_there.slash(channel, "stats")).response)


async def test_what_someone_has_played_the_most_comes_first(club, ann):
    await game(club, WON_BY_ANN)
    assert next(iter(await club.stats(ann))) == "Games"
    await solve(club, ann)
    assert next(iter(await club.stats(ann))) == "Puzzle streak"
    await game(club, WON_BY_ANN)
    assert next(iter(await club.stats(ann))) == "Games"
