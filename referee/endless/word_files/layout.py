"""Works out from its first rows where the words of an imported file are."""

from collections.abc import Iterator
from itertools import chain, filterfalse, islice
from typing import NamedTuple

from referee.endless.word_files.flaws import FileError, Flaw
from referee.endless.word_files.headers import Heading, heading_of
from referee.endless.word_files.rows import SAMPLE, Sheet, parts_of
from referee.endless.word_files.words import CELL_START, NOUN, REMARK, Words

FIRST_ROWS, MOST_COLUMNS, MOST_CELLS = 10, 30, 600
# Words that do not link are known by the dictionary. It holds some names too, such as Mark and
# Rose, so a column of a sheet needs this many words.
REAL_SHARE, FEWEST_REAL = 0.8, 10
FEWEST_LINKS = 3

Rows = list[list[str]]


class Layout(NamedTuple):
    """Where the words are: in one column, in whole lines, or else in all columns but `unread`."""

    start: int = 0
    """How many rows stand above the words."""
    column: int | None = None
    unread: tuple[int, ...] = ()
    whole_lines: bool = False
    by_spaces: bool = False
    holds: Heading | None = None
    """What the header calls them. Lines of `name: text` are messages too."""

    def cells(self, row: list[str]) -> list[str]:
        """The cells to read. There is always one, so that a row with no word is reported."""
        if self.by_spaces:
            row = parts_of(" ".join(row))
        if self.column is not None:
            return [_cell(row, self.column)]
        filled = [cell for column, cell in enumerate(row) if cell and column not in self.unread]
        return [", ".join(filled)] if self.whole_lines else filled or [""]


def layout_of(sheet: Sheet, words: Words) -> Layout:
    rows = _Sample(sheet, words)
    if layout := rows.layout():
        return layout
    if not rows.is_a_list:
        raise FileError(Flaw.NO_COLUMN_OF_WORDS)
    if words.endless.language.parts == 1 and not sheet.json:
        spaced = _Sample(sheet, words, by_spaces=True)
        if not spaced.is_a_list and (layout := spaced.layout()):
            return layout._replace(by_spaces=True)
    return Layout(rows.start, whole_lines=len(rows.body) > 1)


