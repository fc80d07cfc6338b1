"""A nudge towards a word, for the player on turn."""

import re
from itertools import groupby, islice
from typing import NamedTuple

from referee.languages import ENGLISH
from referee.languages.english import fold
from referee.play import sayable
from referee.play.base import Play
from referee.words import word_tiers
from referee.words.definitions import define
from referee.words.own_themes import own_theme
from referee.words.remarks import is_close

LOOKED_AT = 40


class Hint(NamedTuple):
    """A word's first letters, its length, and perhaps a clue to its meaning, in English."""

    opening: str
    length: int
    clue: str


def hint_for(play: Play) -> Hint | None:
    """A hint, which stays the same all through a turn. With nothing to say, there is none."""
    groups = sayable.groups(play.options, "easy", play.starts)
    for (_, among), tier in groupby(groups, key=lambda group: (group.lists, group.among)):
        words = (word for group in tier for word in play.unused(group, play.demand))
        hints = {word: _hint(play, word) for word in islice(words, LOOKED_AT)}
        # Without a clue, a word that is no everyday noun takes more letters to guess.
        least = len(play.link) + (2 if among else 1)
        telling = {word: it for word, it in hints.items() if it.clue or len(it.opening) >= least}
        if telling:
            return _best(play, telling)
    return None


def _best(play: Play, hints: dict[str, Hint]) -> Hint:
    """A hint shows more than the start, which takes a word with more to hide."""
    language = play.language
    long = language.min_letters if language.sounds_out else max(len(play.link), 2) + 2
    long += language is ENGLISH
    return hints[min(hints, key=lambda w: (len(w) < long, not hints[w].clue, abs(len(w) - long)))]


def _hint(play: Play, word: str) -> Hint:
    language, spelled = play.language, word_tiers.spelling(play.options, word) or word
    if language.readings and language.name_key(spelled) != word:
        spelled = word  # A few kanji would give all of it away.
    shown = min(len(play.link) + 2, len(word) - 1)
    rest = language.sounds_out(word, shown) if language.sounds_out else ""
    (opening,) = play.as_typed((spelled[:shown].rstrip(),))
    return Hint(opening + rest, len(word.replace(" ", "")), _clue(play, word))


def _clue(play: Play, word: str) -> str:
    if own_theme(play.options.theme):  # The dictionary's `ditto` is not this theme's Ditto.
        return ""
    for base, _, gloss in define(word, play.language.code, play.options.theme)[:1]:
        if play.language is not ENGLISH:
            # The English name of a place, or a word that English shares, gives all away.
            is_plain = play.options.theme in ("places", "cities") or is_close(fold(base), word)
            return "" if is_plain else base
        if base.replace(" ", "").lower() == word:
            return re.sub(rf"(?i)\b{word[:4]}\w*", "…", gloss)
    return ""
