"""Reads the list of a server's theme, in which a line or a cell is one entry."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise

from referee.endless.word_files.flaws import FileError, Flaw
from referee.endless.word_files.headers import Heading, heading_of
from referee.endless.word_files.json_lists import Row
from referee.endless.word_files.layout import FIRST_ROWS, MOST_COLUMNS
from referee.endless.word_files.rows import SAMPLE, Sheet
from referee.languages.english import fold
from referee.words.dictionary import Vocabulary
from referee.words.entries import Unplayable, entry_of, may_be_repeated
from referee.words.own_themes import MAX_ENTRIES, spelling_in

# A list may have so many cells with its repeats, and with those that cannot be played.
MOST_CELLS = 4 * MAX_ENTRIES
MOST_NAMED, NAME_ROOM = 10, 40
# A colon or a dash may be part of a name, as in `Type: Null`.
_DELIMITERS = ("\t", ";", ",", "|", "，", "、")
_BETWEEN_ENTRIES = re.compile(r"[,;|，、；\t\r\n]")
_BULLET = re.compile(r"[-*•・]\s+|[•・]")
_NUMBER = re.compile(r"#?\d+(?:[.):、]\s*|\s+(?:-\s+)?)(?=\D)")
_NOTE = re.compile(r"^#|[:=]\s*\d|=|\d{4}")  # Such lines stand above an export's header.
_FOR_ENTRIES = (Heading.WORDS, Heading.ENTRIES, Heading.PEOPLE)
_DESCRIPTION = re.compile(
    fold(
        "(type|kind|category|genre|class|group|country|origin|region|club|team|league|director"
        "|year|note|comment|description|source|typ|tipo|art|land|pays|país|paese|ülke|negara"
        "|страна|країна|тип|категория|категорія|quốc gia|loại|国|国家|国名|種類|类型|국가|종류)s?"
    )
)
# A column that repeats itself more than this describes the entries, as their type or club does.
_DISTINCT_SHARE = 0.7


@dataclass
class ThemeList:
    """A list's entries, and all that was left out of them."""

    entries: dict[str, str] = field(default_factory=dict)
    header_line: int = 0
    unread_columns: tuple[int, ...] = ()
    has_many_columns: bool = False
    """Whether entries were taken from several columns of a table that has no known header."""
    left_out: Counter[Unplayable] = field(default_factory=Counter)
    named: dict[Unplayable, list[str]] = field(default_factory=dict)
    """The first few that were left out for each reason, unless they must not be repeated."""
    twins: list[str] = field(default_factory=list)
    """The first few that are spelled otherwise than an earlier entry, but are the same move."""

    def note_layout(self, header_line: int, unread: list[int], *, is_table: bool) -> None:
        self.has_many_columns = is_table
        self.header_line, self.unread_columns = header_line, tuple(n + 1 for n in unread)

    def take(self, texts: Iterable[str], vocabulary: Vocabulary) -> None:
        for text in _without_numbering(texts):
            entry = entry_of(text, vocabulary)
            if isinstance(entry, Unplayable):
                self.leave_out(text, entry, vocabulary)
                continue
            first, own = spelling_in(self.entries.setdefault(*entry)), spelling_in(entry[1])
            if first.casefold() != own.casefold() and len(self.twins) < MOST_NAMED:
                self.twins.append(own)
            if len(self.entries) > MAX_ENTRIES:
                raise FileError(Flaw.TOO_LARGE)

    def leave_out(self, text: str, why: Unplayable, vocabulary: Vocabulary) -> None:
        start = " ".join(text[: 2 * NAME_ROOM].split())
        shown = start if len(start) <= NAME_ROOM else start[: NAME_ROOM - 1] + "…"
        # Looking for blocked words takes a while, so after a few the rest are only counted.
        looked_at = len(self.named.get(why, ())) + self.left_out[Unplayable.BLOCKED]
        if why is not Unplayable.BLOCKED and looked_at < MOST_NAMED:
            if may_be_repeated(start, vocabulary) and may_be_repeated(shown, vocabulary):
                self.named.setdefault(why, []).append(shown)
            else:
                why = Unplayable.BLOCKED
        self.left_out[why] += 1


def pasted(text: str) -> list[str]:
    return [part.strip() for part in _BETWEEN_ENTRIES.split(text) if part.strip()]


def read_list(words: str, data: bytes | None, name: str, vocabulary: Vocabulary) -> ThemeList:
    """Read pasted words and a file. The theme's name may be the header of the file's column."""
    found = ThemeList()
    found.take(pasted(words), vocabulary)
    if data is not None:
        cells = [*islice(_cells(Sheet(data, _DELIMITERS), name, found), MOST_CELLS + 1)]
        if not cells or len(cells) > MOST_CELLS:
            raise FileError(Flaw.TOO_LARGE if cells else Flaw.NO_WORDS)
        found.take(cells, vocabulary)
    return found


def _cells(sheet: Sheet, name: str, found: ThemeList) -> Iterator[str]:
    sample = [(line, row[:MOST_COLUMNS]) for line, row in islice(sheet.rows(), SAMPLE)]
    is_narrow = sum(_width(row) > 1 for _, row in sample) < len(sample) / 2
    start, column = _header(sample, name, is_narrow)
    body = [row for _, row in sample[start:]]
    filled = sorted({n for row in body for n, cell in enumerate(row) if cell})
    if column is not None and _width(sample[start - 1][1]) > 1:
        unread = [n for n in filled if n != column]
    else:
        column, unread = None, [] if is_narrow else _other_columns(body, filled)
    if not sheet.json:
        is_table = not is_narrow and len(body) > 1 and len(filled) - len(unread) > 1
        found.note_layout(sample[start - 1][0] if start else 0, unread, is_table=is_table)
    for _, row in islice(sheet.rows(), start, None):
        cells = row if column is None else row[column : column + 1]
        cells = [cell for n, cell in enumerate(cells, column or 0) if cell and n not in unread]
        yield from [", ".join(cells)] if is_narrow and _may_be_one_name(cells) else cells


