"""Computer players. A choice depends only on the game and its seed, so a restart changes none."""

import math
import random

from referee import shelves
from referee.chain import Fault
from referee.events import Event
from referee.game import Game
from referee.languages import ENGLISH
from referee.stock import Pile, ids_in

TURNS_UNTIL_A_BLANK = {"easy": (13, 24), "medium": (25, 50)}
# On one turn in this many, medium leaves a letter that is awkward but not hopeless.
MEDIUM_STEERS = 7
FEWEST_FAIR_REPLIES = 25
# Hard does so on every turn, and keeps the hopeless letters for after this word.
WARM_UP = 16


def move(game: Game) -> list[Event]:
    """What the computer on turn does: a legal word, or it concedes."""
    word = next((word for pile in _piles(game) for word in game.unused(pile, game.demand)), None)
    return (
        game.say(word, shelves.spelling(game.options, word)) if word else game.slip(Fault.NO_WORD)
    )


def _piles(game: Game) -> list[Pile]:
    level = game.options.difficulty
    groups = shelves.sayable(game.options, level)
    fair = shelves.sayable(game.options, "easy")[0], FEWEST_FAIR_REPLIES
    if level == "hard":
        if game.position <= WARM_UP:
            return _traps(game, groups[0], *fair)
        # With the dictionary on, a dead end is relaxed, which makes it the easiest turn of all.
        # Other languages' lists are too large to sort in the middle of a game.
        replies = shelves.accepted(game.options) if game.language is ENGLISH else groups[0]
        return _traps(game, groups[0], replies, 1 if game.options.checks_words else -math.inf)
    this_life = random.Random(f"{game.seed}:blank:{game.seat}:{game.lives[game.seat]}")
    streak = game.streaks[game.seat] + 1
    if streak >= this_life.randint(*TURNS_UNTIL_A_BLANK[level]):
        return []
    piles = [Pile(group, start) for group in groups for start in game.starts]
    if level == "medium" and not streak % MEDIUM_STEERS:
        return _traps(game, groups[0], *fair) + piles
    return piles


def _traps(game: Game, own: shelves.Shelves, replies: shelves.Shelves, least: float) -> list[Pile]:
    """First the endings that leave the next player the fewest replies, down to `least`."""
    overlap = game.options.overlap

    def replies_left(ending: str) -> float:
        starts = game.chain.starts(overlap, after=ending)
        left = sum(len(ids_in(Pile(replies, start))) - game.openings[start] for start in starts)
        return left if left >= least else math.inf

    piles = [
        Pile(own, start, ending)
        for start in game.starts
        for ending in game.stock.endings(Pile(own, start), overlap, game.demand)
    ]
    return sorted(piles, key=lambda pile: replies_left(pile.ending))
