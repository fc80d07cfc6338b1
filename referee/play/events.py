"""What can happen in both a game and an endless chain. Each of the two adds events of its own.

Events are stored with all their fields, so changing a field takes a migration. An event names the
seat that did it, and never a person.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar

from referee.chain import Fault
from referee.play.demands import Demand


class Ending(StrEnum):
    """Why play ended."""

    PLAYED_OUT = "played_out"
    STOPPED = "stopped"
    AGREED = "agreed"
    IDLE = "idle"
    ABANDONED = "abandoned"
    UNREACHABLE = "unreachable"


class Cost(StrEnum):
    """What a mistake costs: the usual penalty, a save in its place, or nothing."""

    FULL = "full"
    SAVE = "save"
    NOTHING = "nothing"


class Event:
    """One thing that happened. Its class says all that a channel needs to know about it."""

    __slots__ = ()
    by_tag: ClassVar[dict[str, type["Event"]]] = {}
    tag: ClassVar[str]
    """Its name in the database."""
    is_announced: ClassVar[bool] = True
    """If not, the answer to its command or button tells it, if anything does."""
    is_verdict: ClassVar[bool] = False
    is_question: ClassVar[bool] = False
    """Whether it asks the players something, which means nothing once the turn is over."""
    ends_a_message: ClassVar[bool] = False
    """Whether it takes so much room that later steps go in a message of their own."""
    changes_the_link: ClassVar[bool] = False
    """Whether the next word may have to start differently afterwards."""
    prevents_a_pardon: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        cls.by_tag[cls.tag] = cls


@dataclass(frozen=True, slots=True)
class Started(Event):
    """Play began with this many people seated. All of its chance comes from the seed."""

    tag, changes_the_link = "started", True
    people: int
    seed: int


@dataclass(frozen=True, slots=True)
class TurnOpened(Event):
    """A word is asked for. A game asks some of its sides, and an endless chain has none."""

    tag = "turn"
    sides: tuple[int, ...] = ()
    demand: Demand = field(default_factory=Demand)
    withdrawn: str = ""
    """The turn is played again, and the table may yet allow this word."""
    after_pardon: bool = False
    """The turn is played again, because its mistake was pardoned."""
    replaced: str = ""
    """The turn is opened again, because another word has taken the place of this one."""
    after_block: bool = False
    """The turn is played again, because all the entries that fitted it have been blocked."""


@dataclass(frozen=True, slots=True)
class Accepted(Event):
    """A word counted. The bot's own word, which opens a party, has seat 0."""

    tag, changes_the_link = "word", True
    seat: int
    position: int
    word: str
    points: int = 0
    by_vote: bool = False
    typed: str = ""
    """How it was written, if that is not its key."""
    by_command: bool = False
    """It came by /play, so there is no message of its player's to react to."""
    replaces: str = ""
    """Its player's remark, which had counted at this position and no longer does."""


@dataclass(frozen=True, slots=True)
class Slipped(Event):
    """A mistake. It has no word when the player gave none."""

    tag, is_verdict, changes_the_link = "slip", True, True
    seat: int
    position: int
    fault: Fault
    word: str = ""
    first_said: int = 0
    link: str = ""
    """The starts that were allowed, with | between them."""
    demand: Demand = field(default_factory=Demand)
    typed: str = ""
    cost: Cost = Cost.FULL
    saves_left: int = 0
    at: int = 0
    """When a save was spent, in Unix seconds."""


@dataclass(frozen=True, slots=True)
class Pardoned(Event):
    """This seat's last mistake was only chat, so play is back where it stood before."""

    tag, is_verdict, changes_the_link = "pardoned", True, True
    seat: int
    by_self: bool = False


@dataclass(frozen=True, slots=True)
class Hinted(Event):
    """A player took a hint."""

    tag, is_announced = "hint", False
    seat: int
    at: int = 0
    """When, in Unix seconds."""


@dataclass(frozen=True, slots=True)
class Ended(Event):
    """Play is over."""

    tag, is_verdict = "ended", True
    reason: Ending
    winners: tuple[int, ...] = ()
    """The seats of the winning sides."""
    stopped_by: int = 0
    """A seat, or 0 if no player stopped it."""

    @property
    def is_decided(self) -> bool:
        """Whether the play itself has settled who wins."""
        is_won = self.reason is Ending.ABANDONED and bool(self.winners)
        return is_won or self.reason is Ending.PLAYED_OUT
