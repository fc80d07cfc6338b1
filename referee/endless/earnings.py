"""What a word in an endless chain earns."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.languages import LANGUAGES
from referee.word_lists import count_starting, word_list
from referee.words import word_tiers

WORD, MISTAKE = 2, 10
REMEMBERED = 5


class Earning(NamedTuple):
    """A word's karma, and what was added to or taken from `WORD` to give it."""

    karma: int
    for_start: int
    for_end: int
    halved: int


def _supply(code: str, opening: str) -> float:
    """How many familiar words start so, beside an average letter's 1. More earn no more."""
    lists, openings = word_tiers.frequent(code), LANGUAGES[code].openings
    total = sum(len(word_list(name).trie) for name in lists)
    return count_starting(lists, opening, total // openings + 1) * openings / total


def letter_left(word: str, code: str) -> str:
    return LANGUAGES[code].starts(word, 1)[0][:1]


def karma_for(word: str, code: str, recently_left: Sequence[str]) -> Earning:
    language = LANGUAGES[code]
    start = _supply(code, language.opening(word))
    end = sum(_supply(code, opening) for opening in language.starts(word, 1))
    for_start, for_end = 2 * (start < 0.7) + 2 * (start < 0.25), 2 * (end >= 1)
    whole = WORD + for_start + for_end
    # It halves for each of the player's recent words that left the same letter.
    kept = whole >> recently_left.count(letter_left(word, code) or "?")
    return Earning(kept, for_start, for_end, whole - kept)
