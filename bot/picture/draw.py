"""Draws the recap: narrow, with large type, for phones. Colour only repeats what is written."""

import colorsys
import io
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.picture.fonts import LABEL_SIZE, LETTER_GAP, SCALE, WORD_SIZE, Type, installed
from bot.picture.labels import Label, labels_of
from bot.picture.tiles import MOST_TILES, Tile, excerpt, repeat_and_first_use

WIDTH, MAX_HEIGHT, MARGIN, TOP = 760, 960, 40, 88
GAP, ROW_GAP, PADDING = 32, 36, 14
LINE, LABEL_LINE = 46, 34
BACKGROUND, INK, PAPER = "#1e1f22", "#16171a", "#ffffff"
MUTED, RED, GOLD = "#a8adb5", "#a3141e", "#ffd84d"
TEAM_COLOURS = {1: "#ff9c9c", 2: "#8fc1ff"}
NO_SIDE = "#d5d7dc"


class Box(NamedTuple):
    """A tile, and where it is drawn."""

    tile: Tile
    lines: list[str]
    x: float
    y: float
    width: float
    height: float
    label: Label


def draw(tiles: list[Tile], title: str, more: str, is_cjk: bool) -> bytes:
    fonts = installed(is_cjk)
    font, labels = fonts[0], labels_of([tile for tile in tiles if tile.position], fonts)
    for most in range(MOST_TILES, 2, -1):
        boxes = _lay_out(excerpt(tiles, min(most, len(tiles)), more), labels, font)
        if _bottom(boxes) <= MAX_HEIGHT:
            break
    drawn = [box.tile for box in boxes]
    texts = [(title, font), *((tile.text, font) for tile in drawn), *(box.label for box in boxes)]
    if not all(each.has(letter) for text, each in texts for letter in text):
        return b""
    image = Image.new("RGB", (WIDTH * SCALE, round(_bottom(boxes)) * SCALE), BACKGROUND)
    pen = _Pen(ImageDraw.Draw(image), font)
    pen.text(MARGIN, 54, title, 30, PAPER)
    for box, following in zip(boxes, [*boxes[1:], None], strict=True):
        if following:
            _link(pen, box, following)
        _tile(pen, box)
    if tie := repeat_and_first_use(drawn, drawn):
        _tie(pen, boxes, *(boxes[drawn.index(tile)] for tile in tie))
    png = io.BytesIO()
    image.reduce(SCALE).quantize(method=Image.Quantize.FASTOCTREE).save(png, "PNG")
    return png.getvalue()


def _bottom(boxes: list[Box]) -> float:
    return max(box.y + box.height for box in boxes) + MARGIN


def _lay_out(tiles: list[Tile], labels: dict[str, Label], font: Type) -> list[Box]:
    boxes: list[Box] = []
    x: float = MARGIN
    y: float = TOP
    for tile in tiles:
        lines = _wrap(tile.text, font)
        label = labels.get(tile.label, Label("", font))
        widths = (sum(map(font.advance, line)) for line in lines)
        width = max(label.font.width(label.text, LABEL_SIZE), *widths) + 2 * PADDING
        if boxes and x + width > WIDTH - MARGIN:
            x, y = MARGIN, _bottom(boxes) - MARGIN + ROW_GAP
        boxes.append(Box(tile, lines, x, y, width, LABEL_LINE + LINE * len(lines) + 8, label))
        x += width + GAP
    return boxes


def _wrap(text: str, font: Type) -> list[str]:
    lines = [""]
    for letter in text:
        if sum(map(font.advance, lines[-1] + letter)) > WIDTH - 2 * (MARGIN + PADDING):
            lines.append("")
        lines[-1] += letter
    return lines


class _Pen:
    def __init__(self, canvas: ImageDraw.ImageDraw, font: Type) -> None:
        self.font = font
        self._canvas = canvas

    def text(
        self, x: float, baseline: float, text: str, size: int, colour: str, font: Type | None = None
    ) -> None:
        where, sized = (x * SCALE, baseline * SCALE), (font or self.font).sized(size)
        self._canvas.text(where, text, colour, sized, anchor="ls", stroke_width=1)

    def line(self, colour: str, width: int, *points: tuple[float, float]) -> None:
        scaled = [(x * SCALE, y * SCALE) for x, y in points]
        self._canvas.line(scaled, colour, width * SCALE, joint="curve")

    def rectangle(
        self, area: tuple[float, ...], radius: int, fill: str | None, outline: str | None = None
    ) -> None:
        x, y, width, height = (value * SCALE for value in area)
        corners = (x, y, x + width, y + height)
        self._canvas.rounded_rectangle(corners, radius * SCALE, fill, outline, 4 * SCALE)