def _first_rows(sheet: Sheet, by_spaces: bool) -> Rows:
    first = islice(sheet.rows(), SAMPLE)
    rows = [[cell[:CELL_START] for cell in row[:MOST_COLUMNS]] for _, row in first]
    if by_spaces:
        rows = [parts_of(" ".join(row))[:MOST_COLUMNS] for row in rows]
    return rows[: MOST_CELLS // max([1, *map(_width, rows)])]


class _Sample:
    """The first rows of a file: a header, if there is one, and the body below it."""

    def __init__(self, sheet: Sheet, words: Words, *, by_spaces: bool = False) -> None:
        rows = _first_rows(sheet, by_spaces)
        self._words, self._is_log = words, sheet.is_log and not by_spaces
        has_header = sheet.json and next(sheet.rows(), (1,))[0] == 0
        self.start = 1 if has_header else self._below_header(rows)
        self._header = [*map(heading_of, rows[self.start - 1])] if self.start else []
        self.body = rows[self.start :]
        self._filled = sorted({n for row in self.body for n, cell in enumerate(row) if cell})
        self._is_narrow = not _most([_width(row) > 1 for row in self.body])
        self._has_people = Heading.PEOPLE in self._header
        is_one_line = len(self.body) == 1 and not (by_spaces or self._header[1:])
        self.is_a_list = (self._is_narrow or is_one_line) and not self._has_people

    def layout(self) -> Layout | None:
        """The layout that the header, the links or the dictionary speak for, in that order."""
        if not self.body:
            raise FileError(Flaw.NO_WORDS)
        if named := self._named_column():
            return named
        if self._is_narrow and not self._header[1:]:
            return self._lines()
        if self._is_log and self._count_links(1) > self._count_links(0):
            return self._column(1)._replace(holds=Heading.MESSAGES)
        across = Layout(self.start, unread=tuple(filter(self._holds_no_words, self._filled)))
        if self._words.run_on(self._read(across)):
            return across
        columns = [self._column(n) for n in filterfalse(self._holds_people, self._filled)]
        if linked := [column for column in columns if self._is_chain(self._read(column))]:
            return self._without_title(max(linked, key=self._links))
        # Under a header that names no words, only their links tell words from nicknames.
        return None if self._has_people or self._header[1:] else self._known_words(across, columns)

    def _known_words(self, across: Layout, columns: list[Layout]) -> Layout | None:
        real = all(map(self._is_numbering, across.unread)) and self._real_words(across)
        if real and (real >= FEWEST_REAL or self._names_things(across)):
            return across
        return next((each for each in columns if self._real_words(each) >= FEWEST_REAL), None)

    def _below_header(self, rows: Rows) -> int:
        if len(rows) == 1:
            return int(all(heading_of(cell) for cell in rows[0] if cell))
        has_wide_header = any(_names(row) > 1 for row in rows[:FIRST_ROWS])
        for number, row in enumerate(rows[:FIRST_ROWS]):
            # A title such as `Words` may stand above the true header.
            is_title = _width(row) == 1 and has_wide_header
            if not is_title and self._is_header(rows, number):
                return number + 1
        # Headers that we do not know stand above columns of numbers.
        numbered = [any(cell[:1].isdigit() for cell in row) and _width(row) > 1 for row in rows]
        return numbered.index(True) if _most(numbered) and any(numbered[:FIRST_ROWS]) else 0

    def _is_header(self, rows: Rows, number: int) -> bool:
        """`word` and `name` are words too, but not at the top of a file."""
        row, key = rows[number], self._words.key
        named = [column for column, cell in enumerate(row) if heading_of(cell)]
        if not named or any(cell[:1].isdigit() for cell in row):
            return False
        above = (each for each in rows[:number] if _width(each) >= _width(row))
        if any(key(_cell(each, named[0])) for each in above):
            return False
        if _width(row) == 1 and heading_of(row[named[0]]) is Heading.WORDS:
            return True
        keys = [*map(key, filter(None, chain(*rows[number:])))]
        leads_on = self._words.run_on(keys[: _width(row) + 1])
        return not (leads_on and self._words.run_on(keys) and _names(row) < max(2, _width(row)))

    def _named_column(self) -> Layout | None:
        if not self._is_narrow and len(self._header) == 1:
            return None
        for heading in (Heading.WORDS, Heading.MESSAGES, Heading.ENTRIES):
            named = [self._column(n) for n, each in enumerate(self._header) if each is heading]
            if with_words := [column for column in named if any(self._read(column))]:
                best = max(with_words, key=self._links)
                if len(self._header) == 1 and self._filled[1:]:
                    best = Layout(self.start, whole_lines=True)
                return best._replace(holds=heading)
        return None

    def _lines(self) -> Layout | None:
        lines = Layout(self.start, whole_lines=True)
        if self._is_chain([self._words.key(lines.cells(row)[0]) for row in self.body]):
            return lines
        is_mostly_words = _most([bool(word) for word in self._read(lines)])
        return lines if is_mostly_words and not self._has_people else None

    def _without_title(self, layout: Layout) -> Layout:
        """In a sheet whose words link, a first row that leads nowhere is a header."""
        first, *others = self._read(layout)
        leads_on = any(self._words.follows(first, word) for word in others[:FIRST_ROWS])
        return layout if self.start or leads_on else layout._replace(start=1)

    def _column(self, column: int) -> Layout:
        return Layout(self.start, column, tuple(n for n in self._filled if n != column))

    def _holds_people(self, column: int) -> bool:
        return Heading.PEOPLE in self._header[column : column + 1]

    def _cells(self, column: int) -> list[str]:
        return [cell for row in self.body if (cell := _cell(row, column))]

    def _holds_no_words(self, column: int) -> bool:
        if self._holds_people(column):
            return True
        cells = self._cells(column)
        if len(self.body) == 1:
            return not column and heading_of(cells[0]) is Heading.WORDS and not self._leads_on()
        return len(cells) > 1 and _most([not next(self._keys(cell)) for cell in cells])

    def _leads_on(self) -> bool:
        return self._words.run_on(self._read(Layout())[:2])

    def _is_numbering(self, column: int) -> bool:
        numbers = [cell.strip("#.)") for cell in self._cells(column)]
        return numbers == [str(n) for n in range(1, len(numbers) + 1)]

    def _keys(self, cell: str) -> Iterator[str]:
        return map(self._words.key, self._words.pieces(cell))

    def _read(self, layout: Layout) -> list[str]:
        """The first words by this layout, with an empty one for each cell that is no word."""
        cells = (cell for row in self.body for cell in layout.cells(row))
        return [*islice((key for cell in cells for key in self._keys(cell)), SAMPLE)]

    def _links(self, layout: Layout) -> int:
        return self._words.links(self._read(layout))[0]

    def _count_links(self, column: int) -> int:
        """Each cell is taken whole, as a message is."""
        return self._words.links([*map(self._words.key, self._cells(column))])[0]

    def _is_chain(self, words: list[str]) -> bool:
        if self._words.run_on(words):
            return True
        # A few names link by chance if any may be passed over, so only chat is a reason for that.
        has_chat = any(word and self._words.worth(word) <= REMARK for word in words)
        links, possible = self._words.links(words)
        return links >= (FEWEST_LINKS if has_chat else FEWEST_REAL) and links > possible / 2

    def _names_things(self, layout: Layout) -> bool:
        return _most([self._words.worth(word) == NOUN for word in self._read(layout)])

    def _real_words(self, layout: Layout) -> int:
        """How many different words of the dictionary it reads, if nearly all are such."""
        words = self._read(layout)
        real = sum(map(self._words.endless.vocabulary.knows, {*words}))
        return real if real >= REAL_SHARE * len(words) else 0


def _cell(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _width(row: list[str]) -> int:
    return sum(map(bool, row))


def _names(row: list[str]) -> int:
    return sum(bool(heading_of(cell)) for cell in row)


def _most(answers: list[bool]) -> bool:
    return sum(answers) > len(answers) / 2
