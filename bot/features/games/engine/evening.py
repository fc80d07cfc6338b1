"""The games that a channel has played in one sitting."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

MOST_IN_A_SCORE = 8


class Evening(NamedTuple):
    """What a game knows of the others in its channel."""

    rematch_of: int | None = None
    went_first: Sequence[int | None] = ()
    """Who began that game and those before it, the latest first."""
    wins: Mapping[int, int] = {}
    """The leaders' wins, with this game's once it has ended. The computers are user 0."""

    def without(self, user_id: int) -> "Evening":
        return self._replace(wins={user: n for user, n in self.wins.items() if user != user_id})
