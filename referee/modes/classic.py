from referee.events import Slipped
from referee.game_events import Move
from referee.modes.mode import Mode, Sides
from referee.state import Lives, State


class Classic(Mode):
    """The first mistake ends the game, and everyone else shares the win."""

    name = "classic"

    def winners(self, game: State, move: Move, lives: Lives) -> Sides | None:
        return tuple(lives) if isinstance(move, Slipped) else super().winners(game, move, lives)
