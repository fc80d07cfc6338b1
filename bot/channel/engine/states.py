"""Every state that a table can be in, and every transition between two of them."""

from enum import Enum, auto
from typing import TypeVar


class Feed(Enum):
    """Whether the inbox has all of the channel's messages."""

    LIVE = auto()
    UNSURE = auto()  # It is live, but only a hint from Discord says that nothing was missed.
    DEAF = auto()  # The gateway is down, and will replay the messages if it resumes.
    AWAY = auto()  # Nothing will be replayed, and the server is not back yet.
    BEHIND = auto()  # The channel's history has to be read.
    READING = auto()


class Turn(Enum):
    """Whether the player has been asked for a word, and whether their time is up."""

    UNPROMPTED = auto()
    PROMPTING = auto()
    RUNNING = auto()
    OVERDUE = auto()  # The time is up, unless the channel's history holds a word.
    CHECKING = auto()
    EXPIRED = auto()


class Delivery(Enum):
    """What became of the one message that the outbox may have on its way."""

    IDLE = auto()
    SENDING = auto()
    IN_DOUBT = auto()  # Only the channel's history can tell whether it arrived.
    UNSENT = auto()  # It did not arrive, and goes again under the same nonce.


TRANSITIONS: dict[Enum, tuple[Enum, ...]] = {
    Feed.LIVE: (Feed.DEAF, Feed.AWAY, Feed.BEHIND),
    Feed.UNSURE: (Feed.LIVE, Feed.AWAY, Feed.BEHIND),
    Feed.DEAF: (Feed.LIVE, Feed.AWAY),
    Feed.AWAY: (Feed.AWAY, Feed.UNSURE, Feed.BEHIND),
    Feed.BEHIND: (Feed.READING, Feed.AWAY),
    Feed.READING: (Feed.LIVE, Feed.AWAY),
    Turn.UNPROMPTED: (Turn.UNPROMPTED, Turn.PROMPTING),
    Turn.PROMPTING: (Turn.UNPROMPTED, Turn.RUNNING),
    Turn.RUNNING: (Turn.UNPROMPTED, Turn.OVERDUE),
    Turn.OVERDUE: (Turn.UNPROMPTED, Turn.RUNNING, Turn.CHECKING),
    Turn.CHECKING: (Turn.UNPROMPTED, Turn.RUNNING, Turn.EXPIRED),
    Turn.EXPIRED: (Turn.UNPROMPTED, Turn.RUNNING),
    Delivery.IDLE: (Delivery.SENDING,),
    Delivery.SENDING: (Delivery.IDLE, Delivery.IN_DOUBT, Delivery.UNSENT),
    Delivery.IN_DOUBT: (Delivery.IDLE, Delivery.UNSENT),
    Delivery.UNSENT: (Delivery.IDLE, Delivery.SENDING),
}

S = TypeVar("S", Feed, Turn, Delivery)


def transition(old: S, new: S) -> S:
    """Give the new state. A transition that is not listed above is a bug, so it raises."""
    if new not in TRANSITIONS[old]:
        raise RuntimeError(f"A table cannot go from {old} to {new}")
    return new
