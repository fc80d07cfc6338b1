"""A year of puzzles, against a naive search that shares no code with the solver."""

import itertools
import math
from collections import Counter, defaultdict
from datetime import date

import pytest

from referee import first_mistake
from referee.daily.par import Bridges
from referee.daily.puzzle import PUZZLE_LANGUAGES, Puzzle, puzzle_for
from referee.daily.route import Objection, Route
from referee.languages import ENGLISH, LANGUAGES
from referee.word_lists import word_list
from referee.words.dictionary import Vocabulary

FIRST_DAY = (date(2027, 1, 1) - date(1970, 1, 1)).days
# The share of a year's par routes that may have one and the same bridge. Nearly all words of these
# languages end in a vowel, and few of their nouns lead from a vowel to a consonant.
COMMONEST_BRIDGE = {"it": 0.5, "pt": 0.4, "es": 0.25, "fr": 0.25}


class NaiveSearch:
    """Tries longer and longer chains of everyday nouns. It lets a word be used twice."""

    def __init__(self, language):
        self.language, self.known = language, {}
        self.everyday = set(word_list(f"{language.code}-everyday").starting(""))
        self.moves = defaultdict(set)
        for word in self.everyday:
            if len(word) >= language.min_letters and not language.loses(word):
                for opening in {word[:1], word[:2]}:
                    self.moves[opening].add((len(word), language.starts(word, 1)))

    def gap(self, word, stop):
        asked = self.language.starts(word, 1)
        if asked not in self.known:
            self.known[asked] = self._reached_from(asked)
        return min(self.known[asked].get(opening, math.inf) for opening in (stop[:1], stop[:2]))

    def _reached_from(self, asked):
        found, after = {}, defaultdict(set, {0: set(asked)})
        while after:
            letters = min(after)
            for start in after.pop(letters) - found.keys():
                found[start] = letters
                for length, starts in self.moves[start]:
                    after[letters + length].update(starts)
        return found

    def scores(self, stops):
        gaps = {pair: self.gap(*pair) for pair in itertools.permutations(stops, 2)}
        return {
            order: [gaps[pair] for pair in itertools.pairwise(order)]
            for order in itertools.permutations(stops)
        }


@pytest.mark.parametrize("code", PUZZLE_LANGUAGES)
@pytest.mark.slow
def test_a_year_of_puzzles(code):
    search, last_served, bridges = NaiveSearch(LANGUAGES[code]), {}, Counter()
    for day in range(FIRST_DAY, FIRST_DAY + 365):
        puzzle = puzzle_for(day, code)
        stops, route = puzzle.stops, puzzle.route
        assert len(set(stops)) == 5 and {route[0], route[-1]} <= set(stops) <= set(route)
        assert set(route) <= search.everyday and first_mistake(route, 1, code) == []
        assert not any(map(Vocabulary(language=code).refuses, route))

        # The route shows that par can be made, and the search that nothing is shorter.
        scores = search.scores(stops)
        best = [gaps for gaps in scores.values() if sum(gaps) <= puzzle.par]
        assert {sum(gaps) for gaps in best} == {len("".join(route)) - len("".join(stops))}
        assert len(best) <= 4 and all(sum(map(bool, gaps)) >= 3 for gaps in best)
        assert sum(scores[stops]) > puzzle.par + LANGUAGES[code].min_letters

        assert all(day - last_served.get(stop, -math.inf) > 60 for stop in stops)
        last_served |= dict.fromkeys(stops, day)
        bridges.update(puzzle.bridges)
        for typed in (route, [Route(puzzle).spelled(key).typed or key for key in route]):
            played = Route(puzzle)
            assert played.add(" ".join(typed)) is None, typed
            assert (played.is_finished, played.score) == (True, puzzle.par), typed
    assert max(bridges.values()) <= 365 * COMMONEST_BRIDGE.get(code, 0.15), bridges.most_common(3)


def test_a_route_uses_no_word_twice_and_no_stop_as_a_bridge():
    stops = ("pie", "lake", "lamp")
    assert Bridges(ENGLISH, [*stops, "eel"]).route(stops) is None
    route = Bridges(ENGLISH, [*stops, "eel", "ell"]).route(stops)
    assert route == ("pie", "eel", "lake", "ell", "lamp")
    assert Bridges(ENGLISH, ["pie", "lake", "eel"]).route(("pie", "lake", "eel")) is None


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
