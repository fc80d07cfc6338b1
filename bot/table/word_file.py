"""Reads a file of used words, as another bot, a spreadsheet or a channel's export saves it."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain, islice, pairwise

from bot.errors import Refusal
from bot.table.chain_refusals import FILE_TOO_LARGE, NO_WORDS_IN_FILE
from bot.table.file_headers import Heading
from bot.table.file_layout import layout_of
from bot.table.file_rows import MOST_WORDS, SAMPLE, Sheet
from bot.table.file_words import LAUGHTER, NOUN, REMARK, Words
from referee.endless import Endless

__all__ = ["MOST_BYTES", "MOST_WORDS", "Skip", "WordFile"]

MOST_BYTES = 16 * 2**20
LINES_PER_SLICE = 200
FEWEST_BACKWARD_LINKS = 3


class Skip(Enum):
    """Why a line was left out."""

    NO_WORD = auto()
    REPEAT = auto()
    BLOCKED = auto()
    CHAT = auto()


class WordFile:
    """A file's words, and all that was left out of them. The dictionary is not checked.

    `game` is an empty one, which gives the language, the theme and the server's own words.
    """

    def __init__(self, data: bytes, game: Endless) -> None:
        self._game, self._sheet, self._reader = game, Sheet(data), Words(game)
        self._layout = layout = layout_of(self._sheet, self._reader)
        self._found: list[str] = []
        self._lines: list[int] = []
        self._talk = 0
        self.words: list[str] = []
        self.skipped: Counter[Skip] = Counter()
        self.first_skipped: dict[Skip, int] = {}
        """For each reason, the number of the first line that was left out."""
        self.is_json, self.is_newest_first = self._sheet.is_json, False
        above = islice(self._sheet.rows(), layout.start)
        self.header_line = max((number for number, _ in above), default=0)
        self.unread_columns = () if self.is_json else tuple(n + 1 for n in layout.unread)

    def read(self) -> Iterator[None]:
        """Fill `words`, a slice at a time."""
        for count, _ in enumerate(chain(self._find_words(), self._keep_words()), 1):
            if not count % LINES_PER_SLICE:
                yield
        if not self.words:
            raise Refusal(NO_WORDS_IN_FILE)

    def _entries(self) -> Iterator[tuple[int, str]]:
        layout = self._layout
        for number, row in islice(self._sheet.rows(), layout.start, None):
            for cell in layout.cells(row):
                pieces = [cell] if layout.holds is Heading.MESSAGES else self._reader.pieces(cell)
                yield from ((number, piece) for piece in pieces)

    def _find_words(self) -> Iterator[None]:
        for count, (number, text) in enumerate(self._entries(), 1):
            if count > MOST_WORDS:
                raise Refusal(FILE_TOO_LARGE)
            if not (word := self._reader.key(text)):
                self._skip(Skip.NO_WORD, number)
                self._talk += bool(self._found) and self._reader.is_talk(text)  # Not a title.
            else:
                self._found.append(word)
                self._lines.append(number)
            yield
        self._put_oldest_first()

    def _put_oldest_first(self) -> None:
        sample = self._found[:SAMPLE]
        forward, possible = self._reader.links(sample)
        backward, _ = self._reader.links(sample[::-1])
        if backward >= FEWEST_BACKWARD_LINKS and backward > max(possible * 2 / 3, 2 * forward):
            self.is_newest_first = True
            self._found.reverse()
            self._lines.reverse()

    def _keep_words(self) -> Iterator[None]:
        chat: set[int] = set()
        if self._layout.holds is not Heading.WORDS:
            yield from self._find_chat(chat)
        game, latest = self._game, dict[str | int, str]()
        for place, (number, word) in enumerate(zip(self._lines, self._found, strict=True)):
            if game.vocabulary.refuses(word):
                self._skip(Skip.BLOCKED, number)
            elif place in chat:
                self._skip(Skip.CHAT, number)
            else:
                # The later of two stays, so that the chain ends as the file does.
                if latest.pop(word, None):
                    self._skip(Skip.REPEAT, number)
                latest[place if game.options.repeats else word] = word
            yield
        self.words = [*latest.values()]

    def _find_chat(self, chat: set[int]) -> Iterator[None]:
        """Chat is what lies off the chain. A list whose words do not link has none."""
        reader, words, places = self._reader, self._found, list[int]()
        yield from reader.find_chain(words, places)
        on_chain, worths, links = {*places}, dict[int, int](), 0
        for place, word in enumerate(words):
            if place not in on_chain:
                worths[place] = reader.worth(word)
            yield
        for one, other in pairwise(places):
            links += reader.follows(words[one], words[other])
            yield
        kinds = Counter(worths.values())
        is_chatty = self._talk + kinds[LAUGHTER] >= max(kinds[NOUN], 1)
        is_channel = is_chatty or self._layout.holds is Heading.MESSAGES
        strays = len({words[place] for place, worth in worths.items() if worth > REMARK})
        # By chance, about one word in ten of any list lies on a chain.
        if links * (3 if is_channel else 1) >= strays + len(places[1:]) - links:
            chat.update(place for place, worth in worths.items() if is_channel or worth <= REMARK)

    def _skip(self, why: Skip, line: int) -> None:
        self.skipped[why] += 1
        self.first_skipped[why] = min(line, self.first_skipped.get(why, line))
