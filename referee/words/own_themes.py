"""A server's own themes, and what it has added to the built-in ones."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple
from weakref import WeakValueDictionary

from marisa_trie import LABEL_ORDER, Trie

from referee.languages import LANGUAGES
from referee.word_lists import WordList, temporary_lists

MAX_THEMES, MAX_ENTRIES = 25, 5000

Entries = Mapping[str, str]
"""For each key, its spelling and then the key of each of its words, with tabs between them."""


class ThemeId(NamedTuple):
    """The option `theme` names a server's own so, as text: `en/1234/Pokémon`.

    The number tells a theme from an earlier one of the same name, which a game may still be using.
    """

    language: str
    number: int
    name: str

    def __str__(self) -> str:
        return "/".join(map(str, self))


def own_theme(theme: str) -> ThemeId | None:
    """Read a value of the option `theme`. A built-in one gives None."""
    if "/" not in theme:
        return None
    language, number, name = theme.split("/", 2)
    return ThemeId(language, int(number), name)


def name_of_theme(theme: str) -> str:
    """What people type for a value of the option `theme`."""
    return theme.split("/", 2)[-1]


def spelling_in(entry: str) -> str:
    return entry.partition("\t")[0]


class TemporaryList(WordList):
    """A list that has a name, as a shipped one has, for as long as something holds it."""

    _numbers = count()

    def __init__(self, keys: Iterable[str]) -> None:
        super().__init__(Trie(keys, order=LABEL_ORDER))
        self.name = f"#{next(self._numbers)}"
        self.groups: dict[tuple[str, int], dict[str, Sequence[int]]] = {}
        """Its words as they have been grouped for computers, which are freed along with it."""
        temporary_lists[self.name] = self


class ThemeWords:
    """The entries that a server has on one theme. They are in memory only while a game has them."""

    def __init__(self, theme: str, language: str, entries: Entries) -> None:
        self.language = LANGUAGES[language]
        self.change(entries)
        if own_theme(theme):
            in_play[theme] = self

    def change(self, entries: Entries) -> None:
        """The list gets a new name, so nothing that was worked out from the old one is used."""
        self.entries, self.list = entries, TemporaryList(entries)
        written = entries.items() if self.language.readings else ()
        self.readings = {spelling_in(entry): key for key, entry in written}
        """The key of each spelling, in a language where that cannot be told from the letters."""

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def spelling(self, key: str) -> str:
        return spelling_in(self.entries.get(key, ""))

    def words_in(self, key: str) -> list[str]:
        """The keys of an entry's words, unless its own key is the only one."""
        return self.entries.get(key, "").split("\t")[1:]


in_play: WeakValueDictionary[str, ThemeWords] = WeakValueDictionary()
"""The servers' own themes that are being played, by the value of their option."""


def phrases(words: list[str], parts: int) -> Iterator[str]:
    """Each run of neighbouring words as one key, in a language whose moves have so many parts."""
    yield from words
    join = (" " * (parts > 1)).join
    for size in range(2, len(words) + 1):
        yield from (join(words[first : first + size]) for first in range(len(words) - size + 1))