def _colour(tile: Tile) -> str:
    if not tile.side:
        return NO_SIDE
    if tile.in_team:
        return TEAM_COLOURS[tile.side]
    # Steps of the golden ratio keep neighbouring seats far apart in hue.
    channels = colorsys.hls_to_rgb((0.58 + (tile.side - 1) * 0.618) % 1, 0.8, 0.8)
    return "#" + bytes(round(channel * 255) for channel in channels).hex()


def _tile(pen: _Pen, box: Box) -> None:
    tile = box.tile
    if not tile.position:
        pen.text(box.x + PADDING, box.y + box.height / 2 + 10, f"… {tile.text} …", 28, MUTED)
        return
    ink = PAPER if tile.broken else INK
    fill, outline = _colour(tile), None
    if tile.broken:  # Among teams, red would say whose it is.
        fill, outline = (BACKGROUND, fill) if tile.in_team else (RED, PAPER)
    pen.rectangle((box.x, box.y, box.width, box.height), 14, fill, outline)
    text, font = box.label
    pen.text(box.x + PADDING, box.y + LABEL_LINE - 6, text, LABEL_SIZE, ink, font)
    index = 0
    for row, line in enumerate(box.lines):
        x, top = box.x + PADDING, box.y + LABEL_LINE + row * LINE
        for letter in line:
            joins = index < tile.joins_before or index >= len(tile.text) - tile.joins_after
            if joins:
                pen.rectangle((x - 2, top + 2, pen.font.advance(letter) + 2, LINE - 4), 5, PAPER)
                pen.line(
                    INK, 4, (x - 1, top + LINE - 2), (x + pen.font.advance(letter), top + LINE - 2)
                )
            pen.text(x + LETTER_GAP / 2, top + 33, letter, WORD_SIZE, ink)
            x += pen.font.advance(letter)
            index += 1


def _link(pen: _Pen, box: Box, following: Box) -> None:
    """Two halves, which meet unless the chain goes on in the next row."""
    right, left = box.x + box.width, following.x
    y, next_y = box.y + LABEL_LINE + 10, following.y + LABEL_LINE + 10
    if following.tile.broken:
        x = left - GAP / 2
        pen.line(PAPER, 5, (x - 9, next_y - 9), (x + 9, next_y + 9))
        pen.line(PAPER, 5, (x - 9, next_y + 9), (x + 9, next_y - 9))
    else:
        pen.line(MUTED, 8, (right, y), (right + GAP / 2, y))
        pen.line(MUTED, 8, (left - GAP / 2, next_y), (left, next_y))


def _tie(pen: _Pen, boxes: list[Box], repeat: Box, first: Box) -> None:
    """An arrow that keeps to the gaps between rows and to the margin."""
    row_height = max(box.height for box in boxes if box.y == first.y)
    x2, y2 = first.x + first.width / 2, first.y + row_height + ROW_GAP * 0.7
    x1 = repeat.x + repeat.width / 2
    if repeat.y == first.y:
        start, y1 = repeat.y + repeat.height, y2
    else:
        start, y1 = repeat.y, repeat.y - ROW_GAP * 0.3
    margin = WIDTH - MARGIN / 4 if x1 + x2 > WIDTH else MARGIN / 4
    detour = [(margin, y1), (margin, y2)] if y1 - y2 > 1 else []
    tip = first.y + first.height + 6
    pen.line(GOLD, 4, (x1, start), (x1, y1), *detour, (x2, y2), (x2, tip))
    pen.line(GOLD, 4, (x2 - 9, tip + 10), (x2, tip), (x2 + 9, tip + 10))
    pen.rectangle((first.x - 5, first.y - 5, first.width + 10, first.height + 10), 18, None, GOLD)
