"""A finished game as the tiles of its picture."""

from itertools import pairwise

from bot.render.phrases import MASK, shown
from bot.render.picture.tiles import Tile
from referee.chain import Fault
from referee.events import Accepted, Slipped
from referee.game import Game


def tiles_of(game: Game) -> list[Tile]:
    tiles = [_tile(game, move) for move in game.moves]
    overlaps = range(game.options.overlap, 0, -1)
    legal = [
        (move.word, tile) for move, tile in zip(game.moves, tiles, strict=True) if not tile.broken
    ]
    for (word, tile), (next_word, next_tile) in pairwise(legal):
        overlap = next((size for size in overlaps if next_word.startswith(word[-size:])), 0)
        tile.joins_after = overlap * tile.is_word
        next_tile.joins_before = overlap * next_tile.is_word
    if legal and tiles[-1].broken:
        legal[-1][1].joins_after = overlaps[0] * legal[-1][1].is_word
    return tiles


def _tile(game: Game, move: Accepted | Slipped) -> Tile:
    word = shown(game, move.word)
    tile = Tile(word, f"{move.position} · P{move.seat}", move.seat, move.position)
    tile.is_word = word not in ("", MASK)
    if isinstance(move, Slipped):
        tile.broken, tile.first_said = True, move.first_said
        tile.text = word or ("time ran out" if move.fault is Fault.OUT_OF_TIME else "no word")
        tile.label += f" · {note}" if (note := _note(move)) else ""
    return tile


def _note(slip: Slipped) -> str:
    return {
        Fault.TOO_SHORT: "too short",
        Fault.WRONG_LETTER: f"needs {slip.link.upper()}",
        Fault.REPEAT: f"repeats {slip.first_said}",
        Fault.BANNED_LETTER: "banned letter",
        Fault.UNKNOWN_WORD: "unknown",
        Fault.MISSING_LETTER: f"lacks {slip.demand.required.upper()}",
    }.get(slip.fault, "")
