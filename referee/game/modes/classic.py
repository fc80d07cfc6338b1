from referee.game.events import Move
from referee.game.modes.mode import Mode
from referee.game.state import Lives, Sides, State
from referee.play.events import Slipped


class Classic(Mode):
    """The first mistake ends the game, and everyone else shares the win."""

    name = "classic"

    def winners(self, game: State, move: Move, lives: Lives) -> Sides | None:
        return tuple(lives) if isinstance(move, Slipped) else super().winners(game, move, lives)
