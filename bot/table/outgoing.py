"""What a table has to say, as values. `bot.render` turns them into sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, StrEnum, auto
from typing import NamedTuple

from referee.events import Accepted, Event
from referee.words import Kind


class MessageKind(StrEnum):
    """The kinds of message that the bot sends, which a channel can tell apart. They are stored."""

    CARD = "card"
    UPDATE = "news"
    ENDING = "ending"
    RESULT = "result"
    RECAP = "recap"
    STALL = "stall"  # sent while the bookmark cannot be stored, so never to be taken for news
    REACTION = "reaction"  # can be repeated unseen, so it is never in doubt


class Problem(Enum):
    UNSAVED = auto()
    PAUSED = auto()
    APOLOGY = auto()
    CLOCK_RESTARTED = auto()
    NO_THREAD = auto()
    FILTERED = auto()
    NO_ROLE = auto()


class NoteKind(Enum):
    OUT_OF_TURN = auto()
    FORGIVEN = auto()
    BLOCKED = auto()
    RACE = auto()
    MISLED = auto()
    STARRED = auto()
    REPOSTED = auto()
    STILL_UNKNOWN = auto()
    UNKNOWN = auto()
    UNREADABLE = auto()
    TWICE = auto()
    DELETED = auto()


class Note(NamedTuple):
    """A message that is worth sending only during this turn."""

    about: NoteKind | Kind | Problem
    seat: int = 0
    word: str = ""


@dataclass(slots=True)
class Outage:
    """What became of the words that were missed."""

    counted: list[Accepted] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)


class Update(NamedTuple):
    """Something that the channel is owed."""

    item: Event | Outage | Problem
    step: int = 0
    """Once it is told, so is everything in this many steps."""
    turn: int = 0
    lives: int = 0
    """What a slip left its player, then."""
    message_id: int = 0


class Draft(NamedTuple):
    """One message."""

    kind: MessageKind
    updates: Sequence[Update] = ()
    prompt: bool = False
    note: Note | None = None
    excuse: Problem | None = None
    """Set when Discord refused it once: it goes again with no player's text."""


class Task(IntEnum):
    """What a table can ask of its driver."""

    SAVE = auto()
    READ = auto()
    OPEN_THREAD = auto()
    SAY = auto()
    SHOW_CARD = auto()
    CLOSE = auto()


class Urgency(IntEnum):
    VERDICT = 0
    AWAITED = 1
    CATCHING_UP = 2
    SPARE = 3
