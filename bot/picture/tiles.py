"""What a picture shows, and which part of a long game."""

from dataclasses import dataclass
from itertools import pairwise

MOST_TILES = 30


@dataclass(slots=True)
class Tile:
    """One word of the picture, with its label and its marks."""

    text: str
    position: int = 0
    """0 for the tile that stands in for the words left out."""
    side: int = 0
    """This chooses its colour. The bot's own word has none."""
    in_team: bool = False
    name: str = ""
    player: str = ""
    """What stands for the name if that cannot be drawn, such as `P4`."""
    team: str = ""
    note: str = ""
    broken: bool = False
    first_said: int = 0
    joins_before: int = 0
    joins_after: int = 0
    """How many letters at each end link it to its neighbours."""
    is_word: bool = True

    @property
    def label(self) -> str:
        author = (self.name or self.player) + (f" ({self.team})" if self.team else "")
        return " · ".join(filter(None, (str(self.position or ""), author, self.note)))


def excerpt(tiles: list[Tile], most: int, more: str = "{number} more") -> list[Tile]:
    """The start and the end, and between them the first use of a word that was repeated."""
    keep = {*range(most // 3), *range(len(tiles) - (most - most // 3), len(tiles))}
    if tie := repeat_and_first_use([tiles[index] for index in sorted(keep)], tiles):
        keep.add(tiles.index(tie[1]))
    chosen: list[Tile] = []
    for before, index in pairwise([-1, *sorted(keep)]):
        if left_out := index - before - 1:
            chosen.append(Tile(more.format(number=left_out), is_word=False))
        chosen.append(tiles[index])
    return chosen


def repeat_and_first_use(among: list[Tile], tiles: list[Tile]) -> tuple[Tile, Tile] | None:
    """The last repeat only, as more lines would tangle. Each repeat's label names its first use."""
    for repeat in reversed(among):
        for first in tiles if repeat.first_said else ():
            if first.position == repeat.first_said and not first.broken:
                return repeat, first
    return None
