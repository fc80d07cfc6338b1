"""The shipped word lists, and a server's changes to them."""

import gzip
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files


class WordList:
    """Sorted words, as one string for each opening pair of letters: a tenth the size of a set."""

    def __init__(self, lines: str) -> None:
        pages = re.finditer(r"(..).*\n(?:\1.*\n)*", lines)
        self._pages = {page[1]: "\n" + page[0] for page in pages}

    def __contains__(self, word: str) -> bool:
        return f"\n{word}\n" in self._pages.get(word[:2], "")

    def starting(self, link: str) -> Iterator[str]:
        """The words that start with `link`, which has two letters at most."""
        for pair, page in self._pages.items():
            if pair.startswith(link):
                yield from page.split()


@cache
def word_list(name: str = "dictionary") -> WordList:
    """Reads a file on the first call, so make that one off the event loop."""
    packed = files("referee").joinpath(f"data/{name}.txt.gz").read_bytes()
    return WordList(gzip.decompress(packed).decode())


@dataclass(eq=False)
class Vocabulary:
    """The dictionary as one server has it."""

    allowed: set[str] = field(default_factory=set)
    blocked: set[str] = field(default_factory=set)

    def knows(self, word: str) -> bool:
        return word in self.allowed or word in word_list()

    def starting(self, link: str) -> Iterator[str]:
        yield from (word for word in self.allowed if word.startswith(link))
        yield from (word for word in word_list().starting(link) if word not in self.blocked)
