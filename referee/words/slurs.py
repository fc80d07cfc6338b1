"""Slurs, which are known only by their fingerprints."""

import hashlib
import re
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache

from referee.word_lists import DATA

FOLDER = DATA / "slurs"
_STRETCHED = re.compile(r"(.)\1{2,}")


def fingerprint(word: str, language: str = "en") -> str:
    text = word if language == "en" else f"{language}:{word}"
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@cache
def _fingerprints() -> Sequence[int]:
    lines = (line for path in FOLDER.glob("*.txt") for line in path.read_bytes().split())
    return array("Q", sorted(int(line, 16) for line in lines))


@lru_cache(maxsize=256)  # a word is asked about several times on its way
def is_slur(word: str, language: str = "en") -> bool:
    """Whole words only, so that none is caught for what it happens to contain."""
    if _STRETCHED.search(word):
        return any(is_slur(_STRETCHED.sub(run, word), language) for run in (r"\1", r"\1\1"))
    known, wanted = _fingerprints(), int(fingerprint(word, language), 16)
    return known[bisect_right(known, wanted) - 1] == wanted
