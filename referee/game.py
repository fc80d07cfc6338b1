"""What each action causes. A method that returns events changes nothing: `apply` does."""

from copy import copy
from dataclasses import replace
from typing import NamedTuple

from referee.chain import Chain, Fault
from referee.dictionary import Vocabulary
from referee.events import (
    Accepted,
    Cost,
    Ended,
    Ending,
    Event,
    Joined,
    Left,
    OptionsChanged,
    Pardoned,
    RecordCleared,
    Restored,
    Slipped,
    Started,
    TurnOpened,
    UnknownWord,
    Voted,
    VotedToStop,
    Withdrawn,
)
from referee.modes import mode_for
from referee.options import Options
from referee.state import MAX_UNKNOWN_WORDS, State
from referee.unused_words import UnusedWords


class Undo(NamedTuple):
    """A person's mistake, and a copy of the game from just before it."""

    slip: Slipped
    before: "Game"


class Game(State):
    """One game or endless chain. It decides what an action causes, by the rules and its mode."""

    undo: Undo | None = None
    """This is set for as long as the last mistake can be pardoned."""

    def __init__(self, options: Options, vocabulary: Vocabulary | None = None) -> None:
        super().__init__(options, vocabulary)
        self.mode = mode_for(options)

    def change_options(self, options: Options) -> None:
        if options.language != self.options.language:  # Only a lobby can change that.
            super().__init__(options)
        self.options, self.mode = options, mode_for(options)
        self.chain.repeats, self.unused_words = options.repeats, UnusedWords()

    def apply(self, event: Event) -> None:
        if isinstance(event, Pardoned):
            self._go_back(event)
        elif (self.undo or type(event) is Slipped) and self._moves_play_on(event):
            self.undo = None
            if isinstance(event, Slipped) and event.word and event.cost is not Cost.NOTHING:
                self.undo = Undo(event, self._snapshot())
        super().apply(event)
        self.mode.apply(self, event)

    def start(self, people: int, seed: int) -> list[Event]:
        return [Started(people, seed), self.mode.first_turn(self, seed)]

    def say(self, word: str, typed: str = "", seat: int = 0, now: float = 0) -> list[Event]:
        """A seat, or else the one on turn, says a word. No events mean that it is ignored."""
        if self.vocabulary.refuses(word):
            return []
        if fault := self.check(word):
            return self.slip(fault, word, typed, seat, now)
        if self.is_dead_opening(word):
            return []
        if not self.is_unknown(word):
            return self._accept(word, typed, seat)
        if self.options.strict:
            return self.slip(Fault.UNKNOWN_WORD, word, typed, seat)
        is_new_try = word not in self.unknown_words and len(self.unknown_words) < MAX_UNKNOWN_WORDS
        return [UnknownWord(word, typed)] if is_new_try and self.voters() else []

    def before_last_word(self) -> "Game":
        """A copy of the game as it stood when its last word was played."""
        assert self.before
        game = self._snapshot()
        game.seat = self.seat and self.moves[-1].seat
        game.apply(Withdrawn(game.seat, self.chain.last))
        game.demand, game.round = self.before.demand, self.before.round
        return game

    def say_in_place_of(self, last: Accepted, word: str, typed: str) -> list[Event]:
        """On the copy from before the last word, a legal word takes that one's place."""
        accepted, *following = self._accept(word, typed, last.seat)
        assert isinstance(accepted, Accepted)
        # Any save or milestone for this position was given the first time.
        ends = (event for event in following if isinstance(event, TurnOpened | Ended))
        end = next(ends, TurnOpened(self.seat, self.demand))
        end = replace(end, replaced=last.word) if isinstance(end, TurnOpened) else end
        return [replace(accepted, replaces=last.word), end]

    def vote(self, seat: int, word: str, *, allows: bool = True) -> list[Event]:
        is_open = word in self.unknown_words and not self.is_turned_down(word)
        if not is_open or seat not in self.voters() or self.vocabulary.refuses(word):
            return []
        if allows and self.votes_missing(word, also=seat) <= 0:
            return self._accept(word, self.spelling(word), by_vote=True)
        vote = Voted(seat, word, allows)
        return [] if vote in self.votes else [vote]

    def slip(
        self, fault: Fault, word: str = "", typed: str = "", seat: int = 0, now: float = 0
    ) -> list[Event]:
        slipped = self.mode.charge(self, self.slipped(fault, word, typed, seat), now)
        return [slipped, *self.mode.after(self, slipped)]

    def slipped(self, fault: Fault, word: str = "", typed: str = "", seat: int = 0) -> Slipped:
        """The facts of a mistake, were it made now."""
        first_said = self.chain.position_of(word) if fault is Fault.REPEAT else 0
        facts = (fault, word, first_said, "|".join(self.shown_starts), self.demand, typed)
        return Slipped(seat or self.seat, self.position, *facts)

    def leave(self, seat: int, *, absent: bool = False, removed: bool = False) -> list[Event]:
        left = Left(seat, absent, removed)
        if following := self.mode.after(self, left):
            return [left, *following]
        # Fewer voters need fewer votes, so a word that waits for one may now be allowed.
        supposed = copy(self)
        supposed.lives = {other: count for other, count in self.lives.items() if other != seat}
        for word in self.unknown_words:
            if supposed.votes_missing(word) <= 0 and not self.vocabulary.refuses(word):
                return [left, *supposed._accept(word, self.spelling(word), by_vote=True)]
        return [left]

    def stop(self, seat: int) -> list[Event]:
        """A player who stops a game concedes it. Seat 0 is a moderator who has not played."""
        winners = self.mode.winners_without(self, seat) if seat else ()
        return [Ended(Ending.STOPPED, winners, stopped_by=seat)]

    def join(self) -> list[Event]:
        """A latecomer is no better off than anyone who has played from the start."""
        points = min(self.points[seat] for seat in self.lives)
        return [Joined(len(self.seats) + 1, min(self.lives.values()), points)]

    def challenge(self) -> list[Event]:
        """Withdraw the last word if it is unknown. No events mean that it stands."""
        move = self.moves[-1]
        assert self.before and isinstance(move, Accepted)
        if move.by_vote or self.is_real(move.word):
            return []
        again = TurnOpened(move.seat, self.before.demand, move.word)
        return [Withdrawn(move.seat, move.word), again]

    def vote_to_stop(self, seat: int, *, has_lapsed: bool = False) -> list[Event]:
        """It takes everyone, or those who are behind could outvote the one who leads."""
        votes = () if has_lapsed else self.stop_votes
        is_agreed = {seat, *votes}.issuperset(self.people_playing())
        return [Ended(Ending.AGREED) if is_agreed else VotedToStop(seat, is_first=not votes)]

    def pardon(self, *, by_self: bool = False) -> list[Event]:
        """Take back the last mistake, and any moves that computers have made since."""
        if not self.undo:
            return []
        slip, before = self.undo
        return [
            Pardoned(slip.seat, by_self),
            TurnOpened(before.seat, before.demand, after_pardon=True),
        ]

    def _moves_play_on(self, event: Event) -> bool:
        if isinstance(event, Accepted | Slipped):
            return not self.is_computer(event.seat)
        if isinstance(event, Ended):
            return event.reason is not Ending.PLAYED_OUT
        return isinstance(
            event, Left | Joined | Withdrawn | Restored | RecordCleared | OptionsChanged
        )

    def _snapshot(self) -> "Game":
        snapshot = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | dict | Chain):
                setattr(snapshot, name, copy(value))
        return snapshot

    def _go_back(self, event: Pardoned) -> None:
        assert self.undo
        # Buttons name their turn, so its number must never be used again.
        before, turn = self.undo.before, self.turn
        vars(self).clear()
        vars(self).update(vars(before), turn=turn, unused_words=UnusedWords())
        self.sets_records &= not event.by_self

    def _accept(
        self, word: str, typed: str, seat: int = 0, *, by_vote: bool = False
    ) -> list[Event]:
        points = self.mode.points_for(self, word, by_vote=by_vote)
        accepted = Accepted(seat or self.seat, self.position, word, points, by_vote, typed)
        return [accepted, *self.mode.after(self, accepted)]
