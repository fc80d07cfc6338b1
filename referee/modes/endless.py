"""A chain with no seats, turns or end. A "seat" only stands for a person, as events name none."""

from collections import defaultdict
from collections.abc import Callable, MutableMapping
from dataclasses import dataclass, replace

from referee.chain import Chain
from referee.demands import Demand, demand_for
from referee.dictionary import Vocabulary
from referee.events import Accepted, Event, Milestone, Restored, Slipped, Started, TurnOpened
from referee.game import Game
from referee.options import Options
from referee.unused_words import UnusedWords

RECENT_MOVES = 50


@dataclass(frozen=True, slots=True)
class Run:
    """One chain, from a start or a break. It is stored."""

    number: int = 0
    length: int = 0
    last: str = ""
    seat: int = 0
    """Who said the last word or, of a broken one, who broke it."""
    demand: Demand = Demand()
    to_beat: int = 0


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """All that a restart needs but the used words, so that it replays only a few steps."""

    seed: int = 0
    best: int = 0
    run: Run = Run()
    broken: Run | None = None


class Endless(Game):
    def __init__(self, options: Options, vocabulary: Vocabulary | None = None) -> None:
        super().__init__(options, vocabulary)
        self.words_of: Callable[[int], MutableMapping[str, int]]
        self.words_of = defaultdict[int, dict[str, int]](dict).__getitem__
        """Each run's used words. A store puts its own here, so that they need not be in memory."""
        self.resume(Checkpoint())

    @property
    def checkpoint(self) -> Checkpoint:
        chain = self.chain
        run = Run(self.run, chain.length, chain.last, self.last_seat, self.demand, self._to_beat)
        return Checkpoint(self.seed, self.best, run, self.broken)

    def resume(self, checkpoint: Checkpoint) -> None:
        self.seed, self.best, self.broken = checkpoint.seed, checkpoint.best, checkpoint.broken
        self.people = self.turn = int(bool(self.seed))
        self._take_up(checkpoint.run)

    def last_word_of(self, seat: int) -> str:
        return next((m.word for m in reversed(self.moves) if m.seat == seat), "")

    def start(self, people: int, seed: int) -> list[Event]:
        return [
            Started(people, seed),
            TurnOpened(0, demand_for(self.options, seed, 1, Chain(self.language))),
        ]

    def add(self, seat: int, word: str, typed: str = "") -> list[Event]:
        """A turn is opened only when there is more to know than the last letter."""
        if fault := self.check(word):
            return [self._slipped(seat, fault, word, typed), self.start(1, self.seed)[1]]
        events: list[Event] = [Accepted(seat, length := self.position, word, typed=typed)]
        is_record = length - 1 == self._to_beat > 0
        if is_record or length == 50 or not length % (100 if length < 1000 else 1000):
            events.append(Milestone(length, is_record))
        demand = self._supposing(word, self._next_demand, self.options.checks_words)
        return events if demand == self.demand else [*events, TurnOpened(0, demand)]

    def restore(self) -> list[Event]:
        run = self.broken
        return [Restored(run.seat, run.length), TurnOpened(0, run.demand)] if run else []

    def apply(self, event: Event) -> None:
        match event:
            case Accepted():
                super().apply(event)
                del self.moves[:-RECENT_MOVES]
                self.last_seat, self.best = event.seat, max(self.best, event.position)
                self.corrections = ()
            case Slipped():
                self.broken = replace(self.checkpoint.run, seat=event.seat)
                self._take_up(Run(self.run + 1, to_beat=self.best))
            case Restored():
                assert self.broken
                self._take_up(
                    replace(self.broken, seat=0, to_beat=self.best * (self.best > event.length))
                )
                self.broken = None
            case _:
                super().apply(event)

    def _take_up(self, run: Run) -> None:
        self.run, self.last_seat, self._to_beat = run.number, run.seat, run.to_beat
        self.chain.positions = self.words_of(run.number)
        self.chain.last, self.chain.length, self.position = run.last, run.length, run.length + 1
        self.demand, self.before, self.moves, self.unused_words = (
            run.demand,
            None,
            [],
            UnusedWords(),
        )
