"""Everything that can happen in a game.

Events are stored with all of their fields, so changing a field or an enum's value takes a
migration. They name seats, never people.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from referee.chain import Fault
from referee.checkpoint import Run
from referee.demands import Demand


class Ending(StrEnum):
    """Why a game ended."""

    PLAYED_OUT = "played_out"
    STOPPED = "stopped"
    AGREED = "agreed"
    IDLE = "idle"
    UNREACHABLE = "unreachable"


class Cost(StrEnum):
    """What a mistake costs. Only an endless chain knows any but the first."""

    FULL = "full"
    SAVE = "save"
    NOTHING = "nothing"


@dataclass(frozen=True, slots=True)
class Started:
    """The game began with this many people. All of its chance comes from the seed."""

    people: int
    seed: int


@dataclass(frozen=True, slots=True)
class TurnOpened:
    """This seat is on turn. Seat 0 means that anyone may play."""

    seat: int
    demand: Demand = field(default_factory=Demand)
    withdrawn: str = ""
    """The turn is played again, and the table may yet allow this word."""
    after_pardon: bool = False
    """The turn is played again, because its mistake was pardoned."""
    replaced: str = ""
    """The turn is opened again, because another word has taken the place of this one."""


@dataclass(frozen=True, slots=True)
class Accepted:
    """A word counted."""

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
class Slipped:
    """A mistake. It has no word when the player gave none."""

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
class UnknownWord:
    """The player on turn tried a word that the dictionary lacks."""

    word: str
    typed: str = ""


@dataclass(frozen=True, slots=True)
class Voted:
    """A player would allow an unknown word, or turn it down."""

    seat: int
    word: str
    allows: bool = True


@dataclass(frozen=True, slots=True)
class Reminded:
    """The player on turn has been silent for a while, and is reminded."""


@dataclass(frozen=True, slots=True)
class Returned:
    """The player who was reminded has said something, so they are there."""


@dataclass(frozen=True, slots=True)
class Left:
    """A player gave up their seat, was absent for too long, or was removed by a moderator."""

    seat: int
    absent: bool = False
    removed: bool = False
    removed_by: int = 0
    """The seat of that moderator, if they were an opponent."""


@dataclass(frozen=True, slots=True)
class Ended:
    """The game is over."""

    reason: Ending
    winners: tuple[int, ...] = ()
    stopped_by: int = 0
    """A seat, or 0 for someone who was not playing."""


@dataclass(frozen=True, slots=True)
class RollCall:
    """The seats of a full lobby that have yet to say that they are there."""

    seats: tuple[int, ...] = ()
    is_new: bool = False


@dataclass(frozen=True, slots=True)
class Joined:
    """A latecomer took a seat, with these lives and points."""

    seat: int
    lives: int
    points: int = 0


@dataclass(frozen=True, slots=True)
class Withdrawn:
    """The last word failed a challenge."""

    seat: int
    word: str


@dataclass(frozen=True, slots=True)
class Hinted:
    """A player took a hint."""

    seat: int
    at: int = 0
    """When, in Unix seconds."""


@dataclass(frozen=True, slots=True)
class VotedToStop:
    """A player would stop the game, unrated."""

    seat: int
    is_first: bool = False
    """It opens a new offer, so any earlier votes have lapsed."""


@dataclass(frozen=True, slots=True)
class Milestone:
    """An endless chain reached a round number, or beat its record."""

    length: int
    is_record: bool = False


@dataclass(frozen=True, slots=True)
class Restored:
    """An earlier run of an endless chain is back, or one from a file begins."""

    seat: int
    length: int
    run: Run
    is_import: bool = False


@dataclass(frozen=True, slots=True)
class SavesChanged:
    """An endless chain now holds this many saves."""

    saves: int


@dataclass(frozen=True, slots=True)
class OptionsChanged:
    """A moderator changed the options of an endless chain."""


@dataclass(frozen=True, slots=True)
class Pardoned:
    """This seat's last mistake was only chat, so the game is back where it stood before."""

    seat: int
    by_self: bool = False


@dataclass(frozen=True, slots=True)
class RecordCleared:
    """The server's standings were cleared, and an endless chain's record with them."""


Move = Accepted | Slipped | Left
Event = (
    Started
    | TurnOpened
    | Accepted
    | Slipped
    | UnknownWord
    | Voted
    | Reminded
    | Returned
    | Left
    | Ended
    | RollCall
    | Joined
    | Withdrawn
    | Hinted
    | VotedToStop
    | Milestone
    | Restored
    | SavesChanged
    | OptionsChanged
    | Pardoned
    | RecordCleared
)
