"""Splits plain text into the moves of a game, for `wordchain judge`."""

import re
from collections.abc import Iterator

from referee.languages import Language
from referee.words.reading import PUNCTUATION

_BETWEEN_MOVES = re.compile(r"[\t,;|/>，；、→⇒—]|[-=]{1,2}>|\s[-–]{1,2}\s")
_COMMENT = re.compile(r"\s*(?:#(?!\d)|```)")
_BULLET = r"[(#]?\d+[-.):：．、,;\s]|[-*•·・–]"
# Such as `Ann:` or `Player 2:`.
_LABEL = r"(?:\s*[^\s,;:：]{1,32}(?![^\s:：])){1,3}\s?[:：]"
_BEFORE_A_LINE = re.compile(rf"\s*(?:{_BULLET})?(?:{_LABEL})?")
_NUMBER = re.compile(r"(?<!\S)\(?\d+[.)](?!\d)")
_AROUND_A_MOVE = PUNCTUATION + "’.!?…。！？\u00a0\u3000"
_HEADINGS = ("word", "words")


def moves_in(text: str, language: Language) -> list[str]:
    """The moves in order. Numbers, bullets, labels, comments and a heading are left out."""
    lines = dict(_lines(text))
    if language.parts == 1:
        _refuse_a_stray_phrase(lines)
    moves = [move for line in _below_the_heading([*lines.values()], language) for move in line]
    parts, size = _stripped(" ".join(moves).split()), language.parts
    if not parts:
        raise ValueError("the input is empty; give some words, such as: gate earth tower")
    # Where a move holds a space, spaces part the moves only if nothing else does.
    if size > 1 and len(moves) > 1:
        return moves
    if len(parts) % size:
        raise ValueError(
            f"each word must be {language.shape_in_words}; put commas between the words"
        )
    return [" ".join(parts[first : first + size]) for first in range(0, len(parts), size)]


def _lines(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each line that has any moves, with its number."""
    for number, line in enumerate(text.splitlines(), 1):
        if line.isalpha():  # This is the usual line, and a file may have millions.
            yield number, [line]
        elif line.strip() and not _COMMENT.match(line):
            rest = _NUMBER.sub(",", _BEFORE_A_LINE.sub("", line, count=1))
            if moves := _stripped(_BETWEEN_MOVES.split(rest)):
                yield number, moves


def _stripped(pieces: list[str]) -> list[str]:
    return [move for piece in pieces if (move := piece.strip(_AROUND_A_MOVE)).strip("-–=")]


def _below_the_heading(lines: list[list[str]], language: Language) -> list[list[str]]:
    """A first line with `word` in it is a heading, unless the first two words link."""
    first = [cell.lower() for cell in lines[0]] if len(lines) > 1 else []
    if not set(first).intersection(_HEADINGS):
        return lines
    opening = [*first, language.key(lines[1][0])][:2]
    if opening[1].startswith(opening[0][-1]):
        return lines
    if len(first) > 1:
        raise ValueError(
            "the first line looks like a table's heading; give only the column of words"
        )
    return lines[1:]


def _refuse_a_stray_phrase(lines: dict[int, list[str]]) -> None:
    """Among lines of one word, a title or an `ice cream` would move every player after it."""
    longer = [number for number, moves in lines.items() if len(" ".join(moves).split()) > 1]
    if not 0 < 2 * len(longer) < len(lines):
        return
    for number in longer:
        if len(lines[number]) == 1:
            raise ValueError(
                f"line {number} has several words, and most lines have one; put commas between "
                "them if they are moves, or # before them if they are not"
            )
