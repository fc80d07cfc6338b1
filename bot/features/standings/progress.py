"""Finds what an ending has to announce of a player's figures."""

from collections.abc import Sequence

from bot.features.standings.ratings import rating_of
from bot.features.standings.scoring import Standing
from referee.game.progress import Progress

# Finding a lower rank would mean counting through the whole of a large server.
LOWEST_RANK = 100
SHORTEST_STREAK = 2


def progress_of(
    seat: int, old: Standing, new: Standing, old_board: Sequence[int], new_board: Sequence[int]
) -> Progress:
    """A board is the server's highest ratings, down to `LOWEST_RANK`."""
    before, after, rank = rating_of(old), rating_of(new), _rank(new.rating, new_board)
    has_climbed = after > before and rank < _rank(old.rating, old_board)
    return Progress(
        seat,
        ratings=(before, after) if new.rated > old.rated else None,
        rank=rank if has_climbed else 0,
        is_best=old.best_rating is not None and after > old.best_rating,
        streak=new.streak if new.wins > old.wins and new.streak >= SHORTEST_STREAK else 0,
    )


def _rank(rating: int | None, board: Sequence[int]) -> int:
    """Equal ratings share a rank, as they do on the leaderboard."""
    return LOWEST_RANK + 1 if rating is None else 1 + sum(other > rating for other in board)
