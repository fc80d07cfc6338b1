"""Reads a file of used words, as another bot or a spreadsheet saves it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice, pairwise

from bot.table.refusals import Reason, Refusal
from referee.game import Game
from referee.moves import read_for
from referee.words import Kind

MOST_WORDS = 200_000
MOST_BYTES = 16 * 2**20
LINES_PER_SLICE = 200
# The layout is worked out from this many lines, and a header is looked for in the first few.
SAMPLE, FIRST_LINES, MOST_COLUMNS = 100, 10, 30
DELIMITERS = ",;\t"
_BLANK = f"{DELIMITERS} \r\n"
_HEADER = re.compile(
    "(?i)((used|chain|last)[ _]?)?(words?|wort|wörter|mots?|palabras?|palavras?|parol[ae]|kata"
    "|kelime(ler)?|слов[оа]|từ|単語|言葉|단어|词语|詞語)([ _]?(list|used))?"
)
_NUMBERING = re.compile(r"^\d+[.)]?\s+")


class Skip(Enum):
    """Why a line was left out."""

    NO_WORD = auto()
    REPEAT = auto()
    BLOCKED = auto()
    CHAT = auto()


class WordFile:
    """A word on each line, or in one column. Links and the dictionary are not checked.

    `game` is an empty one, which gives the language, the theme and the server's own words.
    """

    def __init__(self, data: bytes, game: Game) -> None:
        try:
            lines = data.decode("utf-8-sig").rstrip(_BLANK).splitlines(keepends=True)
        except UnicodeDecodeError:
            raise Refusal(Reason.NOT_UTF8) from None
        self._game, self._lines = game, lines
        self.words: list[str] = []
        self.skipped: Counter[Skip] = Counter()
        self.first_skipped: dict[Skip, int] = {}
        """For each reason, the number of the first line that was left out."""
        self.header_line, self.unread_columns = 0, tuple[int, ...]()
        self.is_json = self.is_newest_first = False
        filled = (line for line in lines if line.strip(_BLANK))
        sample = list(islice(filled, SAMPLE))
        self._delimiter = max(DELIMITERS, key=lambda mark: sum(mark in line for line in sample))
        rows = [cells[:MOST_COLUMNS] for _, cells in islice(self._rows(), SAMPLE)]
        self._is_one_line = len(rows) == 1
        self._column, self._start = self._layout(rows)
        if (
            len(lines) > MOST_WORDS
            and len(sample) + sum(1 for _ in filled) - self._start > MOST_WORDS
        ):
            raise Refusal(Reason.FILE_TOO_LARGE)

    def read(self) -> Iterator[None]:
        """Fill `words`, a slice at a time."""
        game, latest = self._game, dict[str | int, str]()
        for count, (number, text) in enumerate(self._entries(), 1):
            if count > MOST_WORDS:
                raise Refusal(Reason.FILE_TOO_LARGE)
            if not (word := self._word(text)):
                self._skip(Skip.NO_WORD, number)
            elif game.vocabulary.refuses(word):
                self._skip(Skip.BLOCKED, number)
            else:
                # The later of two stays, so that the chain ends as the file does.
                if latest.pop(word, None):
                    self._skip(Skip.REPEAT, number)
                latest[count if game.options.repeats else word] = word
            if not count % LINES_PER_SLICE:
                yield
        self.words = [*latest.values()]
        if not self.words:
            raise Refusal(Reason.NO_WORDS_IN_FILE)

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        """The cells of each row that is not empty, with the number of its line."""
        reader = csv.reader(
            self._lines, delimiter=self._delimiter, skipinitialspace=True, strict=True
        )
        try:
            for row in reader:
                if any(cells := [cell.strip() for cell in row]):
                    yield reader.line_num, cells
        except csv.Error:
            raise Refusal(Reason.BROKEN_CSV) from None

    def _entries(self) -> Iterator[tuple[int, str]]:
        for number, cells in islice(self._rows(), self._start, None):
            if self._is_one_line:
                yield from ((number, cell) for cell in cells if cell)
            else:
                yield number, "".join(cells[self._column : self._column + 1])

    def _word(self, text: str) -> str:
        game = self._game
        reading = read_for(game, _NUMBERING.sub("", text), by_command=True)
        is_long_enough = len(reading.word) >= game.language.min_letters
        is_legal = is_long_enough and not game.language.loses(reading.word)
        return reading.word if reading.kind is Kind.WORD and is_legal else ""

    def _layout(self, rows: list[list[str]]) -> tuple[int, int]:
        """The column of the words, and how many lines come before them."""
        for number, row in enumerate(rows[:FIRST_LINES]):
            for column, cell in enumerate(row):
                if _HEADER.fullmatch(cell) and self._is_header(rows, number, column):
                    return column, number + 1
        # Another column may hold the players' names, but those seldom link or are real words.
        columns = [self._words_in(rows, n) for n in range(max(map(len, rows), default=1))]
        scores = [
            sum(self._links(words)) + sum(map(self._game.is_real, {*words})) + any(words)
            for words in columns
        ]
        column = scores.index(max(scores))
        if len(columns) == 1:
            return column, 0
        # A title or a header stands above a column of numbers, or above words that link.
        links = self._links(columns[column])
        marks = [*map(_has_number, rows)]
        if sum(marks) > len(rows) / 2:
            return column, marks.index(True)
        return column, int(sum(links) >= len(links) / 2 > 0 and not links[0])

    def _words_in(self, rows: list[list[str]], column: int) -> list[str]:
        return [self._word("".join(row[column : column + 1])) for row in rows]

    def _links(self, words: list[str]) -> list[bool]:
        """For each word but the last, whether the next one follows it."""
        starts = self._game.chain.starts
        return [bool(one) and other.startswith(starts(after=one)) for one, other in pairwise(words)]

    def _is_header(self, rows: list[list[str]], number: int, column: int) -> bool:
        """`word` is a word too, so it is a header only if the chain does not run through it."""
        if _has_number(rows[number]):
            return False
        if self._is_one_line:  # Its words stand side by side.
            rows, number, column = [[cell] for cell in rows[0]], column, 0
        words = self._words_in(rows[: number + 2], column)
        follows, leads_on = [False, *self._links(words), False][number : number + 2]
        is_alone = sum(map(bool, rows[number])) == 1
        is_after_words = sum(map(bool, words[:number])) > 1
        return not (is_after_words or follows or (is_alone and leads_on))

    def _skip(self, why: Skip, line: int) -> None:
        self.skipped[why] += 1
        self.first_skipped.setdefault(why, line)


def _has_number(row: list[str]) -> bool:
    return any(cell[:1].isdigit() for cell in row)
