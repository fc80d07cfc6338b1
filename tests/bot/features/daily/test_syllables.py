"""The puzzles that link by syllable."""

import pytest

from bot.features.daily.examples import SYLLABLE_EXAMPLES
from bot.features.daily.store import DailyStore
from referee.daily.puzzle import LINKED_BY_SYLLABLE, Puzzle
from referee.daily.route import Route
from tests.bot.club import private
from tests.bot.features.daily.test_daily import daily, today


@pytest.mark.parametrize("code", LINKED_BY_SYLLABLE)
def test_each_example_is_a_route_of_real_words(code):
    for example in SYLLABLE_EXAMPLES[code]:
        words = tuple(example.split())
        route = Route(puzzle := Puzzle(0, code, words[::2], words))
        assert puzzle.is_by_syllable and route.add(example) is None and route.is_finished, example


@pytest.mark.parametrize(
    ("route", "rule", "example", "start", "wrong"),
    [
        ("mela lago gomma", "**last syllable**", "**luna** → nave → **vela**", "LA", "album"),
        ("mela album mare", "as the one before ends", "**luna** → alto → **orso**", "A", "lago"),
    ],
)
async def test_a_stored_puzzle_is_explained_and_played_by_its_own_link(
    club, ann, route, rule, example, start, wrong
):
    words = tuple(route.split())
    DailyStore(club.store).keep(Puzzle(today(club), "it", words[::2], words))
    shown = private(await daily(club, ann, language="it"))
    assert rule in shown and example in shown
    shown = private(await daily(club, ann, f"mela {wrong}"))
    assert f"does not start with **{start}**" in shown
    assert f"The next word starts with **{start}**" in shown
    assert "You made par" in private(await daily(club, ann, route))
