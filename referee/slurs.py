"""Slurs, which are known only by their fingerprints."""

import hashlib
import re
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

_STRETCHED = re.compile(r"(.)\1{2,}")


def fingerprint(word: str) -> str:
    return hashlib.sha256(word.encode()).hexdigest()[:12]


@cache
def _fingerprints() -> Sequence[int]:
    with (Path(__file__).parent / "data/slurs.txt").open(encoding="ascii") as lines:
        return array("Q", sorted(int(line, 16) for line in lines if line.strip()))


@lru_cache(maxsize=256)  # a word is asked about several times on its way
def is_slur(word: str) -> bool:
    """Whole words only, so that none is caught for what it happens to contain."""
    if _STRETCHED.search(word):
        return any(is_slur(_STRETCHED.sub(run, word)) for run in (r"\1", r"\1\1"))
    known, wanted = _fingerprints(), int(fingerprint(word), 16)
    return known[bisect_right(known, wanted) - 1] == wanted
