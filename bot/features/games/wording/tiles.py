"""A finished game as the tiles of its picture."""

import re
from collections.abc import Mapping
from itertools import pairwise

from bot.channel.wording.words import MASK, shown
from bot.features.games.wording.players import TEAM_LETTERS, team_name
from bot.picture.tiles import MOST_TILES, Tile
from bot.platform.i18n import _
from referee.chain import Fault
from referee.game.game import GamePlay
from referee.play.events import Accepted, Slipped


def tiles_of(game: GamePlay, names: Mapping[int, str] = {}) -> list[Tile]:
    """The names are those of its people, by seat.

    The moves that no picture has room for share one blank tile, so a long game costs little.
    """
    # A Blitz ends in a run of timeouts, which would crowd its words out.
    moves = [move for move in game.moves[:-1] if move.word] + game.moves[-1:]
    blank = Tile("", is_word=False)
    ends = (*moves[:MOST_TILES], *moves[-MOST_TILES:])
    wanted = {move.position for move in ends}
    wanted |= {move.first_said for move in ends if isinstance(move, Slipped)}
    tiles = [_tile(game, move, names) if move.position in wanted else blank for move in moves]
    legal = [index for index, move in enumerate(moves) if isinstance(move, Accepted)]
    for index, next_index in pairwise(legal):
        if (tile := tiles[index]) is (next_tile := tiles[next_index]):
            continue
        move, next_move = moves[index], moves[next_index]
        starts = (*_starts_after(game, move), *game.chain.starts(1, move.word))
        start = next((s for s in starts if next_move.word.startswith(s)), "").strip()
        tile.joins_after = _marked(game, tile, move.word, start, at_end=True)
        next_tile.joins_before = _marked(game, next_tile, next_move.word, start, at_end=False)
    if legal and tiles[-1].broken:
        move, tile = moves[legal[-1]], tiles[legal[-1]]
        start = _starts_after(game, move)[0].strip()
        tile.joins_after = _marked(game, tile, move.word, start, at_end=True)
    return tiles


def _starts_after(game: GamePlay, move: Accepted | Slipped) -> tuple[str, ...]:
    twist = game.options.twist
    return game.chain.starts(
        game.options.overlap, move.word, twist * (twist in game.language.links)
    )


def _marked(game: GamePlay, tile: Tile, key: str, link: str, *, at_end: bool) -> int:
    """How many letters at one end of a tile are the link. A word in kanji does not show it."""
    edge = slice(-len(link), None) if at_end else slice(len(link))
    is_shown = len(tile.text) == len(key) or game.language.key(tile.text[edge]) == link
    return len(link) if tile.is_word and key[edge] == link and is_shown else 0


def _tile(game: GamePlay, move: Accepted | Slipped, names: Mapping[int, str]) -> Tile:
    word, side = shown(game, move), game.side_of(move.seat)
    tile = Tile(word, move.position, side)
    if isinstance(move, Slipped) and game.blames_team(move):
        tile.player, tile.in_team = team_name(side), True
    elif move.seat:
        tile.player, tile.name = f"P{move.seat}", _name(game, move.seat, names)
        tile.in_team = bool(game.sides)
        tile.team = TEAM_LETTERS[side] if game.sides else ""
    tile.is_word = word not in ("", MASK)
    if isinstance(move, Slipped):
        tile.broken, tile.first_said = True, move.first_said
        tile.text = word or (_("time ran out") if move.fault is Fault.OUT_OF_TIME else _("no word"))
        tile.note = _note(game, move)
    return tile


def _name(game: GamePlay, seat: int, names: Mapping[int, str]) -> str:
    """A name is left out if it holds a word that is never shown."""
    if game.is_computer(seat):
        return _("Computer") + (f" {seat - game.people}" if game.options.computers > 1 else "")
    name = names.get(seat, "")
    keys = map(game.language.key, [name, *re.findall(r"[^\W\d_]+", name)])
    return "" if any(map(game.vocabulary.refuses, keys)) else name


def _note(game: GamePlay, slip: Slipped) -> str:
    capital = game.language.capital
    return {
        Fault.TOO_SHORT: _("too short"),
        Fault.WRONG_LETTER: _("needs {start}", start="/".join(map(capital, slip.link.split("|")))),
        Fault.REPEAT: _("repeats {position}", position=slip.first_said),
        Fault.BANNED_LETTER: _("banned letter"),
        Fault.UNKNOWN_WORD: _("unknown"),
        Fault.MISSING_LETTER: _("needs {start}", start=capital(slip.demand.required)),
    }.get(slip.fault, "")
