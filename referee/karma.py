"""What a word in an endless chain earns."""

from collections.abc import Sequence
from functools import cache

from referee.dictionary import word_list
from referee.shelves import COMMON, FAMILIAR

MISTAKE = 10
REMEMBERED = 5
LETTERS = 26


@cache
def _supply(opening: str) -> float:
    """How many familiar words start so, beside an average letter's 1."""
    shelves = [word_list(COMMON), word_list(FAMILIAR)]
    starting = sum(1 for shelf in shelves for _ in shelf.starting(opening))
    return starting * LETTERS / sum(len(shelf.trie) for shelf in shelves)


def karma_for(word: str, recent_endings: Sequence[str]) -> int:
    """It halves for each of the player's recent words that left the same letter."""
    start = _supply(word[0])
    earned = 2 + 2 * (start < 0.7) + 2 * (start < 0.25) + 2 * (_supply(word[-1]) >= 1)
    return earned >> recent_endings.count(word[-1])
