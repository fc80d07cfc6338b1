"""A database that the bot wrote in format 11 must open whole. Never regenerate the fixture."""

import shutil
from pathlib import Path

from bot.store import open_store
from bot.store.boards import Ranking

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-11.sqlite"
GUILD, ANN, BEN = 1456074443980800020, 1456074443980800025, 1456074443980800027
TODAY = 20455


def test_the_puzzle_routes_streaks_and_seasons_of_format_11(tmp_path):
    with open_store(shutil.copy(FIXTURE, tmp_path / "games.db")) as store:
        (chain,) = store.restore()
        puzzle = store.daily.puzzle(TODAY, "en")
        assert (chain.game.chain.last, puzzle.stops[0], puzzle.par) == ("egg", "narration", 12)
        assert store.daily.route(ANN, puzzle).is_finished
        assert store.daily.route(BEN, puzzle).words == [("iguana", "")]
        assert (store.streaks.of(ANN, TODAY), store.streaks.of(BEN, TODAY)) == (2, 0)
        for board, value in {"daily": 20, "wins": 1, "chain-words": 1}.items():
            page = store.boards.page(GUILD, Ranking(board, "en", "week"), 1, ANN, TODAY)
            assert page.entries[0] == (1, value, [ANN])


def test_a_route_that_format_11_had_entered_is_not_entered_again(tmp_path):
    with open_store(shutil.copy(FIXTURE, tmp_path / "games.db")) as store:
        route = store.daily.route(ANN, store.daily.puzzle(TODAY, "en"))
        store.daily.save(ANN, route, GUILD, now=0)
        page = store.boards.page(GUILD, Ranking("daily", "en", "week"), 1, ANN, TODAY)
        assert page.entries[0] == (1, 20, [ANN])
