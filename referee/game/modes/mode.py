"""The questions that every mode answers."""

from collections.abc import Mapping
from typing import Any, ClassVar

from referee.game.events import Left, Move
from referee.game.state import Lives, Sides, State
from referee.options import Options
from referee.play.demands import Demand
from referee.play.events import Accepted

VOTE_SECONDS = 20


class Mode:
    """A way to play. It holds no state, and answers questions about the game that it is given.

    Unless a mode answers otherwise, each seat is a side of its own, the sides take turns, a mistake
    costs a life, and the last side left wins. A move is asked about before it is applied.
    """

    name: str
    own_options: tuple[str, ...] = ()
    """The options that mean something only in the modes that name them here."""
    needs: ClassVar[Mapping[str, Any]] = {}
    """The options that cannot be off, with the value that each has unless another is chosen."""
    fewest_seats = 1
    penalty = 1
    """How many lives a mistake costs."""
    is_all_at_once = False
    """Whether everyone answers each round, as `all_at_once.py` has it, in place of taking turns."""

    def sides_for(self, game: State, seats: int) -> Sides:
        """The side of each seat, once there are this many. With none, each plays for itself."""
        return ()

    def clock(self, options: Options, turn: int) -> int:
        """The seconds for a turn, before any twist. Turns count from 1."""
        return options.timer

    def shortest_clock(self, options: Options) -> int:
        return options.timer

    def time_to_vote(self, seconds: int) -> int:
        """What an unknown word adds to a turn of this many seconds."""
        return VOTE_SECONDS

    def points_for(self, game: State, word: str, *, is_vouched_for: bool) -> int:
        """A word is vouched for if the other sides have voted to allow it."""
        return 0

    def own_word(self, game: State, demand: Demand) -> Accepted | None:
        """A word of the bot's own, to open the game or to move it on."""
        return None

    def first_sides(self, game: State) -> Sides:
        return (min(game.lives),)

    def next_sides(self, game: State, move: Move, lives: Lives) -> Sides:
        """Who is asked once this move leaves these lives. With nobody, the same turn goes on."""
        side = game.side_of(move.seat)
        if side not in game.on_turn or (isinstance(move, Left) and side in lives):
            return ()
        return (next((other for other in lives if other > side), min(lives)),)

    def winners(self, game: State, move: Move, lives: Lives) -> Sides | None:
        """Who has won once this move leaves these lives, or None if the game goes on."""
        if isinstance(move, Accepted):
            return None
        leaver = move.seat if isinstance(move, Left) else None
        has_people = any(s != leaver and not game.is_computer(s) for s in game.seats_of(*lives))
        is_decided = len(lives) < min(2, len(game.lives))
        return tuple(lives) if is_decided or not has_people else None

    def may_stop(self, game: State, seat: int, is_moderator: bool) -> bool:
        """Whether this seat can end the game for everyone. If not, stopping is only leaving."""
        return True

    def latecomers_points(self, game: State) -> int:
        return min(game.points[side] for side in game.lives)

    def winners_without(self, game: State, side: int) -> Sides:
        """Who has won if this side stops the game."""
        return tuple(other for other in game.lives if other != side)

    def losers(self, game: State) -> list[int]:
        """The sides that have lost a game that is over."""
        return game.exits
