"""What a word scores in a game for points."""

from dataclasses import replace

from referee import word_tiers
from referee.dictionary import word_list
from referee.options import Options

LONGEST_SCORED = 15


def points_for(word: str, options: Options, *, is_real: bool) -> int:
    """A point for each letter, and one for each tier of commoner words that lacks it.

    A made-up word must never pay.
    """
    if not is_real:
        return 1
    tiers = word_tiers.sayable(replace(options, theme="none"), "easy")
    names = [name for tier in tiers for name in tier]
    rarity = next((n for n, name in enumerate(names) if word in word_list(name)), len(names))
    return min(len(word.replace(" ", "")), LONGEST_SCORED) + rarity
