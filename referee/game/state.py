"""Where a game stands: its seats, its sides and their scores. `GamePlay` decides what follows."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple, Self

from referee.chain import Fault
from referee.game.events import (
    Answered,
    Joined,
    Left,
    Missed,
    Move,
    Planned,
    Reminded,
    Returned,
    RollCall,
    RoundClosed,
    SidesChosen,
    TooFewAnswered,
    UnknownWord,
    Voted,
    VotedToStop,
    Withdrawn,
)
from referee.game.round import Round
from referee.options import Options
from referee.play.base import Play
from referee.play.events import Accepted, Event, Hinted, Pardoned, Slipped, Started, TurnOpened
from referee.words import word_tiers
from referee.words.dictionary import Vocabulary

Lives = dict[int, int]
Sides = tuple[int, ...]


def leaders(totals: Mapping[int, int]) -> Sides:
    """The sides with the most points. If nobody has scored, nobody leads."""
    best = max(totals.values())
    return tuple(side for side, points in totals.items() if points == best > 0)


class Score(NamedTuple):
    """What a mistake and the turns after it can change, and so what a pardon puts back."""

    lives: Lives
    exits: list[int]
    rounds: tuple[int, int]
    hints: tuple[int, ...]
    streaks: Counter[int]


class State(Play):
    """Seats play for sides, which take the turns and hold the lives and the points.

    A side is usually one seat, and then has that seat's number.
    """

    options: Options

    def __init__(self, options: Options, vocabulary: Vocabulary | None = None) -> None:
        super().__init__(options, vocabulary)
        self.people = 0
        """How many were there at the start."""
        self.awaited: tuple[int, ...] = ()
        self.starts_at = 0
        """When a planned game is to start, in Unix seconds. Any other lobby has 0."""
        self.sides: Sides = ()
        """The side of each seat, if the seats play in teams."""
        self.latecomers: tuple[int, ...] = ()
        self.leavers: tuple[int, ...] = ()
        self.removals: tuple[Left, ...] = ()
        """The times that a moderator with a seat took an opponent out."""
        self.lives: Lives = {}
        """The sides that are still playing, in order."""
        self.exits: list[int] = []
        """The other sides, in the order that they went out or left."""
        self.points: Counter[int] = Counter()
        self.round = self._last_words_round = 0
        self.this_round = Round()
        self.closed_rounds: tuple[Round, ...] = ()
        """These two are used only where everyone answers at once."""
        self.stop_votes: tuple[int, ...] = ()
        self.withdrawn: tuple[str, ...] = ()
        self.sets_records = True
        self.unknown_words: dict[str, int] = {}
        """This turn's words that a vote may yet allow, each with the seat that tried it."""
        self.votes: list[Voted] = []
        self.reminded = False
        self.hinted: Sides = ()
        """The sides that have taken this turn's hint."""
        # For computers, which must not look back through a long game at each move.
        self.streaks: Counter[int] = Counter()
        self.openings: Counter[str] = Counter()
        self._before_slip: Score | None = None

    @abstractmethod
    def lives_after(self, move: Move) -> Lives:
        """The sides that would be left after a move, with their lives."""

    @property
    def seats(self) -> range:
        """People sit first, then computers, then latecomers."""
        return range(1, self.people + self.options.computers + len(self.latecomers) + 1)

    @property
    def asked(self) -> list[int]:
        return [seat for seat in self.seats if self.is_on_turn(seat)]

    @property
    def totals(self) -> dict[int, int]:
        """The points of each side that is still playing."""
        return {side: self.points[side] for side in self.lives}

    @property
    def words_said(self) -> list[Accepted]:
        """The players' words that counted, also those that the chain did not go on from."""
        answers = [word for each in self.closed_rounds for word in each.answers.values()]
        return answers or [move for move in self.moves if type(move) is Accepted and move.seat]

    @property
    def computer_on_turn(self) -> int | None:
        """The seat of the computer that moves next, if one does."""
        return self.computer_for(self.on_turn, self.round)

    @property
    def is_timed(self) -> bool:
        """Whether a clock runs on this turn."""
        return bool(self.demand.seconds) and not self.computer_on_turn

    @property
    def replaceable(self) -> Accepted | None:
        return None if self.unknown_words else super().replaceable

    def side_of(self, seat: int) -> int:
        return self.sides[seat - 1] if 0 < seat <= len(self.sides) else seat

    def round_of(self, sides: Sides) -> int:
        """The round that the next turn belongs to, if it is for these sides."""
        is_same_round = self.on_turn and max(self.on_turn) < min(sides)
        return self.round if is_same_round else self.round + 1

    def seat_for(self, sides: Sides, round: int) -> int:
        """The seat that a turn of these sides falls to, if the members of a side take turns."""
        seats = self.seats_of(*sides)
        return seats[(round - 1) % len(seats)] if seats else 0

    def computer_for(self, sides: Sides, round: int) -> int | None:
        """The computer that takes a turn of these sides. In a team it takes only its share."""
        seat = self.seat_for(sides, round) if self.options.computers else 0
        return seat if self.is_computer(seat) else None

    def blames_team(self, slip: Slipped) -> bool:
        """Whether this is no one player's mistake, because a whole team let its time run out."""
        return slip.fault is Fault.OUT_OF_TIME and self.sides.count(self.side_of(slip.seat)) > 1

    def may_play(self, seat: int) -> bool:
        return seat in self.seats and self.side_of(seat) in self.lives and seat not in self.leavers

    def is_on_turn(self, seat: int) -> bool:
        return self.side_of(seat) in self.on_turn and self.may_play(seat)

    def is_computer(self, seat: int) -> bool:
        return self.people < seat <= self.people + self.options.computers

    def is_unknown(self, word: str) -> bool:
        return not self.is_real(word) if word in self.withdrawn else super().is_unknown(word)

    def has_hint(self, seat: int) -> bool:
        return self.side_of(seat) in self.hinted

    def seats_of(self, *sides: int) -> list[int]:
        """The seats of these sides, less those who have left them."""
        return [s for s in self.seats if self.side_of(s) in sides and s not in self.leavers]

    def people_playing(self) -> list[int]:
        return [seat for seat in self.seats_of(*self.lives) if not self.is_computer(seat)]

    def teammates(self, seat: int) -> list[int]:
        """The other people who are still playing for this seat's side."""
        side = self.side_of(seat)
        return [s for s in self.people_playing() if s != seat and self.side_of(s) == side]

    def people_before_slip(self) -> list[int]:
        """Who would be playing again after a pardon."""
        sides = self._before_slip.lives if self._before_slip else {}
        return [seat for seat in self.seats_of(*sides) if not self.is_computer(seat)]

    def voters(self, seat: int) -> list[int]:
        """Who decides on this seat's unknown word: the other sides' people, if there are any."""
        people, side = self.people_playing(), self.side_of(seat)
        return [other for other in people if self.side_of(other) != side] or people

    def votes_missing(self, word: str, also: int = 0) -> int:
        voters = self.voters(self.unknown_words[word])
        ayes = sum(seat == also or Voted(seat, word) in self.votes for seat in voters)
        return len(voters) // 2 + 1 - ayes

    def is_turned_down(self, word: str) -> bool:
        """Whether so many are against an unknown word that the rest cannot allow it."""
        voters = self.voters(self.unknown_words[word])
        noes = sum(Voted(seat, word, allows=False) in self.votes for seat in voters)
        return 2 * noes >= len(voters)

    def places(self) -> dict[int, int]:
        """Each seat's finishing place, best first. Sides that are still in are ranked by points."""
        scores = sorted((self.points[side] for side in self.lives), reverse=True)
        places = {side: scores.index(self.points[side]) + 1 for side in self.lives}
        places |= {side: n for n, side in enumerate(reversed(self.exits), len(self.lives) + 1)}

        def place_of(seat: int) -> int:
            side = self.side_of(seat)
            has_deserted = seat in self.leavers and self.seats_of(side)
            return len(places) + 1 if has_deserted else places[side]

        return {seat: place_of(seat) for seat in sorted(self.seats, key=place_of)}

    def _reply_lists(self) -> word_tiers.ListNames:
        own = word_tiers.all_sayable(self.options)
        return own if self.options.computers else super()._reply_lists()

    def _recent_moves(self) -> Iterator[Accepted | Slipped]:
        return reversed(self.moves[-len(self.seats) :])

    def __copy__(self) -> Self:
        other = super().__copy__()
        other.points, other.streaks = self.points.copy(), self.streaks.copy()
        other.openings = self.openings.copy()
        return other

    def _start(self, event: Started) -> None:
        super()._start(event)
        self.people, self.awaited, self.starts_at = event.people, (), 0
        self.lives = dict.fromkeys(sorted(map(self.side_of, self.seats)), self.options.lives)

    def _open_turn(self, event: TurnOpened) -> None:
        is_again = event.withdrawn or event.after_pardon or event.replaced or event.after_block
        self.round = self.round if is_again else self.round_of(event.sides)
        super()._open_turn(event)
        self.unknown_words = self.unknown_words if event.withdrawn else {}
        self.votes, self.reminded, self.hinted = [], False, ()

    def _add_hint(self, event: Hinted) -> None:
        super()._add_hint(event)
        self._hear(event.seat)
        self.hinted += (self.side_of(event.seat),)

    def _add_word(self, event: Accepted) -> None:
        if not event.replaces:
            self._last_words_round = self.round
        super()._add_word(event)
        self.stop_votes = ()
        self._tally(event, 1)

    def _add_slip(self, slip: Slipped) -> None:
        if slip.word:
            rounds = self.round, self._last_words_round
            self._before_slip = Score(
                self.lives, self.exits, rounds, self.hints, self.streaks.copy()
            )
        super()._add_slip(slip)
        self._lose_lives(slip)
        self.stop_votes = ()
        del self.streaks[slip.seat]

    def _go_back(self, pardon: Pardoned) -> None:
        super()._go_back(pardon)
        assert self._before_slip
        self.lives, self.exits, rounds, self.hints, streaks = self._before_slip
        self.round, self._last_words_round = rounds
        self.streaks, self._before_slip = streaks.copy(), None
        self.sets_records &= not pardon.by_self

    def _take_back_last_word(self) -> None:
        super()._take_back_last_word()
        self.round = self._last_words_round

    def _drop_last_move(self) -> Accepted | Slipped:
        if isinstance(move := super()._drop_last_move(), Accepted):
            self._tally(move, -1)
        return move

    def _apply_own(self, event: Event) -> None:
        match event:
            case RollCall():
                self.awaited = event.seats
            case Planned():
                self.starts_at = event.starts_at
            case TooFewAnswered():
                self.awaited = ()
            case SidesChosen():
                self.sides = event.sides
            case Joined():
                self._seat_latecomer(event)
                self._hear(event.seat)
            case Left():
                self._lose_lives(event)
                self.leavers += (event.seat,)
                self.removals += (event,) if event.removed_by else ()
                self.this_round = self.this_round.without_answer(event.seat)
            case Answered() | Missed():
                self._add_try(event)
            case RoundClosed():
                self._close_round()
            case UnknownWord():
                self.unknown_words = self.unknown_words | {event.word: event.seat}
                self._note_spelling(event.word, event.typed)
                self.reminded = False
            case Voted(seat, word):
                self.votes = [*(v for v in self.votes if (v.seat, v.word) != (seat, word)), event]
            case Withdrawn():
                self._take_back_last_word()
                self.withdrawn += (event.word,)
                self.unknown_words = {event.word: event.seat}
            case Reminded():
                self.reminded = True
            case Returned():
                self.reminded = False
                self._hear(event.seat)
            case VotedToStop():
                self.stop_votes = (*(() if event.is_first else self.stop_votes), event.seat)

    def _seat_latecomer(self, event: Joined) -> None:
        self.latecomers += (event.seat,)
        if (side := self.side_of(event.seat)) not in self.lives:
            self.lives, self.points[side] = self.lives | {side: event.lives}, event.points

    def _hear(self, seat: int) -> None:
        if not self.is_computer(seat):
            self.this_round = self.this_round.hearing(seat)

    def _add_try(self, event: Answered | Missed) -> None:
        seat, word, typed = event.seat, event.word, event.typed
        if seat not in self.seats:
            self._seat_latecomer(Joined(seat, self.options.lives))
        self._hear(seat)
        if isinstance(event, Missed):
            self.this_round = self.this_round.with_miss(
                self.slipped(seat, event.fault, word, typed)
            )
            return
        answer = Accepted(seat, self.position, word, event.points, typed=typed)
        self.this_round = self.this_round.with_answer(answer)
        self.chain.use_up(word, self.position)

    def _close_round(self) -> None:
        self.points.update({seat: word.points for seat, word in self.this_round.answers.items()})
        self.closed_rounds += (self.this_round._replace(totals=self.totals),)
        self.this_round, self.on_turn = Round(), ()

    def _lose_lives(self, move: Move) -> None:
        lives = self.lives_after(move)
        self.exits = self.exits + [side for side in self.lives if side not in lives]
        self.lives = lives

    def _tally(self, move: Accepted, sign: int) -> None:
        if move.points:
            self.points[self.side_of(move.seat)] += sign * move.points
        if self.options.computers:
            self.streaks[move.seat] += sign
            self.openings[move.word[: self.options.overlap]] += sign
