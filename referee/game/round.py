"""One round that everyone answers at once, as it stands."""

from collections.abc import Mapping
from typing import NamedTuple

from referee.chain import Fault
from referee.play.events import Accepted, Slipped


class Round(NamedTuple):
    """A round is never changed in place, so copies of a game can share it."""

    answers: Mapping[int, Accepted] = {}
    """Each seat's word, in the order in which they came."""
    misses: Mapping[int, Slipped] = {}
    """Each seat's latest try that did not count."""
    heard: frozenset[int] = frozenset()
    """The seats of the people who have said anything at all."""
    totals: Mapping[int, int] = {}
    """Once it has closed, the points of everyone who is playing."""

    @property
    def best(self) -> Accepted | None:
        """Of two words that score the same, the first is the better."""
        return max(self.answers.values(), key=lambda answer: answer.points, default=None)

    def has_passed(self, seat: int) -> bool:
        return seat in self.misses and self.misses[seat].fault is Fault.GAVE_UP

    def hearing(self, seat: int) -> "Round":
        return self._replace(heard=self.heard | {seat})

    def with_answer(self, answer: Accepted) -> "Round":
        others = self.without_answer(answer.seat).answers
        return self._replace(answers={**others, answer.seat: answer})

    def with_miss(self, miss: Slipped) -> "Round":
        return self._replace(misses={**self.misses, miss.seat: miss})

    def without_answer(self, seat: int) -> "Round":
        return self._replace(answers={s: word for s, word in self.answers.items() if s != seat})
