"""A nudge towards a word, for the player on turn."""

import re
from itertools import islice
from typing import NamedTuple

from referee import word_tiers
from referee.definitions import define
from referee.languages import ENGLISH
from referee.languages.english import fold
from referee.remarks import is_close
from referee.state import State

LOOKED_AT = 40


class Hint(NamedTuple):
    """A word's first letters, its length, and perhaps a clue to its meaning, in English."""

    opening: str
    length: int
    clue: str


def hint_for(game: State) -> Hint | None:
    """A hint, which stays the same all through a turn."""
    language = game.language
    tiers = word_tiers.sayable(game.options, "easy")
    found = (list(islice(game.unused_on(tier, game.demand), LOOKED_AT)) for tier in tiers)
    if not (words := next(filter(None, found), [])):
        return None
    # A hint shows more than the start, which takes a word with more to hide.
    long = language.min_letters if language.sounds_out else max(len(game.link), 2) + 2
    long += language is ENGLISH
    clues = {word: _clue(game, word) for word in words}
    word = min(words, key=lambda word: (len(word) < long, not clues[word], abs(len(word) - long)))
    spelled = word_tiers.spelling(game.options, word) or word
    shown = min(len(game.link) + 2, len(word) - 1)
    rest = language.sounds_out(word, shown) if language.sounds_out else ""
    return Hint(spelled[:shown].rstrip() + rest, len(word.replace(" ", "")), clues[word])


def _clue(game: State, word: str) -> str:
    for base, _, gloss in define(word, game.language.code, game.options.theme)[:1]:
        if game.language is not ENGLISH:
            # The English name of a place, or a word that English shares, gives all away.
            is_plain = game.options.theme in ("places", "cities") or is_close(fold(base), word)
            return "" if is_plain else base
        if base.replace(" ", "").lower() == word:
            return re.sub(rf"(?i)\b{word[:4]}\w*", "…", gloss)
    return ""
