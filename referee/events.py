"""Everything that can happen in a game.

Events are stored, so field names, defaults and enum values never change, and a new field needs
a default. They name seats, never people.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from referee.chain import Fault
from referee.demands import Demand


class Ending(StrEnum):
    PLAYED_OUT = "played_out"
    STOPPED = "stopped"
    IDLE = "idle"
    UNREACHABLE = "unreachable"


@dataclass(frozen=True, slots=True)
class Started:
    people: int
    seed: int


@dataclass(frozen=True, slots=True)
class TurnOpened:
    seat: int
    demand: Demand = field(default_factory=Demand)


@dataclass(frozen=True, slots=True)
class Accepted:
    seat: int
    position: int
    word: str


@dataclass(frozen=True, slots=True)
class Slipped:
    """A mistake, which costs a life. It has no word when the player gave none."""

    seat: int
    position: int
    fault: Fault
    word: str = ""
    first_said: int = 0
    link: str = ""
    demand: Demand = field(default_factory=Demand)


@dataclass(frozen=True, slots=True)
class Queried:
    """The player on turn tried a word that the dictionary lacks."""

    word: str


@dataclass(frozen=True, slots=True)
class Voted:
    seat: int
    word: str


@dataclass(frozen=True, slots=True)
class Reminded:
    pass


@dataclass(frozen=True, slots=True)
class Left:
    seat: int
    absent: bool = False


@dataclass(frozen=True, slots=True)
class Ended:
    reason: Ending
    winners: tuple[int, ...] = ()
    stopped_by: int = 0
    """A seat, or 0 for someone who was not playing."""


Event = Started | TurnOpened | Accepted | Slipped | Queried | Voted | Reminded | Left | Ended
