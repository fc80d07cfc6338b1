"""A nudge towards a word, for the player on turn."""

import re
from itertools import islice
from typing import NamedTuple

from referee import shelves
from referee.dictionary import define
from referee.state import State
from referee.stock import Pile

HINTS_EACH = 2
LOOKED_AT = 40


class Hint(NamedTuple):
    opening: str
    length: int
    clue: str


def hint_for(game: State) -> Hint | None:
    """The same one all through a turn."""
    for group in shelves.sayable(game.options, "easy"):
        if words := list(islice(game.unused(Pile(group, game.link), game.demand), LOOKED_AT)):
            clued = [(word, clue) for word in words if len(word) > 4 and (clue := _clue(word))]
            word, clue = min(clued or [(words[0], "")], key=lambda pair: len(pair[0]))
            return Hint(word[: min(len(game.link) + 2, len(word) - 1)], len(word), clue)
    return None


def _clue(word: str) -> str:
    glosses = [meaning.gloss for meaning in define(word)[:1] if meaning.base == word]
    return re.sub(rf"(?i)\b{word[:4]}\w*", "…", glosses[0]) if glosses else ""
