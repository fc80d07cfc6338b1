"""Slurs, which are known only by their fingerprints."""

import hashlib
import re
from functools import cache
from pathlib import Path

from marisa_trie import Trie

_STRETCHED = re.compile(r"(.)\1{2,}")


def fingerprint(word: str) -> str:
    return hashlib.sha256(word.encode()).hexdigest()[:12]


@cache
def _fingerprints() -> Trie:
    return Trie((Path(__file__).parent / "data/slurs.txt").read_text("ascii").split())


def is_slur(word: str) -> bool:
    """Whole words only, so that none is caught for what it happens to contain."""
    if _STRETCHED.search(word):
        return any(is_slur(_STRETCHED.sub(run, word)) for run in (r"\1", r"\1\1"))
    return fingerprint(word) in _fingerprints()
