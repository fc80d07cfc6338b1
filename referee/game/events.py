"""What can happen only in a game."""

from dataclasses import dataclass

from referee.chain import Fault
from referee.play.events import Accepted, Event, Slipped


@dataclass(frozen=True, slots=True)
class RollCall(Event):
    """The seats of a lobby that have yet to say that they are there."""

    tag = "called"
    seats: tuple[int, ...] = ()
    is_new: bool = False


@dataclass(frozen=True, slots=True)
class Planned(Event):
    """A lobby waits until this time, in Unix seconds. With 0 it is an ordinary lobby again."""

    tag, is_announced = "planned", False
    starts_at: int


@dataclass(frozen=True, slots=True)
class CalledOff(Event):
    """A planned game that others have joined will not take place."""

    tag, is_verdict = "called_off", True


@dataclass(frozen=True, slots=True)
class TooFewAnswered(Event):
    """The roll call of a planned game is over, and found too few people to play."""

    tag, is_verdict = "too_few", True


@dataclass(frozen=True, slots=True)
class SidesChosen(Event):
    """The side of each seat, in order. With none, each seat plays for itself."""

    tag, is_announced = "sides", False
    sides: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Joined(Event):
    """A latecomer took a seat. If their side is a new one, it has these lives and points."""

    tag, prevents_a_pardon = "joined", True
    seat: int
    lives: int
    points: int = 0


@dataclass(frozen=True, slots=True)
class Left(Event):
    """A player gave up their seat, was absent for too long, or was removed by a moderator."""

    tag, is_verdict, prevents_a_pardon = "left", True, True
    seat: int
    absent: bool = False
    removed: bool = False
    removed_by: int = 0
    """The seat of that moderator, if they were an opponent."""


@dataclass(frozen=True, slots=True)
class UnknownWord(Event):
    """A player tried a word that the dictionary lacks."""

    tag, is_question = "query", True
    seat: int
    word: str
    typed: str = ""


@dataclass(frozen=True, slots=True)
class Voted(Event):
    """A player would allow an unknown word, or turn it down."""

    tag, is_announced = "vote", False
    seat: int
    word: str
    allows: bool = True


@dataclass(frozen=True, slots=True)
class Withdrawn(Event):
    """This seat's word, which was the last one, failed a challenge."""

    tag, changes_the_link, prevents_a_pardon = "withdrawn", True, True
    seat: int
    word: str


@dataclass(frozen=True, slots=True)
class Reminded(Event):
    """Those on turn have been silent for a while, and the bot reminds them."""

    tag, is_question = "reminder", True


@dataclass(frozen=True, slots=True)
class Returned(Event):
    """A player who might have wandered off has said something, so they are there."""

    tag, is_announced = "returned", False
    seat: int


@dataclass(frozen=True, slots=True)
class VotedToStop(Event):
    """A player would stop the game, unrated."""

    tag, is_announced = "offer", False
    seat: int
    is_first: bool = False
    """It opens a new offer, so any earlier votes have lapsed."""


@dataclass(frozen=True, slots=True)
class Answered(Event):
    """A word counts in a round that everyone answers. It seats its player, if they are new."""

    tag, is_announced = "answer", False
    seat: int
    word: str
    points: int
    typed: str = ""


@dataclass(frozen=True, slots=True)
class Missed(Event):
    """A try in such a round did not count, and costs nothing. A blocked word is left out."""

    tag, is_announced = "miss", False
    seat: int
    fault: Fault
    word: str = ""
    typed: str = ""


@dataclass(frozen=True, slots=True)
class RoundClosed(Event):
    """Such a round is over, and its words score."""

    tag, is_verdict, ends_a_message = "round", True, True
    number: int


Move = Accepted | Slipped | Left