def _may_be_one_name(cells: list[str]) -> bool:
    """Where each has a line to itself, a comma is part of a name: `Tyler, the Creator`.

    Three single words or more are a list all the same.
    """
    return len(cells) == 2 or any(" " in cell for cell in cells)


def _header(sample: list[Row], name: str, is_narrow: bool) -> tuple[int, int | None]:
    """How many rows stand above the entries, and the column that a header names as theirs."""
    rows = [row for _, row in sample]
    for number, row in enumerate(rows[:FIRST_ROWS]):
        if _is_title(sample, number, name, is_narrow):
            continue
        column = None if _has_figures(row) else _named_column(row, name)
        # Below a row that is as wide, `Country` is more likely a genre than a heading.
        is_first = all(_width(above) < _width(row) for above in rows[:number])
        if column is None and not is_narrow and is_first:
            column = _described_column(row, rows[number + 1 :])
        is_one_line = len(rows) == 1 and sum(map(bool, map(heading_of, row))) < min(_width(row), 2)
        if column is not None and not is_one_line:
            return number + 1, column
        if is_narrow:
            break  # Further down a plain list, `Name` is an entry.
    # A header that we do not know stands above a column of numbers.
    numbered = [_has_figures(row) and _width(row) > 1 for row in rows]
    if sum(numbered) > len(rows) / 2 and 0 < numbered.index(True) < FIRST_ROWS:
        return numbered.index(True), None
    return int(bool(sample) and sample[0][0] == 0), None


def _is_title(sample: list[Row], number: int, name: str, is_narrow: bool) -> bool:
    """Above a plain list, a title is known by the gap between it and the header."""
    (line, row), *below = sample[number : number + 2]
    if not is_narrow:
        return _width(row) == 1
    is_set_off = any(at > line + 1 and _named_column(it, name) is not None for at, it in below)
    return is_set_off or bool(_NOTE.search(" ".join(row)[:NAME_ROOM]))


def _named_column(row: list[str], name: str) -> int | None:
    headings = [heading_of(cell) for cell in row]
    signs = [[heading is wanted for heading in headings] for wanted in _FOR_ENTRIES]
    signs.insert(-1, [_is_called(cell, name, is_alone=_width(row) == 1) for cell in row])
    return next((columns.index(True) for columns in signs if any(columns)), None)


def _described_column(row: list[str], body: list[list[str]]) -> int | None:
    """Under a header with a word such as `Country`, the first column of names has the entries."""
    is_header = any(_DESCRIPTION.fullmatch(fold(cell[:NAME_ROOM])) for cell in row)
    if _has_figures(row) or not is_header:
        return None
    filled = [n for n in range(len(row)) if any(any(cells[n : n + 1]) for cells in body)]
    others = _other_columns(body, filled)
    return next((n for n in filled if n not in others), None)


def _is_called(cell: str, name: str, *, is_alone: bool) -> bool:
    """Whether a cell is the theme's name or, in a table, one word of it, in singular or plural."""
    title = fold(cell[:NAME_ROOM])
    words = [fold(name), *([] if is_alone else fold(name).split())]
    return bool(title) and any(title in _singulars(it) or it in _singulars(title) for it in words)


def _singulars(word: str) -> set[str]:
    return {word, word[:-1], word.removesuffix("es"), re.sub("ies$", "y", word)}


def _other_columns(body: list[list[str]], filled: list[int]) -> list[int]:
    """The columns of numbers, and those that repeat themselves beside one that does not."""
    columns = {n: [row[n] for row in body if row[n:] and row[n]] for n in filled}
    if len(body) < 2:
        return []
    texts = [n for n in filled if sum(map(_is_figure, columns[n])) <= len(columns[n]) / 2]
    distinct = [n for n in texts if len({*columns[n]}) > _DISTINCT_SHARE * len(columns[n])]
    return [n for n in filled if n not in (distinct or texts)]


def _without_numbering(texts: Iterable[str]) -> list[str]:
    """A number is taken off only in a numbered list, so that `50 Cent` does not become `Cent`."""
    texts = [text[bullet.end() :] if (bullet := _BULLET.match(text)) else text for text in texts]
    numbers = [_NUMBER.match(text) for text in texts]
    if sum(map(bool, numbers)) <= max(len(texts) / 2, 1) or not _is_numbering(numbers):
        return texts
    return [text[it.end() if it else 0 :] for text, it in zip(texts, numbers, strict=True)]


def _is_numbering(numbers: list[re.Match[str] | None]) -> bool:
    """Numbers with nothing but a space after them have to count, up or down."""
    found = [number[0].strip() for number in numbers if number]
    bare = [int(number[:9]) for number in found if number.isdecimal()]
    counted = sum(abs(a - b) == 1 for a, b in pairwise(bare))
    return len(bare) <= len(found) / 2 or counted >= (len(bare) - 1) / 2


def _is_figure(cell: str) -> bool:
    return bool(re.match(r"[-+#$€£(]?\s?\d", cell))


def _has_figures(row: list[str]) -> bool:
    return any(map(_is_figure, row))


def _width(row: list[str]) -> int:
    return sum(map(bool, row))
