"""Reads Debian's FreeDict dictionaries that WikDict made from Wiktionary (CC BY-SA 3.0).

FreeDict's other dictionaries are under the GPL, and must not be read here.
"""

import gzip
import re
from collections.abc import Iterator
from typing import NamedTuple

from scripts.lists.sources import debian

_HEAD = re.compile(r"(?m)^([^/\n]+?)(?: /[^\n]*/)? <([^>\n]+)>\n")


class Entry(NamedTuple):
    word: str
    part: str
    """Its part of speech, such as `n`, `v`, or `pn` for a name."""
    lines: list[str]
    """A line of translations, then the glosses of those senses, and so on for the other senses."""

    @property
    def translations(self) -> list[str]:
        """Those of its first sense."""
        return re.sub(r"^\d\. | \d\.$", "", self.lines[0]).split(", ")


def entries(pair: str) -> Iterator[Entry]:
    """`pair` is the end of the package's name, such as `eng-fin`."""
    text = gzip.decompress(debian(f"dictd/freedict-{pair}.dict.dz").read_bytes()).decode()
    if "WikDict" not in text[:3000]:
        raise ValueError(f"dict-freedict-{pair} is not from Wiktionary")
    _, *parts = _HEAD.split(text)
    for word, grammar, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if lines := body.splitlines():
            yield Entry(word, grammar.partition(",")[0], lines)
