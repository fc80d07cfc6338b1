"""Seats, turns, lives and the end.

The deciding methods return the events that an action causes, and change nothing. Only `apply`
changes a game, and it judges nothing, so no later rule or dictionary can rewrite a stored one.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import assert_never

from referee.chain import Chain, Fault
from referee.demands import Demand, demand_for
from referee.dictionary import Vocabulary
from referee.events import (
    Accepted,
    Ended,
    Ending,
    Event,
    Left,
    Queried,
    Reminded,
    Slipped,
    Started,
    TurnOpened,
    Voted,
)
from referee.options import Options
from referee.stock import Pile, Stock

MAX_QUERIES = 3
QUERY_SECONDS = 20


class Game:
    def __init__(self, options: Options, vocabulary: Vocabulary | None = None) -> None:
        self.options = options
        self.vocabulary = vocabulary or Vocabulary()
        self.people = 0
        self.seed = 0
        self.lives: dict[int, int] = {}
        """The seats still playing, in order."""
        self.exits: list[int] = []
        """The other seats, in the order that they went out or left."""
        self.chain = Chain()
        self.moves: list[Accepted | Slipped] = []
        self.position = 1
        self.ended: Ended | None = None
        self.turn = 0
        self.seat = 0
        self.demand = Demand()
        self.queries: list[str] = []
        self.votes: list[Voted] = []
        self.reminded = False
        self.stock = Stock()
        # For computers, which must not look back through a long game at each move.
        self.streaks: Counter[int] = Counter()
        self.openings: Counter[str] = Counter()

    @property
    def started(self) -> bool:
        return self.people > 0

    @property
    def seats(self) -> range:
        """People sit first, then computers."""
        return range(1, self.people + self.options.computers + 1)

    @property
    def link(self) -> str:
        return self.chain.link(self.demand.overlap)

    @property
    def seconds(self) -> int:
        """The whole time allowed for this turn, or 0 with no clock."""
        seconds = self.demand.seconds
        return seconds + QUERY_SECONDS if seconds and self.queries else seconds

    @property
    def is_timed(self) -> bool:
        """Whether a clock runs on this turn."""
        return bool(self.seconds) and not self.is_computer(self.seat)

    def is_computer(self, seat: int) -> bool:
        return seat > self.people

    def check(self, word: str) -> Fault | None:
        return self.demand.check(self.chain, word)

    def is_playable(self, word: str) -> bool:
        return not self.check(word) and word not in self.vocabulary.blocked

    def is_unknown(self, word: str) -> bool:
        return self.options.dictionary and not self.vocabulary.knows(word)

    def unused(self, pile: Pile, demand: Demand) -> Iterator[str]:
        """The words of a pile that could be played."""
        words = self.stock.deal(pile, demand, self.chain, self.seed)
        return (word for word in words if word not in self.vocabulary.blocked)

    def voters(self) -> list[int]:
        people = [seat for seat in self.lives if not self.is_computer(seat)]
        return [seat for seat in people if seat != self.seat] or people

    def votes_missing(self, word: str, also: int = 0) -> int:
        voters = self.voters()
        ayes = sum(seat == also or Voted(seat, word) in self.votes for seat in voters)
        return len(voters) // 2 + 1 - ayes

    def places(self) -> dict[int, int]:
        """Each seat's finishing place. Those still playing share the first."""
        outlasted = enumerate(reversed(self.exits), len(self.lives) + 1)
        return dict.fromkeys(self.lives, 1) | {seat: place for place, seat in outlasted}

    # Deciding

    def start(self, people: int, seed: int) -> list[Event]:
        return [Started(people, seed), TurnOpened(1, demand_for(self.options, seed, 1, self.chain))]

    def say(self, word: str) -> list[Event]:
        """The player on turn says a word. No events mean that it is ignored, at no cost."""
        if word in self.vocabulary.blocked:
            return []
        if fault := self.check(word):
            return self.slip(fault, word)
        if self.is_unknown(word):
            return [Queried(word)] if len(self.queries) < MAX_QUERIES else []
        return self._accept(word)

    def vote(self, seat: int, word: str) -> list[Event]:
        if seat not in self.voters() or word not in self.queries or word in self.vocabulary.blocked:
            return []
        if self.votes_missing(word, also=seat) <= 0:
            return self._accept(word)
        return [] if Voted(seat, word) in self.votes else [Voted(seat, word)]

    def slip(self, fault: Fault, word: str = "") -> list[Event]:
        seat = self.seat
        first_said = self.chain.positions[word] if fault is Fault.REPEAT else 0
        slipped = Slipped(seat, self.position, fault, word, first_said, self.link, self.demand)
        others = [other for other in self.lives if other != seat]
        if self.options.mode == "classic":
            return [slipped, Ended(Ending.PLAYED_OUT, tuple(others))]
        if self.lives[seat] > 1:
            return [slipped, self._next_turn()]
        return [slipped, self._end_with(others) or self._next_turn()]

    def leave(self, seat: int, *, absent: bool = False) -> list[Event]:
        left = Left(seat, absent)
        if ended := self._end_with([other for other in self.lives if other != seat]):
            return [left, ended]
        return [left, self._next_turn()] if seat == self.seat else [left]

    def _accept(self, word: str) -> list[Event]:
        with self._supposing(word):
            return [Accepted(self.seat, self.position, word), self._next_turn()]

    @contextmanager
    def _supposing(self, word: str) -> Iterator[None]:
        # The next demand depends on the word, and copying the chain would not take constant time.
        last = self.chain.last
        self.chain.add(word, self.position)
        try:
            yield
        finally:
            del self.chain.positions[word]
            self.chain.last = last

    def _end_with(self, remaining: list[int]) -> Ended | None:
        if len(remaining) > 1 and not all(map(self.is_computer, remaining)):
            return None
        return Ended(Ending.PLAYED_OUT, tuple(remaining))

    def _next_turn(self) -> TurnOpened:
        seat = next((seat for seat in self.lives if seat > self.seat), next(iter(self.lives)))
        demand = demand_for(self.options, self.seed, self.turn + 1, self.chain)
        # A computer is bound to real words even with the dictionary off.
        if self.options.dictionary or self.is_computer(seat):
            for easier in demand.relaxations(to_any_letter=self.options.dictionary):
                if self._can_be_met(easier):
                    break
            demand = easier
        return TurnOpened(seat, demand)

    def _can_be_met(self, demand: Demand) -> bool:
        pile = Pile(("dictionary",), self.chain.link(demand.overlap))
        return any(self.unused(pile, demand)) or any(
            not demand.check(self.chain, word) for word in self.vocabulary.allowed
        )

    # Changing

    def apply(self, event: Event) -> None:
        match event:
            case Accepted():
                self.moves.append(event)
                self.chain.add(event.word, event.position)
                self.position = event.position + 1
                if self.options.computers:
                    self.streaks[event.seat] += 1
                    self.openings[event.word[: self.options.overlap]] += 1
            case TurnOpened():
                self.turn += 1
                self.seat, self.demand = event.seat, event.demand
                self.queries, self.votes, self.reminded = [], [], False
            case Started():
                self.people, self.seed = event.people, event.seed
                self.lives = dict.fromkeys(self.seats, self.options.lives)
            case Slipped():
                self.moves.append(event)
                self.position = event.position + bool(event.word)
                self.lives[event.seat] -= 1
                del self.streaks[event.seat]
                if not self.lives[event.seat]:
                    self._exit(event.seat)
            case Left():
                self._exit(event.seat)
            case Queried():
                self.queries.append(event.word)
            case Voted():
                self.votes.append(event)
            case Reminded():
                self.reminded = True
            case Ended():
                self.ended = event
            case _:
                assert_never(event)

    def _exit(self, seat: int) -> None:
        del self.lives[seat]
        self.exits.append(seat)
