"""Finds the list of words in the JSON that another bot saved, and lays it out as a sheet."""

import json
import re
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from sys import getsizeof
from typing import Any, NamedTuple, TypeVar

from referee.endless.word_files.flaws import FileError, Flaw
from referee.endless.word_files.headers import Heading, heading_of

# Only so many values are looked into for a list, and only so many fields of its entries are read.
MOST_PLACES, MOST_FIELDS = 100, 30
MOST_MEMORY, MOST_ENTRIES, LONGEST_TOKEN = 80 * 2**20, 250_000, 2**21
_TOKEN = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[\w.+-]+|\S')
_HOLDS_WORDS = (Heading.WORDS, Heading.MESSAGES, Heading.ENTRIES)
_TITLES: dict[Heading | None, str] = {
    Heading.WORDS: "word",
    Heading.MESSAGES: "text",
    Heading.PEOPLE: "name",
    Heading.OTHER: "list",
}
# Bots save such lists beside their words. Like names, they are taken only if they link.
_NOT_PLAYED = re.compile("black|white|ban|block|deny|forbid|ignor|allow|admin|mod", re.IGNORECASE)


T = TypeVar("T")
Row = tuple[int, list[str]]
"""The number of a line or an entry, and its cells."""


class JsonList(NamedTuple):
    """A list or an object that may hold the words, and what its name says of it."""

    heading: Heading | None
    entries: list[Any] | dict[str, Any]
    last_word: str = ""

    def rows(self) -> Iterator[Row]:
        """A header has the number 0."""
        entries = self._unkeyed(self.entries) if isinstance(self.entries, dict) else self.entries
        first, last_word = next(iter(entries), None), self.last_word
        if isinstance(first, dict):
            yield from _records(entries)
            return
        if not isinstance(first, list):
            yield 0, [_TITLES.get(self.heading, "term")]
        # A bot that keeps its words as a set, in no order, saves the last one beside them.
        is_misplaced = last_word and last_word in entries and entries[-1] != last_word
        moved = entries.index(last_word) + 1 if is_misplaced else 0
        for number, entry in enumerate(entries, 1):
            if number != moved:
                yield number, [*map(_text, entry if isinstance(entry, list) else [entry])]
        if moved:
            yield moved, [last_word]

    def _unkeyed(self, entries: dict[str, Any]) -> list[Any]:
        """The words may be the keys, or be filed under numbers."""
        if all(key.isdigit() for key in islice(entries, MOST_PLACES)):
            return [*entries.values()]
        return [*entries] if self.heading in _HOLDS_WORDS else [*map(list, entries.items())]


def _records(entries: list[Any]) -> Iterator[Row]:
    first = (each for each in entries[:MOST_PLACES] if isinstance(each, dict))
    fields = [*dict.fromkeys(name for each in first for name in each)][:MOST_FIELDS]
    yield 0, fields
    for number, entry in enumerate(entries, 1):
        record = entry if isinstance(entry, dict) else {}
        yield number, [_text(record.get(field)) for field in fields]


class _Parser:
    """Gives up on a file that takes too much memory. In `json.loads`, 16 MB can grow to 400."""

    def __init__(self, data: bytes) -> None:
        self.tokens = (token[0] for token in _TOKEN.finditer(data))
        self._memory, self._shared = 0, lru_cache(4096)(self._scalar)

    def value(self, token: bytes) -> Any:
        if token == b"[":
            return self._counted([*map(self.value, self._entries(b"]"))])
        if token == b"{":
            return self._counted(dict(map(self._field, self._entries(b"}"))))
        if len(token) > LONGEST_TOKEN:
            raise FileError(Flaw.TOO_LARGE)
        return self._shared(token)

    def _scalar(self, token: bytes) -> str | None:
        value = json.loads(token.decode())
        return self._counted(value) if isinstance(value, str) else None

    def _field(self, token: bytes) -> tuple[str, Any]:
        if not token.startswith(b'"') or next(self.tokens, b"") != b":":
            raise ValueError
        return self.value(token), self.value(next(self.tokens, b""))

    def _entries(self, end: bytes) -> Iterator[bytes]:
        """The first token of each entry of a list or an object."""
        for count, token in enumerate(islice(self.tokens, MOST_ENTRIES)):
            if token == end:
                return
            if count and token != b",":
                raise ValueError
            yield next(self.tokens, b"") if count else token
        raise FileError(Flaw.TOO_LARGE) if any(self.tokens) else ValueError

    def _counted(self, value: T) -> T:
        self._memory += getsizeof(value) + 32  # The allocator takes a little more.
        if self._memory > MOST_MEMORY:
            raise FileError(Flaw.TOO_LARGE)
        return value


def list_in(data: bytes) -> JsonList:
    """The one list of words in JSON, or in a JSON value on each line. Damage raises ValueError."""
    parser = _Parser(data)
    values = [*map(parser.value, islice(parser.tokens, MOST_ENTRIES))]
    if any(parser.tokens):
        raise FileError(Flaw.TOO_LARGE)
    value = values if values[1:] else values[0]
    everything = [*_lists_in(value)]
    found = [each for each in everything if each.entries]
    for heading in _HOLDS_WORDS:
        if named := [each for each in found if each.heading is heading]:
            return _only(named)
    if any(each.heading is Heading.WORDS for each in everything):
        raise FileError(Flaw.NO_WORDS)
    return _unnamed(found, value)


def _unnamed(found: list[JsonList], whole: Any) -> JsonList:
    lists = [each for each in found if isinstance(each.entries, list)]
    if isinstance(whole, list) or not lists:
        return JsonList(None, whole)
    return _only([each for each in lists if each.heading is not Heading.PEOPLE] or lists)


def _only(found: list[JsonList]) -> JsonList:
    if len(found) > 1:
        raise FileError(Flaw.SEVERAL_LISTS)
    return found[0]


def _lists_in(value: Any) -> Iterator[JsonList]:
    """The lists and objects that are filed under a name, the outer ones first."""
    waiting = deque([value])
    for _ in range(MOST_PLACES):
        if not waiting:
            return
        holder = waiting.popleft()
        if isinstance(holder, list):
            waiting += (each for each in holder[:MOST_PLACES] if isinstance(each, dict))
            continue
        fields = [(_heading_of(key), each) for key, each in islice(holder.items(), MOST_PLACES)]
        last = next((_text(each) for kind, each in fields if kind is Heading.LAST_WORD), "")
        for heading, each in fields:
            if isinstance(each, list | dict):
                yield JsonList(heading or Heading.OTHER, each, last)
                if heading not in _HOLDS_WORDS:
                    waiting.append(each)


def _heading_of(key: str) -> Heading | None:
    return Heading.PEOPLE if _NOT_PLAYED.match(key) else heading_of(key)


def _text(value: Any) -> str:
    """Whatever is no text still fills its cell, so that it is reported as no word."""
    return value.strip() if isinstance(value, str) else "0"
