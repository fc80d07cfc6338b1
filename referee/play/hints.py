"""A nudge towards a word, for the player on turn."""

import re
from itertools import islice
from typing import NamedTuple

from referee.languages import ENGLISH
from referee.languages.english import fold
from referee.play.base import Play
from referee.words import word_tiers
from referee.words.definitions import define
from referee.words.remarks import is_close

LOOKED_AT = 40


class Hint(NamedTuple):
    """A word's first letters, its length, and perhaps a clue to its meaning, in English."""

    opening: str
    length: int
    clue: str


def hint_for(play: Play) -> Hint | None:
    """A hint, which stays the same all through a turn."""
    language = play.language
    tiers = word_tiers.sayable(play.options, "easy")
    found = (list(islice(play.unused_on(tier, play.demand), LOOKED_AT)) for tier in tiers)
    if not (words := next(filter(None, found), [])):
        return None
    # A hint shows more than the start, which takes a word with more to hide.
    long = language.min_letters if language.sounds_out else max(len(play.link), 2) + 2
    long += language is ENGLISH
    clues = {word: _clue(play, word) for word in words}
    word = min(words, key=lambda word: (len(word) < long, not clues[word], abs(len(word) - long)))
    spelled = word_tiers.spelling(play.options, word) or word
    shown = min(len(play.link) + 2, len(word) - 1)
    rest = language.sounds_out(word, shown) if language.sounds_out else ""
    return Hint(spelled[:shown].rstrip() + rest, len(word.replace(" ", "")), clues[word])


def _clue(play: Play, word: str) -> str:
    for base, _, gloss in define(word, play.language.code, play.options.theme)[:1]:
        if play.language is not ENGLISH:
            # The English name of a place, or a word that English shares, gives all away.
            is_plain = play.options.theme in ("places", "cities") or is_close(fold(base), word)
            return "" if is_plain else base
        if base.replace(" ", "").lower() == word:
            return re.sub(rf"(?i)\b{word[:4]}\w*", "…", gloss)
    return ""
