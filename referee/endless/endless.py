"""An endless chain: anyone may add a word, but not twice in a row."""

from dataclasses import fields, replace
from enum import Enum, auto
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from referee.chain import Chain, Fault
from referee.endless.events import Milestone, RecordCleared, Restored, SavesChanged
from referee.endless.runs import Checkpoint, Run, SavedRun, WordArchive
from referee.options import AnyOptions, ChainOptions
from referee.play.base import Play
from referee.play.demands import demand_for
from referee.play.events import Accepted, Cost, Event, Pardoned, Slipped, Started, TurnOpened
from referee.play.next_demand import next_demand
from referee.play.unused_words import UnusedWords
from referee.words.dictionary import Vocabulary

RECENT_MOVES = 50
FIRST_SAVE, WORDS_PER_SAVE = 25, 100
HINTS_A_DAY = 3
# Someone with fewer words than the first of these cannot harm a chain as long as the second.
NEWCOMERS_WORDS, LONG_CHAIN = 3, 25

_values_of = attrgetter(*(field.name for field in fields(Run)))


class Excuse(Enum):
    """Why a mistake is passed over."""

    NEWCOMER = auto()
    SPENT_A_SAVE = auto()


class _Kept(NamedTuple):
    """What a break replaces, and so what a pardon puts back."""

    run: Run
    chain: Chain
    moves: list[Accepted | Slipped]
    hints: tuple[int, ...]


def saves_earned(length: int) -> int:
    """The first comes early, because most chains would break before their 100th word."""
    return (length >= FIRST_SAVE) + length // WORDS_PER_SAVE


