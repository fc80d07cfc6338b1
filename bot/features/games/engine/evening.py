"""The games that a channel has played in one sitting."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Evening(NamedTuple):
    """The games that have led to a rematch."""

    rematch_of: int | None = None
    went_first: Sequence[int | None] = ()
    """Who began that game and those before it, the latest first."""
    wins: Mapping[int | None, int] = {}
    """How many of them each person won. A computer is 0."""

    def wins_with(self, users: Sequence[int | None], seats: Sequence[int]) -> Counter[int | None]:
        """The score once these seats have won another game."""
        wins = Counter(self.wins)
        wins.update(winning_users(users, seats))
        return wins

    def without(self, user_id: int) -> "Evening":
        return self._replace(wins={user: n for user, n in self.wins.items() if user != user_id})


def winning_users(users: Sequence[int | None], seats: Sequence[int]) -> set[int]:
    """The computers count as one, 0. Someone who was forgotten is left out."""
    winners = (users[seat - 1] if seat <= len(users) else 0 for seat in seats)
    return {user for user in winners if user is not None}
