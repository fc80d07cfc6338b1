"""Chooses each day's puzzle. It follows from the day and the language alone."""

import math
import random
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from referee.daily.par import Bridges, Edge, Words, letters_in
from referee.languages import LANGUAGES, Language
from referee.word_lists import word_list
from referee.words.word_tiers import frequent

STOPS = 5
FEWEST_BRIDGES, MOST_BRIDGES = 3, 12
MOST_BEST_ORDERS = 4
# Each word has a cycle of one of these lengths, and may be a stop on only one day of it.
CYCLES = range(61, 68)
CANDIDATES, MOST_DRAWS = 40, 400
LONGEST_STOP, LONGEST_SHORTCUT = 10, 6
# A bridge is welcome on one day of its cycle. On the others it rests, and counts against a puzzle
# by its traffic, up to that of a busy one.
BRIDGE_CYCLE, BUSY_TRAFFIC = 12, 0.008
# Too few of Vietnamese's everyday words link with each other, so on some days no draw passes.
PUZZLE_LANGUAGES = tuple(code for code in LANGUAGES if code != "vi")
# Most words of these end in a vowel, and few nouns lead from a vowel to a consonant. Linked by the
# last letter, their puzzles would need the same few bridges day after day: in Italian, one
# bridge would make par on two days in five.
LINKED_BY_SYLLABLE = ("es", "it", "pt")

# Of Python's random functions, only `random()` is promised to stay the same in every version.
Chance = Callable[[], float]


class Puzzle(NamedTuple):
    """One day's puzzle in one language. Its words are keys."""

    day: int
    """Days are counted from 1 January 1970, in UTC."""
    language: str
    stops: Words
    route: Words
    """A route that makes par."""

    @property
    def bridges(self) -> Words:
        return tuple(word for word in self.route if word not in self.stops)

    @property
    def par(self) -> int:
        return letters_in(*self.bridges)

    @property
    def is_by_syllable(self) -> bool:
        """The route shows this, so a stored puzzle keeps the link that it was made for."""
        starts = LANGUAGES[self.language].starts
        return self.language in LINKED_BY_SYLLABLE and not all(
            after.startswith(starts(word, 1)) for word, after in pairwise(self.route)
        )

    @property
    def rules(self) -> Language:
        """Its language, with the link that this puzzle is played by."""
        return _by_syllable(self.language) if self.is_by_syllable else LANGUAGES[self.language]


def puzzle_for(day: int, code: str) -> Puzzle | None:
    """Draw some puzzles that pass the tests, and take the least dull. This takes about 0.1 s."""
    if code not in PUZZLE_LANGUAGES:
        return None
    nouns, _ = _bridges(code)
    candidates = dict(islice(_candidates(day, code), CANDIDATES))
    edges = {puzzle: _par_edges(nouns, puzzle) for puzzle in candidates}
    uses = Counter(edge for found in edges.values() for edge in found)
    busy = {edge: min(nouns.traffic(edge) / BUSY_TRAFFIC, 1) for edge in uses}

    # Left alone, nearly every puzzle would have one free link and three bridges.
    wanted = FEWEST_BRIDGES + (random.Random(day).random() < 0.6)

    def dullness(puzzle: Puzzle) -> float:
        bridges, language = puzzle.bridges, LANGUAGES[code]
        # A bridge that many of the day's draws use is one that would win day after day.
        how_usual = sum(uses[edge] - 1 for edge in edges[puzzle]) / len(candidates)
        resting = math.fsum(busy[edge] for edge in edges[puzzle] if _is_resting(edge, day))
        beaten_by = candidates[puzzle]
        cannot_be_beaten = puzzle.par == language.min_letters * len(bridges)
        alike = STOPS - len(set(map(language.opening, puzzle.stops)))
        off_shape = abs(len(bridges) - wanted)
        # The weights were found by trial. `make bench ONLY=puzzles` shows their effect.
        stale = 26 * how_usual + 12 * resting
        return stale + 3 * beaten_by + 2 * cannot_be_beaten + 2 * off_shape + alike

    return min(candidates, key=dullness, default=None)


