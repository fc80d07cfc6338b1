"""The three rules, and the streaming referee that applies them."""

import reprlib
from collections.abc import Iterable, MutableMapping
from dataclasses import dataclass
from enum import StrEnum

from referee.words import MAX_CHARACTERS, fold

MIN_LETTERS = 3


class Fault(StrEnum):
    """Why a turn was lost. The values are stored, so they never change."""

    TOO_SHORT = "too_short"
    WRONG_LETTER = "wrong_letter"
    REPEAT = "repeat"
    # A Referee gives only the three above; the rest come from a game's options.
    BANNED_LETTER = "banned_letter"
    MISSING_LETTER = "missing_letter"
    OUT_OF_TIME = "out_of_time"
    NO_WORD = "no_word"
    UNKNOWN_WORD = "unknown_word"


class Chain:
    """The legal words so far. Words are already folded to a-z."""

    def __init__(self) -> None:
        self.positions: MutableMapping[str, int] = {}
        self.last = ""
        self.length = 0

    def link(self, overlap: int = 1) -> str:
        """The letters that the next word has to start with."""
        return self.last[-overlap:] if overlap else ""

    def check(self, word: str, overlap: int = 1, min_letters: int = MIN_LETTERS) -> Fault | None:
        if len(word) < min_letters:
            return Fault.TOO_SHORT
        if not word.startswith(self.link(overlap)):
            return Fault.WRONG_LETTER
        if word in self.positions:
            return Fault.REPEAT
        return None

    def add(self, word: str, position: int) -> None:
        self.positions[word] = position
        self.last = word
        self.length += 1

    def take_back(self, before: str) -> None:
        del self.positions[self.last]
        self.last = before
        self.length -= 1


@dataclass(frozen=True, slots=True)
class Verdict:
    """One judged word. Players and positions count from 1."""

    player: int
    position: int
    word: str
    fault: Fault | None = None
    first_said: int | None = None
    """For a repeat, the position at which the word was first said."""


class Referee:
    """Judges the words of one game as they come, each in constant time."""

    def __init__(self, players: int) -> None:
        if not isinstance(players, int) or isinstance(players, bool):
            raise TypeError(f"players must be a whole number, not {reprlib.repr(players)}")
        if players < 1:
            raise ValueError(f"a game needs at least 1 player, not {players}")
        self._players = players
        self._chain = Chain()
        self._over = False

    def say(self, word: str) -> Verdict:
        """Judge the next player's word. An illegal word ends the game."""
        position = self._chain.length + 1
        if self._over:
            raise ValueError(f"the game is over: word {position} was illegal")
        if not isinstance(word, str):
            raise TypeError(f"word {position} must be text, not {reprlib.repr(word)}")
        if len(word) > MAX_CHARACTERS:
            raise ValueError(f"word {position} is over the limit of {MAX_CHARACTERS:,} characters")
        letters = fold(word).strip()
        if not (letters.isascii() and letters.isalpha()):
            raise ValueError(f"word {position} must be letters a-z only, not {reprlib.repr(word)}")

        fault = self._chain.check(letters)
        if fault:
            self._over = True
        else:
            self._chain.add(letters, position)
        first_said = self._chain.positions[letters] if fault is Fault.REPEAT else None
        return Verdict((position - 1) % self._players + 1, position, letters, fault, first_said)


def first_mistake(words: Iterable[str], players: int) -> list[int]:
    """`[player, position]` of the first illegal word, or `[]`. Reads no further than that word."""
    if isinstance(words, str | bytes):
        raise TypeError("words must be a list of words, not one string")
    referee = Referee(players)
    for word in words:
        verdict = referee.say(word)
        if verdict.fault:
            return [verdict.player, verdict.position]
    return []
