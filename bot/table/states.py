"""Every state that a table can be in, and the values that go in and out of it."""

from enum import Enum, IntEnum, StrEnum, auto
from typing import NamedTuple


class Phase(Enum):
    LOBBY = auto()
    PLAYING = auto()
    ENDED = auto()


class Feed(Enum):
    """Whether we have the channel's messages. Only `Inbox` changes it."""

    LIVE = auto()
    UNSURE = auto()  # live, but only Discord's hint says that nothing was missed
    DEAF = auto()  # the gateway is down, and will replay if it resumes
    AWAY = auto()  # nothing will be replayed, and the server is not back yet
    BEHIND = auto()  # history has to be read
    READING = auto()


class Turn(Enum):
    """Only `TurnTimer` changes it. A new turn, or an outage, goes back to the top."""

    UNPROMPTED = auto()
    PROMPTING = auto()
    RUNNING = auto()
    OVERDUE = auto()  # its time is up, unless the channel holds a word
    CHECKING = auto()
    EXPIRED = auto()


class Delivery(Enum):
    """The one send that may be open. Only `Outbox` changes it."""

    IDLE = auto()
    SENDING = auto()
    IN_DOUBT = auto()  # only the channel can tell whether it arrived
    UNSENT = auto()  # it did not, and goes again under the same nonce


class MessageKind(StrEnum):
    """The kinds of message that the bot sends, which a channel can tell apart. They are stored."""

    CARD = "card"
    UPDATE = "news"
    ENDING = "ending"
    RESULT = "result"
    RECAP = "recap"
    STALL = "stall"  # sent while the bookmark cannot be stored, so never to be taken for news
    REACTION = "reaction"  # can be repeated unseen, so it is never in doubt


class Source(IntEnum):
    LIVE = auto()
    FOUND = auto()  # in the history, while the table was live
    MISSED = auto()
    EDIT = auto()
    REPOST = auto()  # by a webhook, as a proxy bot does it


class Message(NamedTuple):
    """A message, however it came. Messages sort by id, and the live copy first."""

    id: int
    source: Source
    author: int = 0
    """0 unless these are a person's own words."""
    text: str = ""
    edited: bool = False
    kind: MessageKind | None = None
    """Set if the bot sent it for this table."""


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


def time_of(discord_id: int) -> float:
    """When Discord made an id, in Unix seconds."""
    return (discord_id >> 22) / 1000 + 1_420_070_400
