"""Events and options as JSON."""

import json
import re
from collections.abc import Sequence

from cattrs.preconf.json import make_converter

from referee import events
from referee.checkpoint import Checkpoint, Run
from referee.events import Event
from referee.options import Options

# These tags are in users' databases: a class may be renamed, its tag never.
_TAGS: dict[type[Event], str] = {
    events.Started: "started",
    events.TurnOpened: "turn",
    events.Accepted: "word",
    events.Slipped: "slip",
    events.UnknownWord: "query",
    events.Voted: "vote",
    events.Reminded: "reminder",
    events.Returned: "returned",
    events.Left: "left",
    events.Ended: "ended",
    events.RollCall: "called",
    events.Joined: "joined",
    events.Withdrawn: "withdrawn",
    events.Hinted: "hint",
    events.VotedToStop: "offer",
    events.Milestone: "milestone",
    events.Restored: "restored",
    events.SavesChanged: "saves",
    events.OptionsChanged: "options",
    events.Pardoned: "pardoned",
    events.RecordCleared: "cleared",
}
_CLASSES = {tag: cls for cls, tag in _TAGS.items()}
_converter = make_converter()
_compact = json.JSONEncoder(separators=(",", ":")).encode


def dump_events(step: Sequence[Event]) -> str:
    return _compact([[_TAGS[type(event)], _converter.unstructure(event)] for event in step])


def load_events(text: str) -> list[Event]:
    return [_converter.structure(fields, _CLASSES[tag]) for tag, fields in json.loads(text)]


def words_in(text: str) -> set[str]:
    """The words of stored events, found without rebuilding them."""
    return set(map(json.loads, re.findall(r'"word":("[^"]+")', text)))


def dump(value: Options | Checkpoint | Run) -> str:
    return _compact(_converter.unstructure(value))


def load_options(text: str) -> Options:
    return _converter.loads(text, Options)


def load_checkpoint(text: str) -> Checkpoint:
    return _converter.loads(text, Checkpoint)


def load_run(text: str) -> Run:
    return _converter.loads(text, Run)
