"""The line above each word, which names its player if a font can."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.picture.fonts import LABEL_SIZE, Type
from bot.picture.tiles import Tile

WIDEST_NAME = 170


class Label(NamedTuple):
    """A text, and a font that has all of its characters if any font does."""

    text: str
    font: Type


def labels_of(tiles: Sequence[Tile], fonts: Sequence[Type]) -> dict[str, Label]:
    """What is drawn in place of each tile's `label`."""
    names = {name: _fitting(name, fonts) for name in {tile.name for tile in tiles}}
    players = {(tile.player, names[tile.name]) for tile in tiles}
    namesakes = Counter(name.casefold() for _, name in players)
    labels = {}
    for tile in tiles:
        name = names[tile.name]
        name += f" {tile.player}" if name and namesakes[name.casefold()] > 1 else ""
        text = replace(tile, name=name).label
        font = _font_for(text, fonts)
        labels[tile.label] = (
            Label(text, font) if font else Label(replace(tile, name="").label, fonts[0])
        )
    return labels


def _fitting(name: str, fonts: Sequence[Type]) -> str:
    """A name in plain letters and without its emoji, or nothing if it cannot be drawn truly.

    Letters that are joined from several characters, or run from right to left, would be garbled.
    """
    name = unicodedata.normalize("NFKC", "".join(c for c in name if not _is_ornament(c)))
    name = " ".join("".join(c for c in name if c.isalnum() or _is_kept(c, fonts)).split())
    is_plain = not any(_is_mark(c) or unicodedata.bidirectional(c) in ("R", "AL") for c in name)
    if not (is_plain and any(map(str.isalnum, name)) and (font := _font_for(name, fonts))):
        return ""
    while font.width(name, LABEL_SIZE) > WIDEST_NAME:
        name = name[:-2].rstrip() + "…"
    return name


def _is_ornament(character: str) -> bool:
    """Whether it is invisible, or only says how an emoji is to be drawn."""
    is_unseen = unicodedata.category(character) in ("Cc", "Cf", "Me")
    return is_unseen or "\ufe00" <= character <= "\ufe0f"


def _is_kept(character: str, fonts: Sequence[Type]) -> bool:
    return _is_mark(character) or fonts[0].has(character)


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _font_for(text: str, fonts: Sequence[Type]) -> Type | None:
    return next((font for font in fonts if all(map(font.has, text))), None)
