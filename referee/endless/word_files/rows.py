"""Turns an imported file into rows of cells, whether it is a list, a sheet or JSON."""

import csv
import re
from codecs import BOM_UTF8, iterdecode
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from referee.endless.word_files.flaws import FileError, Flaw
from referee.endless.word_files.json_lists import JsonList, Row, list_in

MOST_WORDS, SAMPLE = 200_000, 100
MOST_LINES, MOST_JSON_VALUES = 5 * MOST_WORDS, 8 * MOST_WORDS
# A row is held whole. In its size, each cell counts as so many characters more.
LARGEST_ROW, CELL_SIZE = 30 * MOST_WORDS, 10
# Of two that are on as many lines, the earlier is taken: a comma may be part of a date.
DELIMITERS = ("\t", ";", ": ", ",", "|", "：", " - ")
_COLONS = (": ", "：")
_BLANK = ",;\t \r\n"
_FENCED = re.compile(rb"```\w*([\r\n].*)```", re.DOTALL)  # As it is copied from a message.
_OPENS_JSON = re.compile(rb'\s*+(?:\[\s*+["[{\]]|\{\s*+["}])')
_IN_BRACKETS = re.compile(rb"(\s*+)[\[{(]([^][{}():]*+)[]})]")  # As Python prints a list.
_LINE_END = re.compile(rb"\r\n|\r|\n|\v|\f|\x1c|\x1d|\x1e|\xc2\x85|\xe2\x80[\xa8\xa9]")
# Copied from Discord, a name may have a line to itself, above any badge, a dash and the time.
_BELOW_A_NAME = re.compile(r"\n(?:APP\r?\n|BOT\r?\n|Role icon,[^—\n]*+)? ?—\s[^—]{0,40}\d:\d\d")
_PART = re.compile(r"[^\s,;|，；、→]+")


class Sheet:
    """A file's rows. It is decoded line by line, since one emoji makes a text four times as big."""

    def __init__(self, data: bytes, delimiters: Sequence[str] = DELIMITERS) -> None:
        _check_encoding(data)
        data = data.removeprefix(BOM_UTF8).rstrip(_BLANK.encode())
        if fenced := _FENCED.fullmatch(data):
            data = fenced[1]
        self.json = _as_json(data)
        bare = _IN_BRACKETS.fullmatch(data)
        self._data = b"" if self.json else bare[1] + bare[2] if bare else data
        self._has_quotes, self._row_size = b'"' in data, 0
        filled = (line for line in self._lines() if line.strip(_BLANK))
        marks = Counter(m for line in islice(filled, SAMPLE) for m in delimiters if m in line)
        self._delimiter = max(delimiters, key=marks.__getitem__) if marks else ","
        self.is_log = self._delimiter in _COLONS
        """Whether a colon parts its cells, as in `ann: apple`."""
        # The sample has left room for a title and a header.
        if any(islice(filled, MOST_WORDS, None)):
            raise FileError(Flaw.TOO_LARGE)

    def rows(self) -> Iterator[Row]:
        """Empty lines are passed over."""
        self._row_size = 0
        for number, row in self.json.rows() if self.json else self._text_rows():
            cells, self._row_size = [cell.strip() for cell in row], 0
            if self.json or any(cells):
                yield number, cells

    def _text_rows(self) -> Iterator[Row]:
        mark, lines = self._delimiter, map(self._weighed, self._lines())
        if len(mark) > 1 or not self._has_quotes:
            most = 1 if self.is_log else -1  # Only the first colon parts a name from what was said.
            yield from enumerate((line.rstrip(_BLANK).split(mark, most) for line in lines), 1)
            return
        reader = csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)
        try:
            yield from ((reader.line_num, row) for row in reader)
        except csv.Error:
            raise FileError(Flaw.BROKEN_CSV) from None

    def _weighed(self, line: str) -> str:
        """With quotes, one row may take many lines."""
        self._row_size += len(line) + CELL_SIZE * line.count(self._delimiter)
        if self._row_size > LARGEST_ROW:
            raise FileError(Flaw.TOO_LARGE)
        return line

    def _lines(self) -> Iterator[str]:
        data, start, has_dash = self._data, 0, "—".encode() in self._data
        ends = chain(map(re.Match.end, _LINE_END.finditer(data)), [len(data)])
        for count, end in enumerate(ends):
            if count > MOST_LINES or end - start > LARGEST_ROW:
                raise FileError(Flaw.TOO_LARGE)
            below = data[end - 1 : end + 600] if has_dash and end - start > 1 else b""
            is_name = below and _BELOW_A_NAME.match(below.decode(errors="ignore"))
            yield "—\n" if is_name else data[start:end].decode()
            start = end


def parts_of(text: str, part: re.Pattern[str] = _PART) -> list[str]:
    """What stands between a text's spaces, commas and the like."""
    return [each[0] for each in islice(part.finditer(text.replace("->", "→")), MOST_WORDS + 1)]


def _check_encoding(data: bytes) -> None:
    try:
        all(iterdecode((data[at : at + 2**16] for at in range(0, len(data), 2**16)), "utf-8"))
    except UnicodeDecodeError:
        raise FileError(Flaw.NOT_UTF8) from None


def _as_json(data: bytes) -> JsonList | None:
    if not _OPENS_JSON.match(data):
        return None
    if data.count(b",") > MOST_JSON_VALUES:
        raise FileError(Flaw.TOO_LARGE)
    try:
        return list_in(data)
    except (ValueError, RecursionError):
        if _IN_BRACKETS.fullmatch(data) and b"\\" not in data:
            return None
        raise FileError(Flaw.BROKEN_JSON) from None
