"""Where an endless chain stands, so that a restart need not replay it from its first word."""

from dataclasses import dataclass
from typing import Protocol

from referee.demands import Demand


@dataclass(frozen=True, slots=True)
class Run:
    """The words from a start or a break until the next break. It is stored."""

    number: int = 0
    length: int = 0
    last: str = ""
    seat: int = 0
    """Who said the last word or, if the run is broken, who broke it."""
    demand: Demand = Demand()
    to_beat: int = 0
    pardoned: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """All that a restart needs, except for the used words. It is stored."""

    seed: int = 0
    best: int = 0
    run: Run = Run()
    broken: Run | None = None


class WordArchive(Protocol):
    """The used words of an endless chain, which are too many to keep in memory.

    This is the only way in which the referee, and so a table, can reach the database. It only
    reads, and it never waits.
    """

    def position_of(self, run: int, word: str) -> int | None: ...
