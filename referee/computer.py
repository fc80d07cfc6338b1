"""Computer players. A choice depends only on the game and its seed, so a restart changes none."""

import math
import random
from collections import Counter, defaultdict
from functools import cache

from referee.chain import Fault
from referee.dictionary import word_list
from referee.events import Accepted, Event
from referee.game import Game
from referee.options import Options

# A later group of shelves is opened only when the earlier ones have no word.
SHELVES = {
    "easy": (("common",), ("familiar",), ("known",)),
    "medium": (("common", "familiar"), ("known",)),
    "hard": (("common", "familiar", "known", "rare"),),
}
TURNS_UNTIL_A_BLANK = {"easy": (10, 20), "medium": (25, 50)}


def load(options: Options) -> None:
    """Read all that these computers will need. Call it off the event loop."""
    if options.difficulty == "hard":
        _by_ending(options.overlap)
    for group in SHELVES[options.difficulty]:
        for shelf in group:
            word_list(f"computer-{shelf}")


def move(game: Game) -> list[Event]:
    """What the computer on turn does: a legal word, or it concedes."""
    rng = random.Random(f"{game.seed}:move:{game.turn}")
    word = _trap(game, rng) if game.options.difficulty == "hard" else _familiar(game, rng)
    return game.say(word) if word else game.slip(Fault.NO_WORD)


def _pick(game: Game, words: list[str], rng: random.Random) -> str | None:
    """The first playable word from a random place in the list."""
    start = rng.randrange(len(words) or 1)
    return next(filter(game.is_playable, words[start:] + words[:start]), None)


def _familiar(game: Game, rng: random.Random) -> str | None:
    if _draws_a_blank(game):
        return None
    for group in SHELVES[game.options.difficulty]:
        words = [w for shelf in group for w in word_list(f"computer-{shelf}").starting(game.link)]
        if word := _pick(game, words, rng):
            return word
    return None


def _draws_a_blank(game: Game) -> bool:
    turns = 1
    for earlier in game.moves:
        if earlier.seat == game.seat:
            turns = turns + 1 if isinstance(earlier, Accepted) else 1
    this_life = random.Random(f"{game.seed}:blank:{game.seat}:{game.lives[game.seat]}")
    return turns >= this_life.randint(*TURNS_UNTIL_A_BLANK[game.options.difficulty])


@cache
def _by_ending(overlap: int) -> dict[str, dict[str, list[str]]]:
    """The words that hard may say, by their opening and then by their ending."""
    index: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for shelf in SHELVES["hard"][0]:
        for word in word_list(f"computer-{shelf}").starting(""):
            for opening in {"", word[:1], word[:overlap]}:
                index[opening][word[-overlap:]].append(word)
    _replies(overlap)
    return dict(index)


@cache
def _replies(overlap: int) -> Counter[str]:
    return Counter(word[:overlap] for word in word_list().starting(""))


def _trap(game: Game, rng: random.Random) -> str | None:
    """Steer to the ending that leaves the next player the fewest words."""
    overlap = game.options.overlap
    endings = _by_ending(overlap).get(game.link, {})
    used = Counter(word[:overlap] for word in game.chain.positions)

    def replies_left(ending: str) -> float:
        left = _replies(overlap)[ending] - used[ending]
        # With the dictionary on, a dead end is relaxed, which makes it the easiest turn of all.
        return math.inf if left <= 0 and game.options.dictionary else left

    for ending in sorted(endings, key=replies_left):
        if word := _pick(game, endings[ending], rng):
            return word
    return None
