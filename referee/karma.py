"""What a word in an endless chain earns."""

from collections.abc import Sequence
from functools import cache

from referee import word_tiers
from referee.dictionary import word_list
from referee.languages import LANGUAGES

MISTAKE = 10
REMEMBERED = 5


@cache
def _supply(code: str, opening: str) -> float:
    """How many familiar words start so, beside an average letter's 1."""
    lists = [word_list(name) for name in word_tiers.frequent(code)]
    starting = sum(1 for each in lists for _ in each.starting(opening))
    total = sum(len(each.trie) for each in lists)
    return starting * LANGUAGES[code].openings / total


def letter_left(word: str, code: str) -> str:
    return LANGUAGES[code].starts(word, 1)[0][:1]


def karma_for(word: str, code: str, recently_left: Sequence[str]) -> int:
    """It halves for each of the player's recent words that left the same letter."""
    language = LANGUAGES[code]
    start = _supply(code, language.opening(word))
    end = sum(_supply(code, opening) for opening in language.starts(word, 1))
    earned = 2 + 2 * (start < 0.7) + 2 * (start < 0.25) + 2 * (end >= 1)
    return earned >> recently_left.count(letter_left(word, code) or "?")
