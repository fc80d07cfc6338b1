"""Where an endless chain stands, so that a restart need not replay it from its first word."""

from dataclasses import dataclass
from typing import Protocol

from referee.demands import Demand

DAY = 86400


@dataclass(frozen=True, slots=True)
class Run:
    """The words from a start or a break until the next break. It is stored."""

    number: int = 0
    length: int = 0
    last: str = ""
    seat: int = 0
    """Who said the last word."""
    demand: Demand = Demand()
    to_beat: int = 0
    """The channel's record, leaving this run aside."""
    saves: int = 0
    saves_spent: int = 0
    imported: int = 0
    """How many of its words came from a file."""
    seed: int = 0
    """Once it is filed, the seed that drew its banned or required letters."""

    @property
    def played(self) -> int:
        """Only these words count towards a record."""
        return self.length - self.imported


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """All that a restart needs, except for the used words. It is stored."""

    seed: int = 0
    best: int = 0
    run: Run = Run()
    highest_run: int = 0
    """After a restore, the highest number that a run has had. No number is used twice."""


class WordArchive(Protocol):
    """The used words of an endless chain, which are too many to keep in memory.

    This is the only way in which the referee can reach the database. It only reads, and it never
    waits.
    """

    def position_of(self, run: int, word: str) -> int | None: ...
