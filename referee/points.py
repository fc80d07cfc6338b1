"""What a word scores in a game for points."""

from dataclasses import replace

from referee import shelves
from referee.dictionary import word_list
from referee.options import Options

LONGEST_SCORED = 15


def points_for(word: str, options: Options, *, is_real: bool) -> int:
    """A point for each letter, and one for each shelf of commoner words that lacks it.

    A made-up word must never pay.
    """
    if not is_real:
        return 1
    groups = shelves.sayable(replace(options, theme="none"), "easy")
    names = [name for group in groups for name in group]
    rarity = next((n for n, name in enumerate(names) if word in word_list(name)), len(names))
    return min(len(word.replace(" ", "")), LONGEST_SCORED) + rarity
