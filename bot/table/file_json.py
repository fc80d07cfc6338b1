"""Finds the list of words in the JSON that another bot saved, and lays it out as a sheet."""

import json
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from bot.errors import Refusal
from bot.table.chain_refusals import NO_WORDS_IN_FILE, SEVERAL_LISTS
from bot.table.file_headers import Heading, heading_of

# Only so many values are looked into for a list, and only so many fields of its entries are read.
MOST_PLACES, MOST_FIELDS = 100, 30
_HOLDS_WORDS = (Heading.WORDS, Heading.MESSAGES, Heading.ENTRIES)
_TITLES: dict[Heading | None, str] = {
    Heading.WORDS: "word",
    Heading.MESSAGES: "text",
    Heading.PEOPLE: "name",
    Heading.OTHER: "list",
}
# Bots save such lists beside their words. Like names, they are taken only if they link.
_NOT_PLAYED = re.compile("black|white|ban|block|deny|forbid|ignor|allow|admin|mod", re.IGNORECASE)


class _Found(NamedTuple):
    heading: Heading | None
    entries: list[Any] | dict[str, Any]
    last_word: str = ""


def parse(text: str) -> Any:
    """JSON, or a JSON value on each line. Anything else raises ValueError."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        lines = filter(str.strip, text.replace("\r", "\n").split("\n"))
        return json.loads(f"[{','.join(lines)}]")


class JsonList:
    """The one list of words in a JSON value. If there are several, the file is refused."""

    def __init__(self, value: Any) -> None:
        self._found = _choose(value)

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each entry has its number. A header has the number 0."""
        heading, entries, last_word = self._found
        if isinstance(entries, dict):
            entries = self._unkeyed(entries)
        first = next(iter(entries), None)
        if isinstance(first, dict):
            records = (each for each in islice(entries, MOST_PLACES) if isinstance(each, dict))
            names = dict.fromkeys(name for each in records for name in islice(each, MOST_FIELDS))
            fields = [*islice(names, MOST_FIELDS)]
            yield 0, fields
            for number, entry in enumerate(entries, 1):
                record = entry if isinstance(entry, dict) else {}
                yield number, [_text(record.get(field)) for field in fields]
            return
        if not isinstance(first, list):
            yield 0, [_TITLES.get(heading, "term")]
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
        if self._found.heading in _HOLDS_WORDS:
            return [*entries]
        return [[key, value] for key, value in entries.items()]


def _choose(value: Any) -> _Found:
    everything = [*_lists_in(value)]
    found = [each for each in everything if each.entries]
    for heading in _HOLDS_WORDS:
        if named := [each for each in found if each.heading is heading]:
            return _only(named)
    if any(each.heading is Heading.WORDS for each in everything):
        raise Refusal(NO_WORDS_IN_FILE)
    lists = [each for each in found if isinstance(each.entries, list)]
    if isinstance(value, list) or not lists:
        return _Found(None, value)
    return _only([each for each in lists if each.heading is not Heading.PEOPLE] or lists)


def _only(found: list[_Found]) -> _Found:
    if len(found) > 1:
        raise Refusal(SEVERAL_LISTS)
    return found[0]


def _lists_in(value: Any) -> Iterator[_Found]:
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
                yield _Found(heading or Heading.OTHER, each, last)
                if heading not in _HOLDS_WORDS:
                    waiting.append(each)


def _heading_of(key: str) -> Heading | None:
    return Heading.PEOPLE if _NOT_PLAYED.match(key) else heading_of(key)


def _text(value: Any) -> str:
    """Whatever is no text still fills its cell, so that it is reported as no word."""
    return value.strip() if isinstance(value, str) else "0"
