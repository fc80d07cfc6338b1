"""Events, options and checkpoints as JSON. Every field is written, so a default may change."""

import json
import re
from collections.abc import Sequence
from typing import TypeVar

from cattrs.preconf.json import make_converter

from referee.play.events import Event

T = TypeVar("T")

_converter = make_converter()
_compact = json.JSONEncoder(separators=(",", ":")).encode


def dump(value: object) -> str:
    return _compact(_converter.unstructure(value))


def load(text: str, kind: type[T]) -> T:
    return _converter.loads(text, kind)


def dump_events(step: Sequence[Event]) -> str:
    return _compact([[event.tag, _converter.unstructure(event)] for event in step])


def load_events(text: str) -> list[Event]:
    return [_converter.structure(fields, Event.by_tag[tag]) for tag, fields in json.loads(text)]


def words_in(text: str) -> set[str]:
    """The words of stored events, found without rebuilding them."""
    return set(map(json.loads, re.findall(r'"word":("[^"]+")', text)))
