"""What a word means.

In a list, a word leads to its uses, as in `geese=0goose|noun|1`, and `word:theme` to the use that
comes first under that theme. A use ends in its gloss, in a number if the English list keeps the
gloss under the use's own name, or in another use whose gloss it shares.
"""

from typing import NamedTuple

from referee.languages import LANGUAGES
from referee.word_lists import looked_up
from referee.words.slurs import is_slur

ENGLISH_LIST = "en-definitions"


class Meaning(NamedTuple):
    """One sense of a word."""

    base: str
    """An English word's base form, or the English for a word of another language."""
    part: str
    """One of noun, verb, adj and adv, or empty."""
    gloss: str
    """A definition in English. Only a word of another language may lack one."""


def define(word: str, language: str = "en", theme: str = "none") -> list[Meaning]:
    """Up to two meanings of a key: the theme's first, and otherwise the commoner."""
    if any(mark in word for mark in "|:=") or is_slur(word, language):
        return []
    name = ENGLISH_LIST if language == "en" else f"{language}-meanings"
    uses = looked_up(name, f"{word}:{theme}") + looked_up(name, word)
    if not uses and (readings := LANGUAGES[language].readings):
        # A word in kanji is left out of the list if the first meaning of its reading is its own.
        uses = [use for kana in readings(word)[:1] for use in looked_up(name, kana)[:1]]
    return [_meaning(use) for use in dict.fromkeys(uses) if use][:2]


def _meaning(use: str) -> Meaning:
    base, part, gloss = use.split("|", 2)
    if "|" in gloss:
        gloss = _meaning(gloss).gloss
    elif gloss.isdigit():
        gloss = "".join(looked_up(ENGLISH_LIST, use))
    return Meaning(base, part, gloss)
