"""A search for par that shares no code with the solver."""

import itertools
import math
from collections import defaultdict

from referee.chain import Chain
from referee.languages import LANGUAGES
from referee.word_lists import word_list

LINKS = dict.fromkeys(("es", "it", "pt"), "syllable")


def openings(word):
    return [word[:length] for length in range(1, len(word) + 1)]


class NaiveSearch:
    """Tries longer and longer chains of everyday nouns. It lets a word be used twice."""

    def __init__(self, code):
        language, link, self.known = LANGUAGES[code], LINKS.get(code, ""), {}
        self.everyday = set(word_list(f"{code}-everyday").starting(""))
        self.starts = {word: Chain(language).starts(1, word, link) for word in self.everyday}
        self.moves = defaultdict(lambda: defaultdict(list))
        for word in self.everyday:
            if len(word) >= language.min_letters and not language.loses(word):
                for opening in openings(word):
                    self.moves[opening][len(word), self.starts[word]].append(word)

    def gap(self, word, stop):
        reached = self._reached_from(word)
        return min(reached.get(opening, math.inf) for opening in openings(stop))

    def scores(self, stops):
        gaps = {pair: self.gap(*pair) for pair in itertools.permutations(stops, 2)}
        return {
            order: [gaps[pair] for pair in itertools.pairwise(order)]
            for order in itertools.permutations(stops)
        }

    def bridges_in_par(self, puzzle):
        """The bridges of every route that makes par, and not only of the one that is shown."""
        best = (
            order for order, gaps in self.scores(puzzle.stops).items() if sum(gaps) == puzzle.par
        )
        pairs = {pair for order in best for pair in itertools.pairwise(order)}
        return {word for pair in pairs for word in self._on_the_way(*pair)} - set(puzzle.stops)

    def _on_the_way(self, word, stop):
        gap = self.gap(word, stop)
        for start, letters in self._reached_from(word).items():
            if letters >= gap:
                break
            for (length, _), alike in self.moves[start].items():
                if letters + length <= gap and letters + length + self.gap(alike[0], stop) == gap:
                    yield from alike

    def _reached_from(self, word):
        """The letters that it takes to reach each start, the nearest first."""
        asked = self.starts[word]
        if asked not in self.known:
            found, after = {}, defaultdict(set, {0: set(asked)})
            while after:
                letters = min(after)
                for start in after.pop(letters) - found.keys():
                    found[start] = letters
                    for length, starts in self.moves[start]:
                        after[letters + length].update(starts)
            self.known[asked] = found
        return self.known[asked]
