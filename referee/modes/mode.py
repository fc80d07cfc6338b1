"""The questions that every mode answers."""

from enum import Enum, Flag, auto

from referee.demands import demand_for
from referee.events import Ended, Ending, Event, Left, Move, Slipped, TurnOpened
from referee.next_demand import next_demand
from referee.state import State

Lives = dict[int, int]
Winners = tuple[int, ...]

HINTS_EACH = 2


class Action(Flag):
    """What people can do in a mode, besides saying words."""

    JOIN = auto()
    LEAVE = auto()
    STOP = auto()
    HINT = auto()
    GIVE_UP = auto()
    CHALLENGE = auto()
    ALLOW_WORD = auto()
    MODERATE = auto()  # These are the commands of /endless.


class Excuse(Enum):
    """Why a mistake is passed over."""

    NEWCOMER = auto()
    SPENT_A_SAVE = auto()


class Mode:
    """A way to play. It holds no state, and answers questions about the game that it is given.

    Unless a mode answers otherwise, players take turns, a mistake costs a life, and the last
    player left wins.
    """

    name: str
    own_options: tuple[str, ...] = ()
    """The options that mean something only in the modes that name them here."""
    actions = ~Action.MODERATE
    has_lobby = True
    has_result = True
    """Whether it ends with a result and a recap, and counts in the standings."""
    expires = True
    """Whether its players are reminded, and it is closed, when nobody plays."""
    answers_with_reaction = False
    """Whether a reaction says enough about a word that counts."""
    earns_karma = False
    uses_checkpoints = False
    """Whether it can grow too long to be replayed from its first event."""

    def may_play(self, game: State, seat: int) -> bool:
        """Whether this seat is in the game. Someone who has no seat yet is seat 0."""
        return seat in game.lives

    def is_on_turn(self, game: State, seat: int) -> bool:
        """Whether this seat may say the next word."""
        return seat == game.seat

    def points_for(self, game: State, word: str, *, by_vote: bool) -> int:
        return 0

    def punishes(self, game: State, word: str) -> bool:
        """Whether this illegal word costs anything, when it is plainly meant as a move."""
        return True

    def excuse(self, game: State, words: int, saves_today: int) -> Excuse | None:
        """Why a mistake is passed over, given the words and saves that its author has used."""
        return None

    def charge(self, game: State, slip: Slipped, now: float) -> Slipped:
        """The mistake, with what it costs."""
        return slip

    def hints_left(self, game: State, seat: int, taken_today: int) -> int:
        return HINTS_EACH - game.hints.count(seat)

    def has_hint(self, game: State, seat: int) -> bool:
        """Whether this seat has taken the hint for this word already, and may see it again."""
        return game.hinted

    def penalty(self, game: State, seat: int) -> Lives:
        """How many lives each seat loses when this one makes a mistake."""
        return {seat: 1}

    def winners(self, game: State, move: Move, lives: Lives) -> Winners | None:
        """Who has won once this move leaves these lives, or None if the game goes on."""
        if lives.keys() == game.lives.keys():
            return None
        return tuple(lives) if len(lives) < 2 or all(map(game.is_computer, lives)) else None

    def winners_without(self, game: State, seat: int) -> Winners:
        """Who has won if this seat stops the game."""
        return tuple(other for other in game.lives if other != seat)

    def losers(self, game: State) -> list[int]:
        """Who has lost a game that is over."""
        return game.exits

    def first_turn(self, game: State, seed: int) -> TurnOpened:
        return TurnOpened(1, demand_for(game.options, seed, 1, game.chain))

    def after(self, game: State, move: Move) -> list[Event]:
        """What follows a move that is not applied yet: the end of the game, or the next turn."""
        lives = self._lives_after(game, move)
        if (winners := self.winners(game, move, lives)) is not None:
            return [Ended(Ending.PLAYED_OUT, winners)]
        if move.seat != game.seat:
            return []
        seat = next((other for other in lives if other > game.seat), min(lives))
        demand = next_demand(game, move, turn=game.turn + 1, for_computer=game.is_computer(seat))
        return [TurnOpened(seat, demand)]

    def apply(self, game: State, event: Event) -> None:
        """Change what this mode decides, once `State.apply` has changed the rest."""
        if isinstance(event, Slipped | Left):
            lives = self._lives_after(game, event)
            game.exits += [seat for seat in game.lives if seat not in lives]
            game.lives = lives

    def _lives_after(self, game: State, move: Move) -> Lives:
        if isinstance(move, Left):
            return {seat: count for seat, count in game.lives.items() if seat != move.seat}
        if isinstance(move, Slipped):
            lost = self.penalty(game, move.seat)
            return {s: left for s, n in game.lives.items() if (left := n - lost.get(s, 0)) > 0}
        return game.lives
