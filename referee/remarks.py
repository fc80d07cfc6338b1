"""One-word messages that are usually talk, and close spellings."""

import re
from difflib import SequenceMatcher
from functools import cache

from referee.dictionary import DATA
from referee.languages import Language

_STRETCHED = re.compile(r"(.)\1\1")
_DRAWN_OUT = re.compile(r"(.)\1$")
CLOSE = 0.66


@cache
def _remarks() -> frozenset[str]:
    return frozenset((DATA / "remarks-en.txt").read_text("utf-8").split())


def is_remark(word: str, language: Language) -> bool:
    """Whether a word is usually talk. English remarks are heard in every language."""
    forms = {word, _DRAWN_OUT.sub(r"\1", word)}
    return bool(_STRETCHED.search(word) or _remarks() & forms) or any(
        map(language.is_remark, forms)
    )


def is_close(word: str, other: str) -> bool:
    """Whether one could be a correction of the other."""
    return sorted(word) == sorted(other) or SequenceMatcher(None, word, other).ratio() >= CLOSE
