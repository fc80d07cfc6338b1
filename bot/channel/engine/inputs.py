"""Everything that a table can be told. These are plain values, for `Table.receive`."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from bot.channel.engine.outgoing import MessageKind, Problem


class Source(IntEnum):
    """How a message reached us."""

    LIVE = auto()
    HISTORY = auto()
    COMMAND = auto()
    REPOST = auto()  # A webhook sent it, as a proxy bot does.
    EDIT = auto()
    DELETION = auto()


class Sign(IntEnum):
    """What a line of one of the bot's own messages announced."""

    MISTAKE = auto()
    LEFT = auto()
    MILESTONE = auto()
    JOINED = auto()
    UNDONE = auto()  # A chain was restored, or a challenged word was withdrawn.
    PARDONED = auto()
    ENDED = auto()
    UNSAVED = auto()
    COMPUTER = auto()
    REMINDER = auto()
    ROUND_CLOSED = auto()


class Message(NamedTuple):
    """A message in the channel. Messages sort by id, and a live copy comes first."""

    id: int
    source: Source
    author: int = 0
    """This is 0 unless these are a person's own words."""
    text: str = ""
    edited: bool = False
    kind: MessageKind | None = None
    """This is set if the bot sent the message for this table."""
    signs: tuple[tuple[Sign, int], ...] = ()
    """What such a message from the history announced, and about which user."""


class Connection(Enum):
    """A change in whether the channel's messages can reach us."""

    DROPPED = auto()
    RESUMED = auto()  # The gateway has replayed what was said while it was down.
    AWAY = auto()  # There is a new session, or the server is unavailable. Nothing is replayed.
    UNREADABLE = auto()  # We may not read the history, so the game cannot go on fairly.
    LOST = auto()  # The channel is gone, or closed to us, so nothing more can be said either.


class Present(NamedTuple):
    """The server is available. Discord may hint at the channel's newest message."""

    last_message_id: int | None


class NotStored(NamedTuple):
    """A write failed. With no problem to report, the database is only locked for now."""

    problem: Problem | None
    is_answered: bool = False
    """Whether a command's own answer will say so, in which case its word is dropped."""


class Sent(NamedTuple):
    """Discord took the message. The id is 0 for a reaction, or if there was nothing to send."""

    message_id: int


class HistoryPage(NamedTuple):
    """A page of the channel's history, oldest first."""

    messages: list[Message]
    is_last: bool


class CardShown(NamedTuple):
    """The card now shows this `Record.card_state`. A new card also has a message id."""

    state: object
    message_id: int = 0


class ThreadOpened(NamedTuple):
    """The game's own thread exists or, if the id is 0, cannot be had."""

    thread_id: int


class Deleted(NamedTuple):
    """One of the bot's stale messages is gone, or can never be deleted."""

    message_id: int


class Setback(Enum):
    """How a request went wrong."""

    DELAYED = auto()  # discord.py is still retrying it.
    FAILED = auto()  # It may work later, and a message may even have arrived.
    ALREADY_SAID = auto()  # An earlier try arrived, and someone has deleted it since.
    NOT_SENT = auto()
    TOO_LONG = auto()
    FILTERED = auto()
    REFUSED = auto()
    NO_REACTION = auto()
    BLOCKED_BY_USER = auto()


Response = Sent | HistoryPage | CardShown | ThreadOpened | Deleted | Setback
Input = Message | Connection | Present | NotStored | Problem | Response
