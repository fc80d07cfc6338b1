"""Every state that a table can be in, and the values that go in and out of it."""

from enum import Enum, auto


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
