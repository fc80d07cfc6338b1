"""Reads a file of used words, as another bot, a spreadsheet or a channel's export saves it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from itertools import islice, pairwise

from referee.endless.endless import Endless
from referee.endless.word_files.flaws import FileError, Flaw
from referee.endless.word_files.headers import Heading
from referee.endless.word_files.layout import Layout, layout_of
from referee.endless.word_files.rows import MOST_WORDS, SAMPLE, Sheet
from referee.endless.word_files.words import LAUGHTER, LONGEST_TEXT, NOUN, REMARK, Words
from referee.options import ChainOptions
from referee.words.dictionary import Vocabulary
from referee.words.own_themes import Entries, ThemeWords

__all__ = ["MOST_BYTES", "MOST_WORDS", "Skip", "WordFile", "read_file"]

MOST_BYTES = 16 * 2**20
FEWEST_BACKWARD_LINKS = 3


class Skip(Enum):
    """Why a line was left out."""

    NO_WORD = auto()
    REPEAT = auto()
    BLOCKED = auto()
    CHAT = auto()


@dataclass
class WordFile:
    """A file's words, and all that was left out of them."""

    is_json: bool
    header_line: int
    unread_columns: tuple[int, ...]
    is_newest_first: bool = False
    words: list[str] = field(default_factory=list)
    skipped: Counter[Skip] = field(default_factory=Counter)
    first_skipped: dict[Skip, int] = field(default_factory=dict)
    """For each reason, the number of the first line that was left out."""

    def skip(self, why: Skip, line: int) -> None:
        self.skipped[why] += 1
        self.first_skipped[why] = min(line, self.first_skipped.get(why, line))


def read_file(
    data: bytes,
    options: ChainOptions,
    allowed: set[str],
    blocked: set[str],
    on_theme: Entries | None = None,
) -> WordFile:
    """A long file takes many seconds. The dictionary is not checked."""
    open_theme = partial(ThemeWords, language=options.language, entries=on_theme or {})
    reader = Words(Endless(options, Vocabulary(allowed, blocked, options.language, open_theme)))
    sheet = Sheet(data)
    layout = layout_of(sheet, reader)
    # Counting the entries is much quicker than reading them.
    if any(islice(_entries(sheet, layout, reader), MOST_WORDS, None)):
        raise FileError(Flaw.TOO_LARGE)
    header_line = max((number for number, _ in islice(sheet.rows(), layout.start)), default=0)
    unread = () if sheet.json else tuple(n + 1 for n in layout.unread)
    file, words, lines, talk = WordFile(bool(sheet.json), header_line, unread), [], [], 0
    for number, text in _entries(sheet, layout, reader):
        if word := reader.key(text):
            words.append(word)
            lines.append(number)
        else:
            file.skip(Skip.NO_WORD, number)
            talk += bool(words) and reader.is_talk(text)  # Above the words, it is a title.
    del sheet  # The search for the chain needs its memory.
    if is_newest_first := _links_backwards(words[:SAMPLE], reader):
        words, lines = words[::-1], lines[::-1]
    chat = _chat_among(words, talk, layout.holds, reader)
    kept = _kept(file, words, lines, chat, reader.endless)
    return replace(file, is_newest_first=is_newest_first, words=kept)


def _entries(sheet: Sheet, layout: Layout, reader: Words) -> Iterator[tuple[int, str]]:
    for number, row in islice(sheet.rows(), layout.start, None):
        for cell in layout.cells(row):
            pieces = [cell] if layout.holds is Heading.MESSAGES else reader.pieces(cell)
            yield from ((number, piece[:LONGEST_TEXT]) for piece in pieces)


def _links_backwards(words: list[str], reader: Words) -> bool:
    (forward, possible), (backward, _) = reader.links(words), reader.links(words[::-1])
    return backward >= FEWEST_BACKWARD_LINKS and backward > max(possible * 2 / 3, 2 * forward)


def _chat_among(words: list[str], talk: int, holds: Heading | None, reader: Words) -> set[int]:
    """The places of the chat, which lies off the chain. A list that does not link has none."""
    if holds is Heading.WORDS:
        return set()
    places = reader.find_chain(words)
    links = sum(reader.follows(words[one], words[other]) for one, other in pairwise(places))
    worths = {place: reader.worth(words[place]) for place in {*range(len(words))} - {*places}}
    kinds = Counter(worths.values())
    is_channel = holds is Heading.MESSAGES or talk + kinds[LAUGHTER] >= max(kinds[NOUN], 1)
    strays = len({words[place] for place, worth in worths.items() if worth > REMARK})
    # By chance, about one word in ten of any list lies on a chain.
    if links * (3 if is_channel else 1) < strays + len(places[1:]) - links:
        return set()
    return {place for place, worth in worths.items() if is_channel or worth <= REMARK}


def _kept(
    file: WordFile, words: list[str], lines: list[int], chat: set[int], endless: Endless
) -> list[str]:
    latest: dict[str | int, str] = {}
    for place, (number, word) in enumerate(zip(lines, words, strict=True)):
        if endless.vocabulary.refuses(word):
            file.skip(Skip.BLOCKED, number)
        elif place in chat:
            file.skip(Skip.CHAT, number)
        else:
            # The later of two stays, so that the chain ends as the file does.
            if latest.pop(word, None):
                file.skip(Skip.REPEAT, number)
            latest[place if endless.options.repeats else word] = word
    if not latest:
        raise FileError(Flaw.NO_WORDS)
    return [*latest.values()]
