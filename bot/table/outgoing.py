"""What a table has to say, as values. `bot.render` turns them into sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.table.states import MessageKind
from referee.events import Accepted, Event
from referee.words import Kind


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


class Reason(Enum):
    ALONE = auto()
    ALREADY_CHECKED = auto()
    ALREADY_PLAYING = auto()
    ALREADY_SEATED = auto()
    ALREADY_STARTED = auto()
    ALREADY_VOTED = auto()
    AWAITS_VOTE = auto()
    BANNED = auto()
    BLOCKED = auto()
    CAME_LATE = auto()
    CANNOT_STOP = auto()
    CATCHING_UP = auto()
    FULL = auto()
    NOTHING_TO_CHALLENGE = auto()
    NOTHING_TO_RESTORE = auto()
    NOT_A_WORD = auto()
    NOT_HERE_YET = auto()
    NOT_SEATED = auto()
    NOT_STARTED = auto()
    NOT_THE_STARTER = auto()
    NOT_YOUR_TURN = auto()
    NO_HINT = auto()
    NO_HINTS_LEFT = auto()
    NO_LIST = auto()
    NO_RETURN = auto()
    OLD_GAME = auto()
    OLD_TURN = auto()
    OWN_CHALLENGE = auto()
    OWN_TURN = auto()
    OWN_WORD = auto()
    USE_LEAVEGAME = auto()


class Refusal(Exception):
    """A command or button press that cannot be honoured. It is answered privately."""

    def __init__(self, why: Reason | str) -> None:
        self.why = why
