"""The shipped word lists, and a server's changes to them."""

import mmap
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import chain, islice
from pathlib import Path

from marisa_trie import LABEL_ORDER, Trie

from referee.slurs import is_slur

DATA = Path(__file__).with_name("data")


class WordList:
    """A set of words that can also be searched by how they start."""

    def __init__(self, trie: Trie) -> None:
        self.trie = trie

    def __contains__(self, word: str) -> bool:
        return word in self.trie

    def starting(self, link: str) -> Iterator[str]:
        """The words that start so, in alphabetical order."""
        yield from self.trie.iterkeys(link)


_from_the_host: dict[str, WordList] = {}
# A trie does not keep its own map alive.
_maps: list[mmap.mmap] = []


@cache
def word_list(name: str = "en") -> WordList:
    """A shipped list is memory-mapped: opening it reads nothing, and takes no private memory."""
    return _from_the_host.get(name) or WordList(_mapped(DATA / f"{name}.marisa"))


def _mapped(path: Path) -> Trie:
    """On Windows, `Trie.mmap` cannot open a path that has letters outside ASCII.

    Python's own mmap can, but it keeps each file open, and macOS allows fewer than we have lists.
    """
    if sys.platform != "win32":
        return Trie().mmap(str(path))
    with path.open("rb") as file:
        _maps.append(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    return Trie().map(_maps[-1])


def add_host_list(language: str, keys: Iterable[str]) -> None:
    """Call this before the first game."""
    _from_the_host[f"{language}-host"] = WordList(Trie(keys, order=LABEL_ORDER))
    lists_of.cache_clear()


@cache
def lists_of(language: str) -> tuple[str, ...]:
    """The lists that make up a language's dictionary."""
    return (language, *(name for name in [f"{language}-host"] if name in _from_the_host))


def words_starting(lists: Iterable[str], start: str) -> Iterator[str]:
    return chain.from_iterable(word_list(name).trie.iterkeys(start) for name in lists)


@lru_cache(maxsize=8192)
def count_starting(lists: tuple[str, ...], start: str, most: int) -> int:
    """A trie can count its words only one by one, so this stops at `most`."""
    return len([*islice(words_starting(lists, start), most)])


def looked_up(name: str, key: str) -> list[str]:
    """The values of a list's `key=0value` entries, in the order of their digits."""
    return [entry[len(key) + 2 :] for entry in word_list(name).starting(f"{key}=")]


@dataclass(eq=False)
class Vocabulary:
    """One language's dictionary, as one server has it."""

    allowed: set[str] = field(default_factory=set)
    blocked: set[str] = field(default_factory=set)
    language: str = "en"

    def knows(self, word: str) -> bool:
        return word in self.allowed or any(word in word_list(n) for n in lists_of(self.language))

    def refuses(self, word: str) -> bool:
        if word in self.blocked or word in self.allowed:
            return word in self.blocked
        if self.language == "en":
            return is_slur(word)
        # An English slur is one in any game, unless it is a word or a place in that language.
        return is_slur(word, self.language) or (
            is_slur(word)
            and not self.knows(word)
            and word not in word_list(f"{self.language}-places")
        )
