"""Computer players. A choice depends only on the game and its seed, so a restart changes none."""

import math
import random

from referee.chain import Fault
from referee.events import Event
from referee.game import Game
from referee.stock import Pile, ids_in

COMMON, FAMILIAR, KNOWN, RARE = (
    f"computer-{shelf}" for shelf in ("common", "familiar", "known", "rare")
)
# A later group of shelves is opened only when the earlier ones have no word.
SHELVES: dict[str, tuple[tuple[str, ...], ...]] = {
    "easy": ((COMMON,), (FAMILIAR,), (KNOWN,)),
    "medium": ((COMMON, FAMILIAR), (KNOWN,)),
    "hard": ((COMMON, FAMILIAR, KNOWN, RARE),),
}
TURNS_UNTIL_A_BLANK = {"easy": (10, 20), "medium": (25, 50)}


def move(game: Game) -> list[Event]:
    """What the computer on turn does: a legal word, or it concedes."""
    piles = _traps(game) if game.options.difficulty == "hard" else _familiar(game)
    word = next((word for pile in piles for word in game.unused(pile, game.demand)), None)
    return game.say(word) if word else game.slip(Fault.NO_WORD)


def _familiar(game: Game) -> list[Pile]:
    level = game.options.difficulty
    this_life = random.Random(f"{game.seed}:blank:{game.seat}:{game.lives[game.seat]}")
    if game.streaks[game.seat] + 1 >= this_life.randint(*TURNS_UNTIL_A_BLANK[level]):
        return []
    return [Pile(shelves, game.link) for shelves in SHELVES[level]]


def _traps(game: Game) -> list[Pile]:
    """First the endings that leave the next player the fewest words."""
    (shelves,) = SHELVES["hard"]

    def replies_left(ending: str) -> float:
        left = len(ids_in(Pile(("dictionary",), ending))) - game.openings[ending]
        # With the dictionary on, a dead end is relaxed, which makes it the easiest turn of all.
        return math.inf if left <= 0 and game.options.dictionary else left

    endings = game.stock.endings(Pile(shelves, game.link), game.options.overlap, game.demand)
    return [Pile(shelves, game.link, ending) for ending in sorted(endings, key=replies_left)]
