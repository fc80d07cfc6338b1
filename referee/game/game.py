"""What each action in a game causes, by the rules and by its mode."""

from dataclasses import replace

from referee.chain import Fault
from referee.game.events import (
    Joined,
    Left,
    Missed,
    Move,
    Returned,
    SidesChosen,
    UnknownWord,
    Voted,
    VotedToStop,
    Withdrawn,
)
from referee.game.modes import MODES
from referee.game.modes.mode import Mode
from referee.game.state import Lives, Sides, State, leaders
from referee.options import MAX_SEATS, Options
from referee.play.demands import CLOCK_SHRINK, SHORTEST_CLOCK, demand_for
from referee.play.events import Accepted, Ended, Ending, Event, Slipped, Started, TurnOpened
from referee.play.next_demand import next_demand
from referee.words.own_themes import own_theme
from referee.words.remarks import is_remark

MAX_UNKNOWN_WORDS = 3
HINTS_EACH = 2
_NO_WORD_CAME = (Fault.OUT_OF_TIME, Fault.GAVE_UP, Fault.NO_WORD)


def shortest_clock(options: Options) -> int:
    shortest = MODES[options.mode].shortest_clock(options)
    return min(shortest, SHORTEST_CLOCK) if options.twist == "faster" else shortest


class GamePlay(State):
    """Seated players take turns until a side has won. No method here changes anything."""

    @property
    def mode(self) -> Mode:
        return MODES[self.options.mode]

    @property
    def seconds(self) -> int:
        """The whole time allowed for this turn, or 0 with no clock."""
        seconds = self.demand.seconds
        return (
            seconds + self.mode.time_to_vote(seconds) if seconds and self.unknown_words else seconds
        )

    def sides_at_start(self, people: int) -> Sides:
        """The side that each seat would have if a lobby of this many people started now."""
        return self.mode.sides_for(self, people + self.options.computers)

    def may_play(self, seat: int) -> bool:
        """Where everyone answers at once, so may a newcomer, while there is a seat for them."""
        if seat in self.seats:
            return super().may_play(seat)
        return self.mode.is_all_at_once and self.started and len(self.seats) < MAX_SEATS

    def is_on_turn(self, seat: int) -> bool:
        if not self.mode.is_all_at_once:
            return super().is_on_turn(seat)
        answer = self.this_round.answers.get(seat)
        is_chat = answer and self.options.chat and is_remark(answer.word, self.language)
        is_done = (answer and not is_chat) or self.this_round.has_passed(seat)
        return bool(self.on_turn) and self.may_play(seat) and not is_done

    def computer_for(self, sides: Sides, round: int) -> int | None:
        return None if self.mode.is_all_at_once else super().computer_for(sides, round)

    def lives_after(self, move: Move) -> Lives:
        side = self.side_of(move.seat)
        if isinstance(move, Slipped):
            left = self.lives[side] - self.mode.penalty
        elif isinstance(move, Left) and self.seats_of(side) == [move.seat]:
            left = 0
        else:
            return self.lives
        return {each: lives for each, lives in (self.lives | {side: left}).items() if lives > 0}

    def fault_of(self, word: str) -> Fault | None:
        is_refused = self.options.strict and self.is_unknown(word)
        return self.check(word) or (Fault.UNKNOWN_WORD if is_refused else None)

    def hints_left(self, seat: int) -> int:
        return HINTS_EACH - self.hints.count(seat)

    def losers(self) -> list[int]:
        """The seats that have lost a game that is over. Leaving it is a loss too."""
        return [*self.seats_of(*self.mode.losers(self)), *self.leavers]

    def start(self, people: int, seed: int) -> list[Event]:
        demand = replace(demand_for(self.options, seed, 1, self.chain), seconds=self._clock(0))
        events = [*self._choosing(self.sides_at_start(people)), Started(people, seed)]
        game = self.after(events)
        sides = self.mode.first_sides(game)
        if word := self.mode.own_word(game, demand):
            return [*events, word, game.next_turn(sides, word)]
        return [*events, TurnOpened(sides, demand)]

    def slip(
        self, seat: int, fault: Fault, word: str = "", typed: str = "", now: float = 0
    ) -> list[Event]:
        if self.mode.is_all_at_once:
            return [Missed(seat, fault, word, typed)]
        if fault in _NO_WORD_CAME and (way_out := self._way_out()):
            return [way_out]
        slipped = self.slipped(seat, fault, word, typed)
        return [slipped, *self._following(slipped)]

    def hint(self, seat: int, now: float) -> list[Event]:
        """Asking also shows that a player is there."""
        return super().hint(seat, now) + ([Returned(seat)] if self.reminded else [])

    def vote(self, seat: int, word: str, *, allows: bool = True) -> list[Event]:
        is_open = word in self.unknown_words and not self.is_turned_down(word)
        if not is_open or self.vocabulary.refuses(word):
            return []
        if seat not in self.voters(self.unknown_words[word]):
            return []
        if allows and self.votes_missing(word, also=seat) <= 0:
            return self._allow(word)
        vote = Voted(seat, word, allows)
        return [] if vote in self.votes else [vote]

    def leave(self, seat: int, *, absent: bool = False, removed: bool = False) -> list[Event]:
        left = Left(seat, absent, removed)
        if following := self._following(left):
            return [left, *following]
        # Fewer voters need fewer votes, so a word that waits for one may now be allowed.
        later = self.after([left])
        for word, author in self.unknown_words.items():
            is_open = later.may_play(author) and not self.vocabulary.refuses(word)
            if is_open and later.votes_missing(word) <= 0:
                return [left, *later._allow(word)]
        return [left]

    def stop(self, seat: int | None) -> list[Event]:
        """A player who stops a game concedes it. A moderator who has not played has no seat."""
        if not seat:
            return [Ended(Ending.STOPPED)]
        sides = self.mode.winners_without(self, self.side_of(seat))
        return [Ended(Ending.STOPPED, tuple(self.seats_of(*sides)), stopped_by=seat)]

    def abandon(self) -> list[Event]:
        """End a game that nobody is playing. That must take no result away from anyone.

        Where mistakes cost lives, the clock will soon decide among people, so there are no events.
        """
        if self.options.computers:  # Such a game is never rated.
            return [Ended(Ending.ABANDONED)]
        if self.mode.penalty:
            return []
        return [Ended(Ending.ABANDONED, tuple(self.seats_of(*leaders(self.totals))))]

    def join(self) -> list[Event]:
        """A latecomer is no better off than anyone who has played from the start."""
        seat = len(self.seats) + 1
        joined = Joined(seat, min(self.lives.values()), self.mode.latecomers_points(self))
        return [*self._choosing(self.mode.sides_for(self, seat)), joined]

    def challenge(self) -> list[Event]:
        """Withdraw the last word if it is unknown. No events mean that it stands."""
        move = self.moves[-1]
        assert self.before and isinstance(move, Accepted)
        if move.by_vote or self.is_real(move.word):
            return []
        again = TurnOpened(self.before.sides, self.before.demand, move.word)
        return [Withdrawn(move.seat, move.word), again]

    def vote_to_stop(self, seat: int, *, is_first: bool = False) -> list[Event]:
        """It takes everyone, or those who are behind could outvote the one who leads."""
        votes = () if is_first else self.stop_votes
        is_agreed = {seat, *votes}.issuperset(self.people_playing())
        return [Ended(Ending.AGREED) if is_agreed else VotedToStop(seat, is_first=not votes)]

    def next_turn(self, sides: Sides, word: Accepted | None) -> TurnOpened:
        """The turn that these sides are asked for, perhaps after a word that is not applied yet."""
        level = self.options.difficulty if self.computer_for(sides, self.round_of(sides)) else ""
        demand = next_demand(self, word, turn=self.turn + 1, computer=level)
        seconds = self._clock(self.chain.length + bool(word))
        demand = demand if demand.seconds == seconds else replace(demand, seconds=seconds)
        return TurnOpened(sides, demand)

    def _way_out(self) -> Event | None:
        """Nobody is blamed for a turn that no entry of a server's own theme could meet."""
        if self.has_used_up_theme:
            standings = self.lives if self.mode.penalty else self.totals
            return Ended(Ending.PLAYED_OUT, tuple(self.seats_of(*leaders(standings))))
        is_linked = own_theme(self.options.theme) and self.demand.overlap
        if not is_linked or any(map(self.is_playable, self.vocabulary.own_words)):
            return None
        *_, any_entry = self.demand.relaxations(self.language, to_any_letter=True)
        return TurnOpened(self.on_turn, any_entry, after_block=True)

    def _choosing(self, sides: Sides) -> list[Event]:
        return [] if sides == self.sides else [SidesChosen(sides)]

    def _say_unknown(self, seat: int, word: str, typed: str) -> list[Event]:
        if self.options.strict:
            return self.slip(seat, Fault.UNKNOWN_WORD, word, typed)
        is_new_try = word not in self.unknown_words and len(self.unknown_words) < MAX_UNKNOWN_WORDS
        return [UnknownWord(seat, word, typed)] if is_new_try else []

    def _allow(self, word: str) -> list[Event]:
        return self._accept(self.unknown_words[word], word, self.spelling(word), by_vote=True)

    def _accept(self, seat: int, word: str, typed: str, *, by_vote: bool = False) -> list[Event]:
        is_vouched_for = by_vote and seat not in self.voters(seat)
        points = self.mode.points_for(self, word, is_vouched_for=is_vouched_for)
        accepted = Accepted(seat, self.position, word, points, by_vote, typed)
        return [accepted, *self._following(accepted)]

    def _following(self, move: Move) -> list[Event]:
        """What follows a move that is not applied yet: the end, the next turn, or nothing."""
        lives = self.lives_after(move)
        if (winners := self.mode.winners(self, move, lives)) is not None:
            stay = (s for s in self.seats_of(*winners) if s != move.seat or type(move) is not Left)
            return [Ended(Ending.PLAYED_OUT, tuple(stay))]
        if not (sides := self.mode.next_sides(self, move, lives)):
            return []
        return [self.next_turn(sides, move if isinstance(move, Accepted) else None)]

    def _clock(self, words: int) -> int:
        """The seconds for the next turn, which follows this many words."""
        seconds = self.mode.clock(self.options, self.turn + 1)
        if self.options.twist != "faster":
            return seconds
        return max(round(seconds * CLOCK_SHRINK**words), min(seconds, SHORTEST_CLOCK))
