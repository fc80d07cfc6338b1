"""What a finished game did to a player's figures."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Progress:
    """It is stored until the game's ending has announced it."""

    seat: int
    ratings: tuple[int, int] | None
    """The rating before the game and after it, if the game was rated for this seat."""
    rank: int
    """Their place on the leaderboard if they have climbed to it, and otherwise 0."""
    is_best: bool
    """Whether they had a rating already, and it has never been this high."""
    streak: int
    """Their wins in a row, if this game was the latest of several."""