def _candidates(day: int, code: str) -> Iterator[tuple[Puzzle, float]]:
    """Each comes with the letters that could be saved with common words that are not nouns."""
    nouns, common = _bridges(code)
    chance = random.Random(f"{code}:{day}").random
    for stops in _draws(nouns, day, chance):
        if route := _par_route(nouns, stops):
            puzzle, bounds = Puzzle(day, code, stops, route), common.bounds(stops)
            nearly_par = puzzle.par + LANGUAGES[code].min_letters
            if worse := [order for order, letters in bounds.items() if letters > nearly_par]:
                listed = worse[int(chance() * len(worse))]
                yield puzzle._replace(stops=listed), puzzle.par - min(bounds.values())


@lru_cache(maxsize=1)
def _bridges(code: str) -> tuple[Bridges, Bridges]:
    """The everyday nouns, and those together with the commonest words of every kind.

    Only the nouns are screened, so the others are counted and never shown.
    """
    language = _by_syllable(code) if code in LINKED_BY_SYLLABLE else LANGUAGES[code]
    language = replace(language, starts=cache(language.starts))  # Each noun is in both graphs.
    nouns = list(word_list(f"{code}-everyday").starting(""))
    commonest = (w for w in word_list(frequent(code)[0]).starting("") if len(w) <= LONGEST_SHORTCUT)
    return Bridges(language, nouns), Bridges(language, dict.fromkeys([*nouns, *commonest]))


@cache
def _by_syllable(code: str) -> Language:
    link = LANGUAGES[code].links["syllable"]
    return replace(LANGUAGES[code], starts=lambda key, overlap: link.starts(key))


def _draws(nouns: Bridges, day: int, chance: Chance) -> Iterator[Words]:
    """Random stops seldom have short bridges, so each is drawn from those near the one before."""
    words = [word for word in nouns.node_after if _is_due(word, day)]

    def near(word: str) -> Sequence[str]:
        others = [other for other in words if 0 < nouns.gap(word, other) < math.inf]
        others.sort(key=lambda other: nouns.gap(word, other) + 3 * chance())
        return others[: len(words) // 2]

    neighbours, seen = {word: near(word) for word in words}, set()
    for _ in range(MOST_DRAWS):
        stops = [words[int(chance() * len(words))]]
        while len(stops) < STOPS and (free := [w for w in neighbours[stops[-1]] if w not in stops]):
            stops.append(free[int(chance() ** 2 * len(free))])
        if len(stops) == STOPS and frozenset(stops) not in seen:
            seen.add(frozenset(stops))
            yield tuple(stops)


def _is_due(word: str, day: int) -> bool:
    phase, cycle = divmod(zlib.crc32(word.encode()), len(CYCLES))
    return len(word) <= LONGEST_STOP and (day + phase) % CYCLES[cycle] == 0


def _is_resting(edge: Edge, day: int) -> bool:
    return (day + zlib.crc32(str(edge).encode())) % BRIDGE_CYCLE != 0


def _par_edges(nouns: Bridges, puzzle: Puzzle) -> set[Edge]:
    """A player may find any route that makes par, so the bridges of all of them count."""
    bounds, par = nouns.bounds(puzzle.stops), puzzle.par
    gaps = {pair for order in bounds if bounds[order] == par for pair in pairwise(order)}
    return {edge for pair in gaps for edge in nouns.edges_between(*pair)}


def _par_route(nouns: Bridges, stops: Words) -> Words | None:
    """This gives None if too many orders make par, or one does with too few bridges."""
    bounds = nouns.bounds(stops)
    par = min(bounds.values())
    best = [order for order, letters in bounds.items() if letters == par]
    bridged = (sum(nouns.gap(*pair) > 0 for pair in pairwise(order)) for order in best)
    if len(best) > MOST_BEST_ORDERS or min(bridged) < FEWEST_BRIDGES:
        return None
    # No route can be shorter than the least bound, so one that meets it is exactly par.
    route = nouns.route(best[0])
    return route if route and len(route) - STOPS <= MOST_BRIDGES else None
