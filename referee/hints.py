"""A nudge towards a word, for the player on turn."""

import re
from itertools import islice
from typing import NamedTuple

from referee import word_tiers
from referee.definitions import define
from referee.languages import ENGLISH
from referee.state import State

HINTS_EACH = 2
LOOKED_AT = 40


class Hint(NamedTuple):
    """A word's first letters, its length, and perhaps a clue to its meaning."""

    opening: str
    length: int
    clue: str


def hint_for(game: State) -> Hint | None:
    """A hint, which stays the same all through a turn."""
    for tier in word_tiers.sayable(game.options, "easy"):
        if words := list(islice(game.unused_on(tier, game.demand), LOOKED_AT)):
            is_english, long = game.language is ENGLISH, game.language.min_letters + 2
            clued = [
                (w, clue) for w in words if is_english and len(w) >= long and (clue := _clue(w))
            ]
            # A hint shows more than the start, which takes a word with more to hide.
            plain = min(words, key=lambda word: abs(len(word) - long))
            word, clue = min(clued or [(plain, "")], key=lambda pair: len(pair[0]))
            spelled = word_tiers.spelling(game.options, word) or word
            return Hint(spelled[: min(len(game.link) + 2, len(word) - 1)], len(word), clue)
    return None


def _clue(word: str) -> str:
    glosses = [meaning.gloss for meaning in define(word)[:1] if meaning.base == word]
    return re.sub(rf"(?i)\b{word[:4]}\w*", "…", glosses[0]) if glosses else ""
