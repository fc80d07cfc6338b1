"""Turns an imported file into rows of cells, whether it is a list, a sheet or JSON."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from bot.errors import Refusal
from bot.table import file_json
from bot.table.chain_refusals import BROKEN_CSV, BROKEN_JSON, FILE_TOO_LARGE, NOT_UTF8

MOST_WORDS = 200_000
# These bound the work that cannot be done in slices.
MOST_LINES, MOST_JSON_LISTS, MOST_JSON_VALUES = 5 * MOST_WORDS, 2 * MOST_WORDS, 8 * MOST_WORDS
SAMPLE = 100
# Of two that are on as many lines, the earlier is taken: a comma may be part of a date.
DELIMITERS = ("\t", ";", ": ", ",", "|", "：", " - ")
_COLONS = (": ", "：")
_BLANK = ",;\t \r\n"
_FENCED = re.compile(r"```\w*([\r\n].*)```", re.DOTALL)  # As it is copied from a message.
_OPENS_JSON = re.compile(r'\s*+(?:\[\s*+["[{\]]|\{\s*+["}])')
_IN_BRACKETS = re.compile(r"(\s*+)[\[{(]([^][{}():]*+)[]})]")
# Copied from Discord, a name may have a line to itself, above any badge, a dash and the time.
_NAME_ABOVE_A_TIME = re.compile(
    r"^.++(?=\n(?:APP\r?\n|BOT\r?\n|Role icon,[^—\n]*+)? ?—\s[^—]{0,40}\d:\d\d)", re.MULTILINE
)
_PART = re.compile(r"[^\s,;|，；、→]+")

Row = tuple[int, list[str]]
"""The number of a line, and its cells."""


class Sheet:
    """A file's rows. Those that are empty are passed over."""

    def __init__(self, data: bytes) -> None:
        try:
            text = data.decode("utf-8-sig").rstrip(_BLANK)
        except UnicodeDecodeError:
            raise Refusal(NOT_UTF8) from None
        if fenced := _FENCED.fullmatch(text):
            text = fenced[1]
        if max(text.count("\n"), text.count("\r")) > MOST_LINES:
            raise Refusal(FILE_TOO_LARGE)
        self._json = _as_json(text)
        self.is_json = self._json is not None
        if self.is_json:
            return
        if bare := _IN_BRACKETS.fullmatch(text):  # A list as Python prints it.
            text = bare[1] + bare[2]
        self._text, self._has_quotes = text, '"' in text
        self._lines = text.splitlines(keepends=True)
        sample = [*islice(_filled(self._lines_without_names()), SAMPLE)]
        counts = {mark: sum(mark in line for line in sample) for mark in DELIMITERS}
        self._delimiter = max(counts, key=counts.__getitem__) if any(counts.values()) else ","
        # This leaves room for a title and a header.
        if next(islice(_filled(self._lines), SAMPLE + MOST_WORDS, None), None):
            raise Refusal(FILE_TOO_LARGE)

    @property
    def is_log(self) -> bool:
        """Whether a colon parts its cells, as in `ann: apple`."""
        return not self.is_json and self._delimiter in _COLONS

    def rows(self) -> Iterator[Row]:
        for number, row in self._json.rows() if self._json else self._text_rows():
            if len(row) > MOST_LINES:
                raise Refusal(FILE_TOO_LARGE)
            cells = [cell.strip() for cell in row]
            if self.is_json or any(cells):
                yield number, cells

    def _text_rows(self) -> Iterator[Row]:
        mark = self._delimiter
        if len(mark) > 1 or not self._has_quotes:
            # Only the first colon parts a name from what was said.
            most = 1 if mark in _COLONS else MOST_LINES
            for number, line in enumerate(self._lines_without_names(), 1):
                if filled := line.rstrip(_BLANK):
                    yield number, filled.split(mark, most)
            return
        lines = self._lines_without_names()
        reader = csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                yield reader.line_num, row
        except csv.Error:
            raise Refusal(BROKEN_CSV) from None

    def _lines_without_names(self) -> Iterator[str]:
        """A line is looked at only when it is read, so that this work comes in slices too."""
        start = 0
        for line in self._lines:
            yield "—\n" if _NAME_ABOVE_A_TIME.match(self._text, start) else line
            start += len(line)


def _filled(lines: Iterable[str]) -> Iterator[str]:
    return (line for line in lines if line.strip(_BLANK))


def parts_of(text: str, part: re.Pattern[str] = _PART) -> list[str]:
    """What stands between a text's spaces, commas and the like."""
    return [each[0] for each in islice(part.finditer(text.replace("->", "→")), MOST_WORDS + 1)]


def _as_json(text: str) -> file_json.JsonList | None:
    if not _OPENS_JSON.match(text):
        return None
    if text.count("[") + text.count("{") > MOST_JSON_LISTS or text.count(",") > MOST_JSON_VALUES:
        raise Refusal(FILE_TOO_LARGE)
    try:
        return file_json.JsonList(file_json.parse(text))
    except (ValueError, RecursionError):
        if _IN_BRACKETS.fullmatch(text) and "\\" not in text:
            return None
        raise Refusal(BROKEN_JSON) from None
