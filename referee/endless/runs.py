"""Where an endless chain stands, so that a restart need not replay it from its first word."""

from dataclasses import dataclass
from typing import Protocol

from referee.play.demands import Demand


@dataclass(frozen=True, slots=True)
class Run:
    """The stretch of an endless chain from a start or a break until the next break."""

    number: int = 0
    seat: int = 0
    """Who said its last word, or 0 if that is not known."""
    to_beat: int = 0
    """The channel's record, leaving this run aside."""
    saves: int = 0
    saves_spent: int = 0
    imported: int = 0
    """How many of its words came from a file."""


@dataclass(frozen=True, slots=True)
class SavedRun(Run):
    """A run that is put away, with all that is needed to go on from its last word."""

    length: int = 0
    last: str = ""
    demand: Demand = Demand()
    seed: int = 0
    """The seed that drew its banned or required letters, or 0 for that of the chain."""

    @property
    def played(self) -> int:
        """Only these words count towards a record."""
        return self.length - self.imported


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """All that a restart needs, except for the used words."""

    seed: int = 0
    best: int = 0
    run: SavedRun = SavedRun()
    highest_run: int = 0
    """After a restore, the highest number that a run has had. No number is used twice."""


class WordArchive(Protocol):
    """The used words of an endless chain, which are too many to keep in memory.

    This is the only way in which the referee can reach the database. It only reads, and it never
    waits.
    """

    def position_of(self, run: int, word: str) -> int | None: ...
