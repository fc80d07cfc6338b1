"""What a word scores in a game for points."""

from referee.dictionary import word_list
from referee.shelves import COMMON, FAMILIAR, KNOWN

LONGEST_SCORED = 15
RARITY = {COMMON: 0, FAMILIAR: 1, KNOWN: 2}
RAREST = 3


def points_for(word: str, *, is_real: bool) -> int:
    """A point for each letter, and more for a rare word. A made-up one must never pay."""
    if not is_real:
        return 1
    rarity = next((bonus for shelf, bonus in RARITY.items() if word in word_list(shelf)), RAREST)
    return min(len(word), LONGEST_SCORED) + rarity
