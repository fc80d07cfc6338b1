"""A year of puzzles, against a naive search that shares no code with the solver."""

import math
from collections import Counter
from datetime import date
from itertools import pairwise

import pytest

from referee import Fault
from referee.daily.par import Bridges
from referee.daily.puzzle import PUZZLE_LANGUAGES, Puzzle, puzzle_for
from referee.daily.route import Objection, Route
from referee.languages import ENGLISH, LANGUAGES
from referee.word_lists import word_list
from referee.words.dictionary import Vocabulary
from tests.referee.daily.naive_search import NaiveSearch

FIRST_DAY = (date(2027, 1, 1) - date(1970, 1, 1)).days


@pytest.mark.parametrize("code", PUZZLE_LANGUAGES)
@pytest.mark.slow
def test_a_year_of_puzzles(code):
    search, last_served, bridges = NaiveSearch(code), {}, Counter()
    for day in range(FIRST_DAY, FIRST_DAY + 365):
        puzzle = puzzle_for(day, code)
        stops, route = puzzle.stops, puzzle.route
        assert len(set(stops)) == 5 and {route[0], route[-1]} <= set(stops) <= set(route)
        assert set(route) <= search.everyday and len(set(route)) == len(route)
        assert all(after.startswith(search.starts[word]) for word, after in pairwise(route))
        assert not any(map(Vocabulary(language=code).refuses, route))

        # The route shows that par can be made, and the search that nothing is shorter.
        scores = search.scores(stops)
        best = [gaps for gaps in scores.values() if sum(gaps) <= puzzle.par]
        assert {sum(gaps) for gaps in best} == {len("".join(route)) - len("".join(stops))}
        assert len(best) <= 4 and all(sum(map(bool, gaps)) >= 3 for gaps in best)
        assert sum(scores[stops]) > puzzle.par + LANGUAGES[code].min_letters

        assert all(day - last_served.get(stop, -math.inf) > 60 for stop in stops)
        last_served |= dict.fromkeys(stops, day)
        in_par = search.bridges_in_par(puzzle)
        assert in_par >= set(puzzle.bridges)
        bridges.update(in_par)
        for typed in (route, [Route(puzzle).spelled(key).typed or key for key in route]):
            played = Route(puzzle)
            assert played.add(" ".join(typed)) is None, typed
            assert (played.is_finished, played.score) == (True, puzzle.par), typed
    assert max(bridges.values()) < 365 * 0.15, bridges.most_common(3)


def test_a_route_uses_no_word_twice_and_no_stop_as_a_bridge():
    stops = ("pie", "lake", "lamp")
    assert Bridges(ENGLISH, [*stops, "eel"]).route(stops) is None
    route = Bridges(ENGLISH, [*stops, "eel", "ell"]).route(stops)
    assert route == ("pie", "eel", "lake", "ell", "lamp")
    assert Bridges(ENGLISH, ["pie", "lake", "eel"]).route(("pie", "lake", "eel")) is None


def test_the_edges_of_a_gap_are_those_of_all_its_shortest_ways():
    bridges = Bridges(ENGLISH, ["pie", "eat", "elk", "tin", "ten", "kin", "elephant", "nut"])
    e, t, k, n = map(bridges.node_after.get, ("pie", "eat", "elk", "tin"))
    assert bridges.edges_between("pie", "nut") == {(e, t), (t, n), (e, k), (k, n)}
    assert bridges.edges_between("pie", "eat") == set()


@pytest.mark.parametrize(
    ("code", "by_syllable", "by_letter"),
    [
        ("es", "luna nave vela", "luna azul libro"),
        ("it", "luna nave vela", "luna album mare"),
        ("pt", "sapo pote tela", "sapo ordem mar"),
    ],
)
def test_a_stored_puzzle_keeps_the_link_that_it_was_made_for(code, by_syllable, by_letter):
    for own, other in ((by_syllable, by_letter), (by_letter, by_syllable)):
        words = tuple(own.split())
        puzzle = Puzzle(0, code, words[::2], words)
        assert Route(puzzle).add(other).why is Fault.WRONG_LETTER
        route = Route(puzzle)
        assert route.add(own) is None and route.is_finished


def example():
    return Route(Puzzle(0, "en", ("zebra", "kiwi", "lamp"), ()))


@pytest.mark.parametrize(
    "text",
    [
        "zebra ask kiwi ill lamp",
        " Zebra,ASK , kiwi;ill\nlamp. ",
        "**zebra** → ask → **kiwi** -> ill - lamp 🎉",
        "ｚｅｂｒａ，ask、“kiwi”\u00a0ill\tlamp!",
    ],
)
def test_the_score_is_the_letters_in_the_bridges_however_they_are_typed(text):
    route = example()
    assert route.add(text) is None
    assert (route.is_finished, route.gaps, route.score) == (True, [3, 3], 6)


def test_a_gap_may_take_several_bridges_and_a_route_may_be_typed_again():
    route = example()
    assert route.add("zebra ant") is None
    assert route.add("zebra ant tank kiwi ill lamp pig").why is Objection.FINISHED
    assert route.gaps == [7, 3]


def test_a_route_cannot_grow_without_end():
    route = example()
    route.add("zebra")
    long_words = (w for w in word_list().starting("a") if w.endswith("a") and len(w) > 9)
    refused = next(filter(None, map(route.add, long_words)))
    assert refused.why is Objection.ROUTE_TOO_LONG and 180 < route.score <= 200
