"""One player's way through a puzzle, and the rules for adding to it."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from referee.chain import Chain, Fault
from referee.daily.par import letters_in
from referee.daily.puzzle import Puzzle
from referee.languages.language import Starts
from referee.options import Options
from referee.words.dictionary import Vocabulary
from referee.words.reading import Kind, Reading, read
from referee.words.word_tiers import spelling

MOST_CHARACTERS = 400
# With more letters than this in its bridges, a route might not fit in a message.
MOST_LETTERS = 200
POINTS_FOR_PAR = 10
_BETWEEN_WORDS = re.compile(r"(?:[\s,;，、；→]|-*>)+")


class Word(NamedTuple):
    """A word of a route."""

    key: str
    typed: str = ""
    """How it was written, if that is not its key."""


class Objection(Enum):
    """Why a word or a new try is refused, besides the faults that any game knows."""

    TEXT_TOO_LONG = auto()
    NO_WORD = auto()
    NEEDS_READING = auto()
    NOT_A_STOP = auto()
    SLUR = auto()
    ROUTE_TOO_LONG = auto()
    FINISHED = auto()
    HAS_SEEN_PAR = auto()
    TOO_LATE = auto()


class Refused(NamedTuple):
    """A word that was not added. It costs nothing."""

    why: Fault | Objection
    word: Word = Word("")
    dropped: int = 0
    """How many words came after it in the same text."""


def points_for(puzzle: Puzzle, score: int) -> int:
    """What a score adds to a season, whose puzzles have different pars."""
    return max(POINTS_FOR_PAR + puzzle.par - score, 1)


class Route:
    """A chain that starts at a stop, and is finished when it has reached all of them.

    It is its player's latest try, and knows the best of those before it.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        words: Sequence[Word] = (),
        number: int = 1,
        to_beat: "Route | None" = None,
        *,
        has_seen_par: bool = False,
    ) -> None:
        """The words that are given here were legal once, and are not judged again."""
        self.puzzle = puzzle
        self.language = puzzle.rules
        self.words = list(words)
        self.number = number
        """Which try this is."""
        self.to_beat = to_beat
        self.has_seen_par = has_seen_par

    @property
    def chain(self) -> Chain:
        chain = Chain(self.language)
        for position, word in enumerate(self.words, 1):
            chain.add(word.key, position)
        return chain

    @property
    def shown_starts(self) -> Starts:
        """How the next word may start, as its player is told it."""
        before = self.words[-1].typed if self.words else ""
        return self.language.as_typed(self.chain.starts(), before)

    @property
    def stops_left(self) -> list[str]:
        reached = {word.key for word in self.words}
        return [stop for stop in self.puzzle.stops if stop not in reached]

    @property
    def is_finished(self) -> bool:
        return not self.stops_left

    @property
    def is_open(self) -> bool:
        """Whether it takes words."""
        return not (self.is_finished or self.has_seen_par)

    @property
    def is_under_way(self) -> bool:
        """Whether it is open, and its player has done more than look at the puzzle."""
        return self.is_open and bool(self.words or self.to_beat)

    @property
    def best(self) -> "Route | None":
        """The try that first made the lowest score, if any has been finished."""
        is_better = self.is_finished and (not self.to_beat or self.score < self.to_beat.score)
        return self if is_better else self.to_beat

    @property
    def gaps(self) -> list[int]:
        """The letters of the bridges after each stop."""
        gaps: list[int] = []
        for key, _ in self.words:
            if key in self.puzzle.stops:
                gaps.append(0)
            else:
                gaps[-1] += letters_in(key)
        return gaps[: len(self.puzzle.stops) - 1]

    @property
    def score(self) -> int:
        return sum(self.gaps)

    @property
    def makes_par(self) -> bool:
        return self.is_finished and self.score <= self.puzzle.par

    def spelled(self, key: str) -> Word:
        """One of the puzzle's own words, with its capitals and accents, or in kanji."""
        return Word(key, spelling(Options(0, language=self.language.code), key))

    def add(self, text: str) -> Refused | None:
        """Add each word of a text in turn, and stop at the first that is refused."""
        if self.has_seen_par:
            return Refused(Objection.HAS_SEEN_PAR)
        if len(text) > MOST_CHARACTERS:
            return Refused(Objection.TEXT_TOO_LONG)
        parts = (part for part in _BETWEEN_WORDS.split(text) if any(map(str.isalnum, part)))
        readings = [read(part, self.language, as_word=True) for part in parts]
        if not readings:
            return Refused(Objection.NO_WORD)
        skipped = self._retyped(readings)
        for number, reading in enumerate(readings[skipped:], skipped + 1):
            if refused := self._add(reading):
                return refused._replace(dropped=len(readings) - number)
        return None

    def takes(self, text: str) -> bool:
        """Whether `add` would add at least one word."""
        trial = Route(self.puzzle, self.words)
        trial.add(text)
        return trial.words != self.words

    def undo(self) -> None:
        if self.is_open:
            del self.words[-1:]

    def try_again(self, *, is_too_late: bool = False) -> Refused | None:
        """A try that is under way stays as it is, so a second press loses nothing."""
        if self.has_seen_par:
            return Refused(Objection.HAS_SEEN_PAR)
        if not (self.is_finished and (best := self.best)):
            return None
        if is_too_late:
            return Refused(Objection.TOO_LATE)
        self.to_beat = Route(self.puzzle, best.words, best.number)
        self.words, self.number = [], self.number + 1
        return None

    def see_par(self) -> None:
        self.has_seen_par = True

    def _retyped(self, readings: Sequence[Reading]) -> int:
        """How many words to skip, for someone who types the whole route again and goes on."""
        is_same = all(
            reading.word in (word.key, self.language.key(word.typed))
            for reading, word in zip(readings, self.words, strict=False)
        )
        return len(self.words) if is_same and len(readings) > len(self.words) else 0

    def _add(self, reading: Reading) -> Refused | None:
        if self.is_finished:
            return Refused(Objection.FINISHED)
        if reading.kind not in (Kind.WORD, Kind.NEEDS_READING):
            return Refused(Objection.NO_WORD)
        word = Word(self._key_of(reading), reading.typed)
        if why := self._check(word.key):
            return Refused(why, word)
        self.words.append(word)
        return None

    def _key_of(self, reading: Reading) -> str:
        """Kanji are read as a stop if they can be, and otherwise in a way that links."""
        language = self.language
        if reading.kind is Kind.WORD or not language.readings:
            return reading.word
        usual = language.readings(reading.word)
        stops = [
            stop
            for stop in self.puzzle.stops
            if stop in usual or language.key(self.spelled(stop).typed) == reading.word
        ]
        keys, starts = [*stops, *usual, ""], self.chain.starts()
        return next((key for key in keys if key.startswith(starts)), keys[0])

    def _check(self, key: str) -> Fault | Objection | None:
        # A server's own words do not apply, so that every player has the same dictionary.
        vocabulary, is_stop = Vocabulary(language=self.language.code), key in self.puzzle.stops
        if not key:
            return Objection.NEEDS_READING
        if not is_stop and vocabulary.refuses(key):
            return Objection.SLUR
        if not (is_stop or self.words):
            return Objection.NOT_A_STOP
        if self.chain.position_of(key):
            return Fault.REPEAT  # For someone who types their route again, this says the most.
        if (fault := self.chain.check(key)) or is_stop:
            return fault
        if not vocabulary.knows(key):
            return Fault.UNKNOWN_WORD
        return Objection.ROUTE_TOO_LONG if self.score + letters_in(key) > MOST_LETTERS else None
