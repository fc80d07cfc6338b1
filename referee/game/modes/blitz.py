from typing import ClassVar

from referee.game.modes.knockout import Knockout
from referee.options import Options

# Tuned with scripts/measure_blitz.py. A clock that falls evenly passes the last few seconds so
# quickly that the order of the seats decides among quick players. This one lingers there.
SHRINK = 0.96
# Quick typists can keep up with three seconds for ever, but nobody can with one.
SHORTEST = 1


class Blitz(Knockout):
    """A knockout whose clock tightens with every turn, until the game ends."""

    name = "blitz"
    needs: ClassVar = {"timer": 20}

    def clock(self, options: Options, turn: int) -> int:
        return max(round(options.timer * SHRINK ** (turn - 1)), SHORTEST)

    def shortest_clock(self, options: Options) -> int:
        return SHORTEST

    def time_to_vote(self, seconds: int) -> int:
        """It tightens too, or nonsense would buy a long turn to the very end."""
        return min(super().time_to_vote(seconds), seconds)
