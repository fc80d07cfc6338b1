import pytest

from bot.features.daily.store import DailyStore
from referee.daily.puzzle import Puzzle
from tests.bot.features.daily.test_daily import PAR_ROUTE, STOPS, today


@pytest.fixture
def served(club):
    """As if an earlier release, with other word lists, had already served today's puzzle."""
    DailyStore(club.store).keep(puzzle := Puzzle(today(club), "en", STOPS, (*PAR_ROUTE.split(),)))
    return puzzle
