"""Whether enough of a game was played for its wins and its ratings to count."""

from collections import Counter

from referee.events import Accepted
from referee.state import State

WORDS_EACH = 2


def have_played(game: State) -> set[int]:
    """The seats that have said enough legal words."""
    words = Counter(move.seat for move in game.moves if isinstance(move, Accepted))
    return {seat for seat, count in words.items() if count >= WORDS_EACH}


def is_earned(game: State, stopped_by: int = 0) -> bool:
    """Whether each person who was there at the start has played.

    Someone who left or stopped the game cannot spoil it for two others who did play.
    """
    starters = set(range(1, game.people + 1))
    played = have_played(game) & starters
    fewest = 1 if game.options.computers else min(game.people, 2)
    return starters - {*game.leavers, stopped_by} <= played and len(played) >= fewest
