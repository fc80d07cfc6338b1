"""Tells a word that is usually talk from one that names a thing, and finds close spellings."""

import re
from difflib import SequenceMatcher
from functools import cache

from referee.dictionary import DATA, word_list
from referee.languages import ENGLISH, Language

# The last letter is doubled, or a mark of length follows it.
_DRAWN_OUT = re.compile(r"(?<=(.))\1$|[ーっ]+$")
CLOSE = 0.66


@cache
def _english_remarks() -> frozenset[str]:
    return frozenset((DATA / "remarks-en.txt").read_text("utf-8").split())


def is_noun(word: str, language: Language) -> bool:
    """Whether a word is chiefly a noun that names something, as `zebra` is."""
    return word in word_list(f"{language.code}-nouns")


def is_remark(word: str, language: Language) -> bool:
    """Whether a word is usually talk. English remarks are heard in every language."""
    own = _english_remarks() if language is ENGLISH else language.remark_keys
    if word in own:
        return True
    forms = {word, _DRAWN_OUT.sub("", word)}
    is_like_one = forms & own or forms & _english_remarks()
    is_put_like_one = language.remark_pattern and re.search(language.remark_pattern, word)
    return bool(is_like_one or is_put_like_one) and not is_noun(word, language)


def is_close(word: str, other: str) -> bool:
    """Whether one could be a correction of the other."""
    return sorted(word) == sorted(other) or SequenceMatcher(None, word, other).ratio() >= CLOSE
