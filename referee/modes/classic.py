from referee.events import Move, Slipped
from referee.modes.mode import Lives, Mode, Winners
from referee.state import State


class Classic(Mode):
    """The first mistake ends the game, and everyone else shares the win."""

    name = "classic"

    def winners(self, game: State, move: Move, lives: Lives) -> Winners | None:
        return tuple(lives) if isinstance(move, Slipped) else super().winners(game, move, lives)
