"""What a table asks of its driver, as plain values. A `Wording` puts a draft into words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, StrEnum, auto
from typing import NamedTuple

from bot.platform.urgency import Urgency
from referee.moves.rulings import Doubt
from referee.play.events import Accepted, Event
from referee.words.reading import Kind, Reading


class MessageKind(StrEnum):
    """The kinds of message that the bot sends, and can tell apart later. The values are stored."""

    CARD = "card"
    UPDATE = "news"
    ENDING = "ending"
    RESULT = "result"
    RECAP = "recap"
    STALL = "stall"  # The warning that is sent while the database takes no writes.
    REACTION = "reaction"  # Nobody sees it if it is repeated, so it is never in doubt.


class Problem(Enum):
    """Something that went wrong on the bot's side, which the channel has to be told."""

    UNSAVED = auto()
    PAUSED = auto()
    APOLOGY = auto()
    CLOCK_RESTARTED = auto()
    NO_THREAD = auto()
    FILTERED = auto()
    NO_ROLE = auto()


class NoteKind(Enum):
    """Why a message did not count."""

    OUT_OF_TURN = auto()
    FORGIVEN = auto()
    BLOCKED = auto()
    REPOSTED = auto()
    STILL_UNKNOWN = auto()
    UNKNOWN = auto()
    TURNED_DOWN = auto()
    DEAD_END = auto()
    UNREADABLE = auto()
    TWICE = auto()
    DELETED = auto()
    EDITED = auto()
    STANDS = auto()


class Note(NamedTuple):
    """A remark by the bot that is not stored, and is dropped if the turn ends first."""

    about: Enum | None
    """A `NoteKind`, a `Problem`, the cause of a doubt, or a kind that a feature adds."""
    seat: int = 0
    word: str = ""
    user: int = 0
    message_id: int = 0
    """The message that it answers."""
    reading: Reading = Reading(Kind.CHAT)

    @property
    def is_reminder(self) -> bool:
        return isinstance(self.about, Doubt)


@dataclass(slots=True)
class Outage:
    """What became of the words that were sent while the bot was away."""

    counted: list[Accepted] = field(default_factory=list)
    passed: dict[int, str] = field(default_factory=dict)
    """The words that did not count, by the ids of their messages."""
    mistakes: dict[int, list[Event]] = field(default_factory=dict)
    """What each user's latest illegal word would have cost, had the bot been there."""

    def spare(self, user_id: int, mistake: list[Event]) -> None:
        self.mistakes[user_id] = mistake

    def pass_over(self, message_id: int, word: str) -> None:
        self.passed[message_id] = word

    def move_on(self, word: Accepted | None) -> None:
        """Something has happened, which may be that a missed word counted."""
        self.mistakes.clear()
        if word and word.replaces:
            del self.counted[-1:]
        if word:
            self.counted.append(word)

    def leave_to_reactions(self) -> None:
        self.counted.clear()


class Unsaved(NamedTuple):
    """This user's word does not count, because it could not be stored."""

    user_id: int


class Update(NamedTuple):
    """Something that happened, and that the channel has to be told once."""

    item: Event | Outage | Unsaved | Problem
    step: int = 0
    """The number of the step that caused it, or 0 if it is not stored."""
    turn: int = 0
    message_id: int = 0
    lives: int = 0
    """How many lives a mistake left its side with."""


class Draft(NamedTuple):
    """What one message of the bot's has to say."""

    kind: MessageKind
    updates: Sequence[Update] = ()
    prompt: bool = False
    note: Note | None = None
    refused_for: Problem | None = None
    """This is set once Discord has refused it. It then goes again with no player's text."""
    looking: frozenset[int] = frozenset()
    """The users who need no notification, because they are watching the channel."""


class Task(IntEnum):
    """The kinds of work that a table can ask of its driver."""

    SAVE = auto()
    READ = auto()
    OPEN_THREAD = auto()
    SAY = auto()
    DELETE = auto()
    SHOW_CARD = auto()
    CLOSE = auto()


class Request(NamedTuple):
    """One request for the driver to make of Discord."""

    task: Task
    urgency: Urgency
    channel_id: int
    after: int = 0
    """For a read, the id after which it starts."""
    draft: Draft = Draft(MessageKind.UPDATE)
    nonce: str = ""
    save_first: bool = False
    """Whether the bookmark has to be stored before the draft is sent."""
