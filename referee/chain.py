"""The three rules, and the streaming referee that applies them."""

import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from referee.languages import ENGLISH, Language, language_of
from referee.languages.language import ANY, Starts
from referee.words.cities import other_names
from referee.words.reading import MAX_CHARACTERS, key_as_played, key_of, without_punctuation


class Fault(StrEnum):
    """Why a word did not count, or a turn was lost. The values are stored, so they never change."""

    TOO_SHORT = "too_short"
    WRONG_LETTER = "wrong_letter"
    REPEAT = "repeat"
    LOSING_END = "losing_end"
    # A Referee gives only those above; the rest come from a game's options.
    BANNED_LETTER = "banned_letter"
    MISSING_LETTER = "missing_letter"
    OUT_OF_TIME = "out_of_time"
    NO_WORD = "no_word"
    GAVE_UP = "gave_up"
    UNKNOWN_WORD = "unknown_word"
    DEAD_END = "dead_end"


class Chain:
    """The legal words so far, by their keys. `archived` finds those that are not in memory."""

    def __init__(
        self,
        language: Language = ENGLISH,
        archived: Callable[[str], int | None] | None = None,
        last: str = "",
        length: int = 0,
        theme: str = "none",
    ) -> None:
        self.language, self.theme = language, theme
        self.positions: dict[str, int] = {}
        self._archived = archived
        self.last = last
        self.length = length
        self.repeats = 0
        """If this is set, a word may be said again once that many others have followed it."""

    def __copy__(self) -> "Chain":
        other = Chain(self.language, self._archived, self.last, self.length, self.theme)
        other.positions, other.repeats = self.positions.copy(), self.repeats
        return other

    @property
    def has_archive(self) -> bool:
        return self._archived is not None

    def starts(self, overlap: int = 1, after: str | None = None, link: str = "") -> Starts:
        """How the next word may start, or how it could `after` another word.

        `link` names one of the language's other ways to link.
        """
        word = self.last if after is None else after
        if not (word and overlap):
            return ANY
        return (
            self.language.links[link].starts(word) if link else self.language.starts(word, overlap)
        )

    def check(self, word: str, starts: Starts | None = None, min_letters: int = 0) -> Fault | None:
        if len(word) < (min_letters or self.language.min_letters):
            return Fault.TOO_SHORT
        if not word.startswith(starts or self.starts()):
            return Fault.WRONG_LETTER
        if self.position_of(word):
            return Fault.REPEAT
        return Fault.LOSING_END if self.language.loses(word) else None

    def position_of(self, word: str) -> int:
        """Where a word was said, or 0 if it was not, or may now be said again."""
        position = max(map(self._find, self.keys_of(word)))
        return 0 if 0 < self.repeats <= self.length - position else position

    def keys_of(self, word: str) -> tuple[str, ...]:
        """The keys that count as this word: its own, other spellings, and a city's other names."""
        keys = (word, *others(word)) if (others := self.language.other_keys) else (word,)
        return keys if self.theme == "none" else keys + self.other_names(word)

    def other_names(self, word: str) -> tuple[str, ...]:
        return other_names(word, self.language.code, self.theme)

    def _find(self, key: str) -> int:
        return self.positions.get(key) or (self._archived and self._archived(key)) or 0

    def leave_to_archive(self, word: str) -> None:
        if self._archived:
            self.positions.pop(word, None)

    def reading_of(self, written: str, starts: Starts) -> str:
        """The usual reading of a word in another script or, if only that links, a common one.

        If only a rare reading links, that may be the one that was meant, so none is given.
        """
        readings = self.language.readings(written) if self.language.readings else []
        if linked := next((reading for reading in readings if reading.startswith(starts)), ""):
            return linked
        is_doubtful = any(rare.startswith(starts) for rare in self.language.rare_readings(written))
        return "" if is_doubtful else next(iter(readings), "")

    def read(self, word: str, position: int, starts: Starts, *, as_played: bool = False) -> str:
        """The key of a word that a program has given. Under a theme, it may be a longer name."""
        if not isinstance(word, str):
            raise TypeError(f"word {position} must be text, not {reprlib.repr(word)}")
        if len(word) > MAX_CHARACTERS:
            raise ValueError(f"word {position} is over the limit of {MAX_CHARACTERS:,} characters")
        language = self.language
        key = key_as_played(word, language) if as_played else key_of(word, language)
        if language.is_word(key):
            return key
        if self.theme != "none":
            name = language.name_key(without_punctuation(word))
            if language.is_name(name):
                return name
        if reading := self.reading_of(key, starts):
            return reading
        if language.rare_readings(key):
            raise ValueError(f"word {position} has several readings; give {word!r} in kana")
        shape = language.shape_in_words
        raise ValueError(f"word {position} must be {shape}, not {reprlib.repr(word)}")

    def add(self, word: str, position: int) -> None:
        self.positions[word] = position
        self.last = word
        self.length += 1

    def use_up(self, word: str, position: int) -> None:
        """This word may not be said again, though the chain does not go on from it."""
        self.positions[word] = position

    def drop(self, word: str) -> None:
        """Take out one of the last words. `add` or `go_back_to` has to follow."""
        self.positions.pop(word, None)
        self.length -= 1

    def go_back_to(self, word: str) -> None:
        self.last = word

    def allow_repeats(self, after: int) -> None:
        self.repeats = after

    def change_theme(self, theme: str) -> None:
        self.theme = theme


@dataclass(frozen=True, slots=True)
class Verdict:
    """One judged word. Players and positions count from 1."""

    player: int
    position: int
    word: str
    """The word as it is compared, such as `cafe` for `Café`. It is empty if none was said."""
    fault: Fault | None = None
    first_said: int | None = None
    """For a repeat, the position at which the word was first said."""
    spelling: str = field(default="", compare=False, repr=False)
    """The word as it is written, for showing to people."""


class Referee:
    """Judges the words of one game as they come, each in constant time."""

    def __init__(self, players: int, language: str = "en") -> None:
        if not isinstance(players, int) or isinstance(players, bool):
            raise TypeError(f"players must be a whole number, not {reprlib.repr(players)}")
        if players < 1:
            raise ValueError(f"a game needs at least 1 player, not {players}")
        self._players = players
        self._chain = Chain(language_of(language))
        self._over = False

    def say(self, word: str) -> Verdict:
        """Judge the next player's word. An illegal word ends the game."""
        position = self._chain.length + 1
        if self._over:
            raise ValueError(f"the game is over: word {position} was illegal")
        key = self._chain.read(word, position, self._chain.starts())
        fault = self._chain.check(key)
        if fault:
            self._over = True
        else:
            self._chain.add(key, position)
        first_said = self._chain.position_of(key) if fault is Fault.REPEAT else None
        player = (position - 1) % self._players + 1
        return Verdict(player, position, key, fault, first_said, word.strip())


def first_mistake(words: Iterable[str], players: int, language: str = "en") -> list[int]:
    """`[player, position]` of the first illegal word, or `[]`. Reads no further than that word."""
    if isinstance(words, str | bytes):
        raise TypeError("words must be a list of words, not one string")
    referee = Referee(players, language)
    for word in words:
        verdict = referee.say(word)
        if verdict.fault:
            return [verdict.player, verdict.position]
    return []
