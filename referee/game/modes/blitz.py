from typing import ClassVar

from referee.game.modes.knockout import Knockout
from referee.options import Options

SHRINK, SHORTEST = 0.96, 3


class Blitz(Knockout):
    """A knockout whose clock tightens with every turn, until the game ends."""

    name = "blitz"
    needs: ClassVar = {"timer": 20}

    def clock(self, options: Options, turn: int) -> int:
        return max(round(options.timer * SHRINK ** (turn - 1)), SHORTEST)

    def shortest_clock(self, options: Options) -> int:
        return SHORTEST
