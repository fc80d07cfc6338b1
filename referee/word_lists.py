"""The shipped word lists, and any that the host has added."""

import mmap
import sys
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, islice
from pathlib import Path
from weakref import WeakValueDictionary

from marisa_trie import LABEL_ORDER, Trie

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


temporary_lists: WeakValueDictionary[str, WordList] = WeakValueDictionary()
"""The lists of the servers' own themes that are being played. Their names start with #."""
_from_the_host: dict[str, WordList] = {}
# A trie does not keep its own map alive.
_maps: list[mmap.mmap] = []


def word_list(name: str = "en") -> WordList:
    return temporary_lists[name] if name[0] == "#" else lasting_list(name)


@cache
def lasting_list(name: str) -> WordList:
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
