"""Finds unused words, as quickly late in a game as early, and with a bound on the work."""

import math
import random
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import NamedTuple

from referee.chain import Chain
from referee.languages.language import ANY
from referee.play.demands import Demand
from referee.word_lists import word_list
from referee.words.own_themes import TemporaryList

MOST_LOOK_UPS, MOST_ENDINGS = 200, 300


def playable(linked: Iterable[str], demand: Demand, chain: Chain) -> Iterator[str]:
    """Those of some words with the right start that meet the demand.

    A chain looks up its used words in the database, so there the search soon gives up.
    """
    likely = (word for word in linked if not _is_ruled_out(word, demand, chain))
    asked = islice(likely, MOST_LOOK_UPS if chain.has_archive else None)
    return (word for word in asked if not chain.check(word, ANY, demand.min_letters))


def _is_ruled_out(word: str, demand: Demand, chain: Chain) -> bool:
    """This is quick, because it asks only what is in memory."""
    return (word in chain.positions and not chain.repeats) or not demand.fits(word)


class WordGroup(NamedTuple):
    """The words of some lists that have one opening, and perhaps one ending.

    A group is read whole when it is first needed, so its lists must be small, as a computer's are.
    """

    lists: tuple[str, ...]
    opening: str
    ending: str = ""
    among: tuple[str, ...] = ()
    """If any lists are named here, the group has only the words that are on one of them too."""

    def admits(self, word: str) -> bool:
        return not self.among or any(word in word_list(name) for name in self.among)


def _grouped(lists: tuple[str, ...], opening: str, letters: int) -> dict[str, Sequence[int]]:
    """Words by their last `letters`. They are kept as ids, a fifteenth of the size."""
    groups: dict[str, array[int]] = defaultdict(lambda: array("I"))
    for number, words in enumerate(map(word_list, lists)):
        for word, word_id in words.trie.iteritems(opening):
            groups[word[len(word) - letters :]].append(word_id * len(lists) + number)
    return dict(groups)


_grouped_for_good = cache(_grouped)


def by_ending(lists: tuple[str, ...], opening: str, letters: int) -> dict[str, Sequence[int]]:
    """A temporary list is always used alone, and keeps its own groups."""
    if not isinstance(words := word_list(lists[0]), TemporaryList):
        return _grouped_for_good(lists, opening, letters)
    known = words.groups.get(key := (opening, letters))
    return known or words.groups.setdefault(key, _grouped(lists, opening, letters))


@dataclass(slots=True)
class UnusedWords:
    """Goes through each group in an order fixed by the seed, and looks at a used word only once.

    What it remembers only saves time, so a game that is rebuilt gets the same words.
    """

    _spent: dict[tuple[object, ...], int] = field(default_factory=dict, compare=False)
    _endings: dict[tuple[object, ...], list[str]] = field(default_factory=dict, compare=False)

    def endings(self, group: WordGroup, letters: int, demand: Demand) -> list[str]:
        """The endings that a group may still have a word for."""
        key = (group.lists, group.opening, demand.on_letters)
        if key not in self._endings:
            self._endings[key] = [*by_ending(group.lists, group.opening, letters)][:MOST_ENDINGS]
        return self._endings[key]

    def matching(self, group: WordGroup, demand: Demand, chain: Chain, seed: int) -> Iterator[str]:
        """The group's words that meet the demand."""
        return playable(self._unspent(group, demand, chain, seed), demand, chain)

    def _unspent(self, group: WordGroup, demand: Demand, chain: Chain, seed: int) -> Iterator[str]:
        ids = by_ending(group.lists, group.opening, len(group.ending)).get(group.ending, ())
        key = (group, demand.on_letters)
        first = self._spent.get(key, 0)
        if first == len(ids):
            endings = self._endings.get((group.lists, group.opening, demand.on_letters), [])
            if group.ending in endings:
                endings.remove(group.ending)
            return
        rng = random.Random(f"{seed}:{group.opening}:{group.ending}")
        start, stride = rng.randrange(len(ids)), rng.randrange(len(ids))
        while math.gcd(stride, len(ids)) != 1:
            stride += 1
        for number in range(first, len(ids)):
            word_id, source = divmod(ids[(start + number * stride) % len(ids)], len(group.lists))
            word = word_list(group.lists[source]).trie.restore_key(word_id)
            if group.admits(word) and not _is_ruled_out(word, demand, chain):
                yield word
            # The last word may be one that the game is only supposing.
            elif number == self._spent.get(key, 0) and word != chain.last:
                self._spent[key] = number + 1
