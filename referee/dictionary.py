"""The shipped word lists, and a server's changes to them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from marisa_trie import Trie

from referee.slurs import is_slur

DATA = Path(__file__).with_name("data")


class WordList:
    """A memory-mapped trie: opening one reads nothing, and it takes no private memory."""

    def __init__(self, path: Path) -> None:
        self.trie = Trie().mmap(str(path))

    def __contains__(self, word: str) -> bool:
        return word in self.trie

    def starting(self, link: str) -> Iterator[str]:
        """In alphabetical order."""
        yield from self.trie.iterkeys(link)


@cache
def word_list(name: str = "dictionary") -> WordList:
    return WordList(DATA / f"{name}.marisa")


@dataclass(eq=False)
class Vocabulary:
    """The dictionary as one server has it."""

    allowed: set[str] = field(default_factory=set)
    blocked: set[str] = field(default_factory=set)

    def knows(self, word: str) -> bool:
        return word in self.allowed or word in word_list()

    def refuses(self, word: str) -> bool:
        return word in self.blocked or (is_slur(word) and word not in self.allowed)


class Meaning(NamedTuple):
    base: str
    part: str
    gloss: str


def define(word: str) -> list[Meaning]:
    """Up to two meanings, the commoner first."""
    entries = word_list("definitions")
    uses = [entry.partition(">")[2][1:] for entry in entries.starting(f"{word}>")]
    return [
        Meaning(*re.split("[ =]", next(entries.starting(f"{use}=")), maxsplit=2)) for use in uses
    ]