class Endless(Play):
    """A mistake ends one run of words and starts the next, so there is never a result.

    Nobody takes a seat beforehand. A person gets one with their first word, because events name
    seats and never people. Only the latest moves are in memory, and the archive has the rest.
    """

    options: ChainOptions

    def __init__(self, options: ChainOptions, vocabulary: Vocabulary | None = None) -> None:
        super().__init__(options, vocabulary)
        self.best = 0
        """The channel's record, in words."""
        self._highest_run = 0
        self._archive: WordArchive | None = None
        self._before_slip: _Kept | None = None
        self._enter(SavedRun())

    @property
    def saved_run(self) -> SavedRun:
        end = (self.chain.length, self.chain.last, self.demand, self.seed)
        return SavedRun(*_values_of(self.run) + end)

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.seed, self.best, self.saved_run, self._highest_run)

    @property
    def next_run(self) -> int:
        return max(self.run.number, self._highest_run) + 1

    @property
    def run_of_slip(self) -> int:
        """The number of the run in which the mistake that can be pardoned was made."""
        assert self._before_slip
        return self._before_slip.run.number

    @property
    def begins_afresh(self) -> bool:
        return not self.link

    def may_play(self, seat: int) -> bool:
        return True

    def is_on_turn(self, seat: int) -> bool:
        return not seat or seat != self.run.seat

    def has_hint(self, seat: int) -> bool:
        return seat in self.hints

    def punishes(self, word: str) -> bool:
        """An empty chain cannot break, and a word that the dictionary lacks breaks nothing."""
        is_unknown = len(word) >= self.language.min_letters and self.is_unknown(word)
        return bool(self.chain.length) and not is_unknown

    def excuse(self, words: int, saves_today: int) -> Excuse | None:
        """Why a mistake is passed over, given the words and saves that its author has used."""
        if self.options.mistakes == "ignore":
            return None
        if words < NEWCOMERS_WORDS and self.chain.length >= LONG_CHAIN:
            return Excuse.NEWCOMER
        return Excuse.SPENT_A_SAVE if saves_today and self.options.saves else None

    def start(self, seed: int) -> list[Event]:
        return [Started(0, seed), self._first_turn(seed)]

    def slip(
        self, seat: int, fault: Fault, word: str = "", typed: str = "", now: float = 0
    ) -> list[Event]:
        slip, again = self.slipped(seat, fault, word, typed), TurnOpened(demand=self.demand)
        if self.options.mistakes == "ignore":
            return [replace(slip, cost=Cost.NOTHING), again]
        if saves := self.run.saves:
            return [replace(slip, cost=Cost.SAVE, saves_left=saves - 1, at=int(now)), again]
        return [slip, self._first_turn(self.seed)]

    def turn_after(self, run: SavedRun, options: ChainOptions) -> TurnOpened:
        """The turn that follows a run's last word. The run may have had other options."""
        supposed = Endless(options, self.vocabulary)
        seed = run.seed or self.seed
        first = supposed._first_turn(seed).demand
        supposed.resume(Checkpoint(seed, run=replace(run, demand=first)), self._archive)
        return TurnOpened(demand=next_demand(supposed, None, turn=None))

    def _first_turn(self, seed: int) -> TurnOpened:
        return TurnOpened(demand=demand_for(self.options, seed, None, Chain(self.language)))

    def _accept(self, seat: int, word: str, typed: str) -> list[Event]:
        accepted = Accepted(seat, self.position, word, typed=typed)
        events = [accepted, *self._rewards(self.position)]
        # A new turn takes a message, so there is one only when the last letter does not say it all.
        demand = next_demand(self, accepted, turn=None)
        return events if demand == self.demand else [*events, TurnOpened(demand=demand)]

    def _rewards(self, length: int) -> list[Event]:
        run, events = self.run, list[Event]()
        is_first_save = length >= FIRST_SAVE and not (run.saves or run.saves_spent)
        if (is_first_save or not length % WORDS_PER_SAVE) and run.saves < self.options.saves:
            events.append(SavesChanged(run.saves + 1))
        if length - run.imported - 1 == run.to_beat > 0:
            events.append(Milestone(length - run.imported, is_record=True))
        elif length == 50 or not length % (100 if length < 1000 else 1000):
            events.append(Milestone(length))
        return events

    def resume(self, checkpoint: Checkpoint, archive: WordArchive | None = None) -> None:
        self.seed, self.best, self._archive = checkpoint.seed, checkpoint.best, archive
        self.started, self.turn = bool(self.seed), int(bool(self.seed))
        self._highest_run = checkpoint.highest_run
        self._enter(checkpoint.run)

    def change_options(self, options: AnyOptions, vocabulary: Vocabulary) -> None:
        super().change_options(options, vocabulary)
        self.chain.allow_repeats(self.options.repeats)

    def _enter(self, run: SavedRun) -> None:
        """Make this the run that the next word adds to."""
        self.run = Run(*_values_of(run))
        archived = partial(self._archive.position_of, run.number) if self._archive else None
        self.chain = Chain(self.language, archived, run.last, run.length, self.options.theme)
        self.chain.allow_repeats(self.options.repeats)
        self.position, self.demand, self.before, self.moves = run.length + 1, run.demand, None, []
        self.hints, self.unused_words = (), UnusedWords()

    def _add_word(self, event: Accepted) -> None:
        super()._add_word(event)
        self.run, self.hints = replace(self.run, seat=event.seat), ()
        self.best = max(self.best, event.position - self.run.imported)
        self._forget_old_move()

    def _add_slip(self, slip: Slipped) -> None:
        super()._add_slip(slip)
        self._before_slip = _Kept(self.run, self.chain, self.moves, self.hints)
        if slip.cost is Cost.FULL:
            self._enter(SavedRun(self.next_run, to_beat=self.best))
            return
        self.position = slip.position
        if slip.cost is Cost.SAVE:
            spent = self.run.saves_spent + 1
            self.run = replace(self.run, saves=slip.saves_left, saves_spent=spent)
        self._forget_old_move()

    def _go_back(self, pardon: Pardoned) -> None:
        assert self._before_slip
        self.run, self.chain, self.moves, self.hints = self._before_slip
        super()._go_back(pardon)

    def _apply_own(self, event: Event) -> None:
        match event:
            case SavesChanged():
                self.run = replace(self.run, saves=event.saves)
            case RecordCleared():
                self.best, self.run = 0, replace(self.run, to_beat=0)
            case Restored(run):
                self._highest_run, self.best = self.next_run - 1, max(run.to_beat, run.played)
                self.seed = run.seed or self.seed
                self._enter(run)

    def _forget_old_move(self) -> None:
        if len(self.moves) > RECENT_MOVES:
            self.chain.leave_to_archive(self.moves.pop(0).word)
