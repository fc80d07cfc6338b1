"""Splits plain text into the moves of a game, for `wordchain judge`.

A stray word would move every player after it, so a text that can be read in two ways is refused.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from referee import is_word
from referee.languages import Language
from referee.words.reading import PUNCTUATION

# `# Friday`, a code fence, a spreadsheet's `sep=;`, or the line above a pasted message:
# `Ann — Today at 10:15`.
_NO_MOVES = re.compile(r"\s*(?:#(?!\d)|```|sep=)|[^—]{1,64} — .{0,32}\d:\d\d")
# `[10:15]`, `1.`, `a)`, `iv.`, `一、` or a bullet, at the start of a line.
_MARKER = re.compile(
    r"\s*(?:\[\d[^]]{0,32}\]|[(#]?\d+[-.):：．、,;\s]|\(?(?:\w|[ivx]{2,4})[.)]\s"
    r"|[一二三四五六七八九十]+、|[-*•·・–])?"
)
# A mark, an arrow, a dash, or a number such as `2)` in the middle of a line.
_BETWEEN_MOVES = re.compile(r"[\t,;|/>，；、→⇒—]|[-=]{1,2}>|\s[-–]{1,2}\s|\s\(?\d+[.)](?!\d)")
# Up to three words and a colon, as in `Ann:` or `Player 2:`.
_LABEL = re.compile(r"(?:\s*[^\s:：]{1,32}(?![^\s:：])){1,3}\s?[:：]")
_HYPHEN = re.compile("[-–－・]")
_AROUND_A_MOVE = PUNCTUATION + "’.!?…。！？-–=\u00a0\u3000"
_HEADINGS = ("word", "words")


class Line(NamedTuple):
    number: int
    pieces: list[str]
    """What stands between its marks. Each is one move, or several with spaces between them."""


def moves_in(text: str, language: Language) -> list[str]:
    """The moves in order, without numbers, bullets, labels, comments or a heading."""
    lines = _below_the_heading(list(_lines(text)), language)
    pieces = [piece for line in lines for piece in line.pieces]
    if not pieces:
        raise ValueError("the input is empty; give some words, such as: gate earth tower")
    if language.parts == 1:
        _refuse_a_stray_phrase(lines)
    is_alone = len(pieces) == 1
    pieces = [each for piece in pieces for each in _unhyphenated(piece, language, is_alone)]
    # Where a move holds a space, spaces part the moves only if nothing else does.
    if language.parts > 1 and len(pieces) > 1:
        return pieces
    parts, size = _stripped(" ".join(pieces).split()), language.parts
    if len(parts) % size:
        raise ValueError(
            f"each word must be {language.shape_in_words}; put commas between the words"
        )
    return [" ".join(parts[first : first + size]) for first in range(0, len(parts), size)]


def _lines(text: str) -> Iterator[Line]:
    has_begun = False
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or _NO_MOVES.match(line):
            continue
        # Most lines are one bare word, and a file may have millions.
        pieces = [line] if line.isalpha() else _pieces(line, number, has_begun)
        if pieces:
            has_begun = True
            yield Line(number, pieces)


def _pieces(line: str, number: int, has_begun: bool) -> list[str]:
    """Above the first move, a label with no word is a title, as `Our words:` is."""
    pieces = []
    for piece in _BETWEEN_MOVES.split(_MARKER.sub("", line, count=1)):
        label = _LABEL.match(piece)
        move = piece[label.end() if label else 0 :].strip(_AROUND_A_MOVE)
        if label and not move and has_begun:
            raise ValueError(f"line {number} has no word after {label[0].strip()!r}")
        if digits := re.search(r"\w{0,20}\d\w{0,20}", move[:1000]):
            raise ValueError(f"line {number} has {digits[0]!r}, but a word has no digits")
        if move:
            pieces.append(move)
    return pieces


def _stripped(pieces: list[str]) -> list[str]:
    return [move for piece in pieces if (move := piece.strip(_AROUND_A_MOVE))]


def _below_the_heading(lines: list[Line], language: Language) -> list[Line]:
    """If the first two words do not link, they may belong to a heading or to a table."""
    if len(lines) < 2:
        return lines
    first, second, *_ = (language.key(it[:100]) for it in lines[0].pieces[:2] + lines[1].pieces[:1])
    if second.startswith(language.starts(first, 1)):
        return lines
    columns = len(lines[0].pieces)
    if columns > 1 and all(len(line.pieces) == columns for line in lines):
        raise ValueError("this looks like a table; give only the words, one on each line")
    return lines[1:] if columns == 1 and first in _HEADINGS else lines


def _refuse_a_stray_phrase(lines: list[Line]) -> None:
    """Among single words, a title or an `ice cream` is hardly several moves."""
    pieces = [(line.number, piece) for line in lines for piece in line.pieces]
    phrases = [(number, piece) for number, piece in pieces if len(piece.split()) > 1]
    if 0 < 2 * len(phrases) < len(pieces):
        number, phrase = phrases[0]
        raise ValueError(
            f"line {number} has several words together, {phrase[:40]!r}; put commas between them "
            "if they are moves, join them if they are one, or else start the line with #"
        )


def _unhyphenated(piece: str, language: Language, is_alone: bool) -> list[str]:
    """`Haus-Sonne-Esel` is three moves, but `E-Mail` is one."""
    parts = _HYPHEN.split(piece)
    is_chain = len(parts) > 2 or (len(parts) == 2 and is_alone)
    is_spaced = len(piece.split()) > len(parts) * (language.parts - 1) + 1
    if is_chain and not is_spaced and not is_word(piece, language.code):
        return _stripped(parts)
    return [piece]
