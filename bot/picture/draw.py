"""Draws the recap: narrow, with large type, for phones. Colour only repeats what is written."""

import colorsys
import io
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.picture.tiles import MOST_TILES, Tile, excerpt, repeat_and_first_use

WIDTH, MAX_HEIGHT, MARGIN, TOP = 760, 960, 40, 88
GAP, ROW_GAP, PADDING = 32, 36, 14
WORD_SIZE, LABEL_SIZE, LINE, LABEL_LINE, LETTER_GAP = 34, 22, 46, 34, 2
# Drawn larger and then reduced, as Pillow does not smooth the edges of shapes.
SCALE = 2
FONT = ("fontpkg_noto_sans", "files/NotoSans[wdth,wght].ttf")
CJK_FONT = ("noto_cjk_sans_jp_regular", "NotoSansCJKjp-Regular.otf")
BACKGROUND, INK, PAPER = "#1e1f22", "#16171a", "#ffffff"
MUTED, RED, GOLD = "#a8adb5", "#a3141e", "#ffd84d"


class Box(NamedTuple):
    """A tile, and where it is drawn."""

    tile: Tile
    lines: list[str]
    x: float
    y: float
    width: float
    height: float


class _Type:
    """One font, in the sizes that a picture uses."""

    def __init__(self, is_cjk: bool) -> None:
        package, name = CJK_FONT if is_cjk else FONT
        file = str(files(package) / name)
        self.sized = cache(lambda size: ImageFont.truetype(file, size * SCALE))
        self.advance = cache(lambda letter: self.width(letter, WORD_SIZE) + LETTER_GAP)

    def width(self, text: str, size: int) -> float:
        return self.sized(size).getlength(text) / SCALE

    def has(self, letter: str) -> bool:
        drawn, box = (bytes(self.sized(LABEL_SIZE).getmask(each)) for each in (letter, "\uffff"))
        return drawn != box


def draw(tiles: list[Tile], title: str, more: str, is_cjk: bool) -> bytes:
    most, font = min(len(tiles), MOST_TILES), _Type(is_cjk)
    while _bottom(boxes := _lay_out(excerpt(tiles, most, more), font)) > MAX_HEIGHT and most > 3:
        most -= 1
    drawn = [box.tile for box in boxes]
    if not all(map(font.has, {*title, *(c for tile in drawn for c in tile.text + tile.label)})):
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


def _lay_out(tiles: list[Tile], font: _Type) -> list[Box]:
    boxes: list[Box] = []
    x: float = MARGIN
    y: float = TOP
    for tile in tiles:
        lines = _wrap(tile.text, font)
        label = font.width(tile.label, LABEL_SIZE)
        width = max(label, *(sum(map(font.advance, line)) for line in lines)) + 2 * PADDING
        if boxes and x + width > WIDTH - MARGIN:
            x, y = MARGIN, _bottom(boxes) - MARGIN + ROW_GAP
        boxes.append(Box(tile, lines, x, y, width, LABEL_LINE + LINE * len(lines) + 8))
        x += width + GAP
    return boxes


def _wrap(text: str, font: _Type) -> list[str]:
    lines = [""]
    for letter in text:
        if sum(map(font.advance, lines[-1] + letter)) > WIDTH - 2 * (MARGIN + PADDING):
            lines.append("")
        lines[-1] += letter
    return lines


class _Pen:
    def __init__(self, canvas: ImageDraw.ImageDraw, font: _Type) -> None:
        self.font = font
        self._canvas = canvas

    def text(self, x: float, baseline: float, text: str, size: int, colour: str) -> None:
        where = (x * SCALE, baseline * SCALE)
        self._canvas.text(where, text, colour, self.font.sized(size), anchor="ls", stroke_width=1)

    def line(self, colour: str, width: int, *points: tuple[float, float]) -> None:
        scaled = [(x * SCALE, y * SCALE) for x, y in points]
        self._canvas.line(scaled, colour, width * SCALE, joint="curve")

    def rectangle(
        self, area: tuple[float, ...], radius: int, fill: str | None, outline: str | None = None
    ) -> None:
        x, y, width, height = (value * SCALE for value in area)
        corners = (x, y, x + width, y + height)
        self._canvas.rounded_rectangle(corners, radius * SCALE, fill, outline, 4 * SCALE)


def _seat_colour(seat: int) -> str:
    # Steps of the golden ratio keep neighbouring seats far apart in hue.
    channels = colorsys.hls_to_rgb((0.58 + (seat - 1) * 0.618) % 1, 0.8, 0.8)
    return "#" + bytes(round(channel * 255) for channel in channels).hex()


def _tile(pen: _Pen, box: Box) -> None:
    tile = box.tile
    if not tile.seat:
        pen.text(box.x + PADDING, box.y + box.height / 2 + 10, f"… {tile.text} …", 28, MUTED)
        return
    ink = PAPER if tile.broken else INK
    fill = RED if tile.broken else _seat_colour(tile.seat)
    pen.rectangle(box[2:], 14, fill, PAPER if tile.broken else None)
    pen.text(box.x + PADDING, box.y + LABEL_LINE - 6, tile.label, LABEL_SIZE, ink)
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
