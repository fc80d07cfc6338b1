"""The first view, and which of several puzzles someone is playing."""

import pytest

from bot.features.daily.examples import EXAMPLES, example_for
from referee.daily.puzzle import PUZZLE_LANGUAGES, Puzzle, puzzle_for
from referee.daily.route import Route
from referee.languages import LANGUAGES
from tests.bot.club import DAY, help_pages, labels, private
from tests.bot.features.daily.places import day_in, par_words
from tests.bot.features.daily.test_daily import PAR_ROUTE, daily, solution, today, until


async def test_the_five_words_come_first_and_then_one_sentence_with_an_example(club, ann, served):
    shown = private(await daily(club, ann))
    _, words, goal, *_ = shown.splitlines()
    assert words == "📍 **zebra** · **kiwi** · **lamp** · **tiger** · **duck**"
    assert goal.startswith("Link these five") and goal.endswith(": **moon** → new → **window**")
    assert "stop" not in shown + (await help_pages(club, ann))["Daily puzzle"]


@pytest.mark.parametrize("code", PUZZLE_LANGUAGES)
def test_each_example_is_a_route_of_real_words(code):
    for example in EXAMPLES[code]:
        first, _, last = map(LANGUAGES[code].key, example.split())
        route = Route(Puzzle(0, code, (first, last), ()))
        assert route.add(example) is None and route.is_finished, example


@pytest.mark.parametrize("route", ["lava ask key", "lava ark key", "kiwi ill lamp"])
def test_the_example_gives_no_part_of_the_answer_away(route):
    first, _, last = words = tuple(route.split())
    assert example_for(Puzzle(0, "en", (first, last), words)) == ["moon", "new", "window"]


@pytest.mark.parametrize("begun", [0, 1])
async def test_a_typo_after_midnight_moves_nobody(club, ann, begun):
    await club.wait(DAY - 360)
    words = par_words(club, before := private(await daily(club, ann)))
    await daily(club, ann, " ".join(words[:begun]))
    await club.wait(420)
    result = await daily(club, ann, "zzqzz")
    assert "✋" in private(result) and "Today's puzzle" in labels(result.response.message)
    assert day_in(private(result)) == day_in(private(await daily(club, ann))) == day_in(before)
    assert "You made par" in private(await daily(club, ann, " ".join(words[begun:])))


async def test_a_puzzle_that_was_only_opened_yesterday_is_a_press_away(club, ann, served):
    await until(club, 23)
    await daily(club, ann)
    await until(club, 0)
    shown = (await daily(club, ann)).response
    assert day_in(shown.content) == today(club)
    await ann.click(shown, label="Yesterday's puzzle")
    assert "**zebra** · **kiwi**" in shown.content


async def test_one_of_todays_five_words_begins_it_even_if_it_would_fit_yesterdays(
    club, ann, served
):
    todays = puzzle_for(today(club) + 1, "en")
    bridges = {"e": "age", "i": "anti", "m": "aim", "n": "awn", "c": "arc"}
    stop = next(stop for stop in todays.stops if stop[0] in bridges)
    await daily(club, ann, f"zebra {bridges[stop[0]]}")
    await club.wait(DAY)
    shown = private(await daily(club, ann, stop))
    assert day_in(shown) == todays.day and f"🔗 **{stop}**\n" in shown


async def test_a_look_at_another_language_keeps_the_route_in_sight(club, ann, served):
    await daily(club, ann, "zebra")
    look = (await daily(club, ann, language="de")).response
    assert "your other route: **zebra**" in look.content and "English" in labels(look.message)
    assert "🔗 **zebra**" in private(await daily(club, ann))
    await daily(club, ann, language="de")
    assert "🔗 **zebra** → ark" in private(await daily(club, ann, "ark"))
    await ann.click(look, label="English")
    assert "🔗 **zebra** → ark" in look.content and "Deutsch" in labels(look.message)


async def test_two_routes_can_be_played_in_turn(club, ann, served):
    await daily(club, ann, "zebra")
    await daily(club, ann, language="de")
    first, second, *rest = solution(club, "de").split()
    await daily(club, ann, first)
    shown = private(await daily(club, ann, second))
    assert "Deutsch" in shown and "✋" not in shown
    assert "You made par" in private(await daily(club, ann, " ".join(rest)))
    assert "You made par" in private(await daily(club, ann, PAR_ROUTE.removeprefix("zebra")))


async def test_many_open_puzzles_fit_in_one_message(club, ann):
    for _ in range(2):
        for code in PUZZLE_LANGUAGES:
            shown = (await daily(club, ann, language=code)).response
        await club.wait(DAY)
    assert len(set(labels(shown.message))) == len(labels(shown.message)) <= 10
