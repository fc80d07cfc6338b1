"""What each action causes. These methods return events, and change nothing."""

from collections.abc import Callable
from itertools import islice
from typing import TypeVar

from referee import word_tiers
from referee.chain import Fault
from referee.demands import Demand, demand_for
from referee.events import (
    Accepted,
    Ended,
    Ending,
    Event,
    Joined,
    Left,
    Slipped,
    Started,
    TurnOpened,
    UnknownWord,
    Voted,
    VotedToStop,
    Withdrawn,
)
from referee.modes.points import points_for
from referee.state import MAX_UNKNOWN_WORDS, State

A = TypeVar("A")
T = TypeVar("T")

# With fewer familiar words than this, an ending of two letters is a trap.
FEWEST_FAMILIAR = 12


class Game(State):
    def start(self, people: int, seed: int) -> list[Event]:
        return [Started(people, seed), TurnOpened(1, demand_for(self.options, seed, 1, self.chain))]

    def say(self, word: str, typed: str = "") -> list[Event]:
        """The player on turn says a word. No events mean that it is ignored, at no cost."""
        if self.vocabulary.refuses(word):
            return []
        if fault := self.check(word):
            return self.slip(fault, word, typed)
        if not self.is_unknown(word):
            return self._accept(word, typed)
        if self.options.strict:
            return self.slip(Fault.UNKNOWN_WORD, word, typed)
        is_new_try = word not in self.unknown_words and len(self.unknown_words) < MAX_UNKNOWN_WORDS
        return [UnknownWord(word, typed)] if is_new_try else []

    def vote(self, seat: int, word: str) -> list[Event]:
        if (
            seat not in self.voters()
            or word not in self.unknown_words
            or self.vocabulary.refuses(word)
        ):
            return []
        if self.votes_missing(word, also=seat) <= 0:
            return self._accept(word, self.spelling(word), by_vote=True)
        return [] if Voted(seat, word) in self.votes else [Voted(seat, word)]

    def slip(self, fault: Fault, word: str = "", typed: str = "") -> list[Event]:
        seat = self.seat
        slipped = self._slipped(seat, fault, word, typed)
        others = [other for other in self.lives if other != seat]
        if self.options.mode == "classic":
            return [slipped, Ended(Ending.PLAYED_OUT, tuple(others))]
        if self.options.mode == "points" or self.lives[seat] > 1:
            return [slipped, self._next_turn()]
        return [slipped, self._end_with(others) or self._next_turn()]

    def leave(self, seat: int, *, absent: bool = False, removed: bool = False) -> list[Event]:
        left, lives = Left(seat, absent, removed), self.lives
        self.lives = {other: count for other, count in lives.items() if other != seat}
        try:
            if ended := self._end_with(list(self.lives)):
                return [left, ended]
            if seat == self.seat:
                return [left, self._next_turn()]
            # Fewer voters need fewer votes.
            for word in self.unknown_words:
                if self.votes_missing(word) <= 0 and not self.vocabulary.refuses(word):
                    return [left, *self._accept(word, self.spelling(word), by_vote=True)]
            return [left]
        finally:
            self.lives = lives

    def join(self) -> list[Event]:
        """A latecomer is no better off than anyone who has played from the start."""
        points = min(self.points[seat] for seat in self.lives)
        return [Joined(len(self.seats) + 1, min(self.lives.values()), points)]

    def challenge(self) -> list[Event]:
        """No events mean that the last word stands."""
        move = self.moves[-1]
        assert self.before and isinstance(move, Accepted)
        if move.by_vote or self.is_real(move.word):
            return []
        return [Withdrawn(move.seat, move.word), TurnOpened(move.seat, self.before[1], move.word)]

    def vote_to_stop(self, seat: int) -> list[Event]:
        """It takes everyone, or those who are behind could outvote the one who leads."""
        is_agreed = {seat, *self.stop_votes}.issuperset(self.people_playing())
        return [Ended(Ending.AGREED) if is_agreed else VotedToStop(seat)]

    def _slipped(self, seat: int, fault: Fault, word: str, typed: str) -> Slipped:
        first_said = self.chain.positions[word] if fault is Fault.REPEAT else 0
        link = "|".join(self.starts)
        return Slipped(seat, self.position, fault, word, first_said, link, self.demand, typed)

    def _accept(self, word: str, typed: str, *, by_vote: bool = False) -> list[Event]:
        points = 0
        if self.options.mode == "points":
            points = points_for(word, self.options, is_real=by_vote or self.is_real(word))
        accepted = Accepted(self.seat, self.position, word, points, by_vote, typed)
        return [accepted, self._supposing(word, self._next_turn, points)]

    def _supposing(self, word: str, decide: Callable[[A], T], argument: A) -> T:
        # The next demand depends on the word, and copying the chain would not take constant time.
        last = self.chain.last
        self.chain.add(word, self.position)
        try:
            return decide(argument)
        finally:
            self.chain.take_back(last)

    def _end_with(self, remaining: list[int]) -> Ended | None:
        if len(remaining) > 1 and not all(map(self.is_computer, remaining)):
            return None
        return Ended(Ending.PLAYED_OUT, tuple(remaining))

    def _next_turn(self, scored: int = 0) -> TurnOpened | Ended:
        options = self.options
        seat = self.seat + 1
        if seat not in self.lives:
            seat = next((other for other in self.lives if other > seat), min(self.lives))
        if options.mode == "points" and seat <= self.seat and self.round >= options.rounds:
            totals = {s: self.points[s] + scored * (s == self.seat) for s in self.lives}
            best = max(totals.values())
            return Ended(Ending.PLAYED_OUT, tuple(s for s in totals if totals[s] == best > 0))
        # A computer is bound to real words even with the dictionary off.
        return TurnOpened(seat, self._next_demand(options.checks_words or self.is_computer(seat)))

    def _next_demand(self, needs_real_word: bool) -> Demand:
        options = self.options
        demand = self.demand
        if options.twist != "none" or demand.relaxed:
            demand = demand_for(options, self.seed, self.turn + 1, self.chain)
        if needs_real_word:
            for easier in demand.relaxations(
                self.language.min_letters, to_any_letter=options.checks_words
            ):
                if self._can_be_met(easier):
                    break
            demand = easier
        return demand

    def _can_be_met(self, demand: Demand) -> bool:
        familiar = self.unused_on(word_tiers.familiar(self.options), demand)
        if demand.overlap > 1:
            enough = FEWEST_FAMILIAR if self.options.theme == "none" else FEWEST_FAMILIAR // 4
            return any(islice(familiar, enough - 1, None))
        return (
            any(familiar)
            or any(self.unused_on(word_tiers.accepted(self.options), demand))
            or any(
                not demand.check(self.chain, w) and self.is_real(w) for w in self.vocabulary.allowed
            )
        )
