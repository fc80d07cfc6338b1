"""What a language declares, and the pieces that most declarations are made of."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

Starts = tuple[str, ...]
ANY: Starts = ("",)

# Loose voicing marks join their kana, and loose jamo must not join into syllables.
_BEFORE_NFKC = {0x309B: 0x3099, 0x309C: 0x309A} | dict.fromkeys(range(0x3131, 0x3164), 0x110F)
_IGNORED = re.compile("[-‐‑–'’‘ʼ`′・\u115f\u1160\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_BETWEEN_WORDS = re.compile(r"[-‐‑–\s.,、'’]+")


def tidy(text: str) -> str:
    """One form for each width and composition, with nothing invisible."""
    # A lone surrogate cannot be looked up in a word list, so it is spelled out.
    text = text.encode(errors="backslashreplace").decode()
    visible = "".join(c for c in text if unicodedata.category(c) != "Cf").replace("´", "'")
    return unicodedata.normalize("NFKC", visible.translate(_BEFORE_NFKC))


def without_accents(
    keep: str = "", spelled_out: dict[str, str] | None = None
) -> Callable[[str], str]:
    """Folds case, and the accents of all letters but those to keep."""
    table = str.maketrans(spelled_out or {})

    def fold(text: str) -> str:
        letters = unicodedata.normalize("NFC", text.casefold()).translate(table)
        parts = "".join(c if c in keep else unicodedata.normalize("NFD", c) for c in letters)
        return "".join(c for c in parts if not unicodedata.combining(c))

    return fold


def last_letters(
    skipped: str = "", optional: str = "", alike: tuple[str, ...] = ()
) -> Callable[[str, int], Starts]:
    """A final letter that is `optional` may link or be skipped. Letters that are `alike` link."""

    def starts(word: str, overlap: int) -> Starts:
        stem = word.rstrip(skipped) if skipped else word
        found = [""]
        for letter in stem[-overlap:]:
            group = next((group for group in alike if letter in group), letter)
            found = [start + each for start in found for each in group]
        if stem and stem[-1] in optional:
            found += starts(stem.rstrip(optional), overlap)
        return ANY if "" in found else tuple(dict.fromkeys(found))

    return starts


_LAST_LETTER = last_letters()


class Link(NamedTuple):
    """Another way to link words, which a twist turns on."""

    starts: Callable[[str], Starts]
    """How the word after this key may start. The usual start comes first."""
    shown: Callable[[str], Starts]
    """The same as players are told it, such as a sound in place of all its characters."""
    is_harder: bool = False
    """Whether it allows fewer words than the usual link, to which it can then fall back."""


@dataclass(frozen=True)
class Language:
    """A language's rules, given as data, so that no other code has to ask which one it is."""

    code: str
    name: str
    """Its own name for itself."""
    fold: Callable[[str], str]
    """From tidy text to the key by which words are compared."""
    shape: str
    """The pattern of a key."""
    shape_in_words: str
    starts: Callable[[str, int], Starts] = _LAST_LETTER
    """How the word after this key may start, given how many letters link the two."""
    min_letters: int = 3
    losing_end: str = ""
    """The pattern of an ending that is a mistake."""
    parts: int = 1
    """How many parts a move has, with spaces between them."""
    readings: Callable[[str], list[str]] | None = None
    """The keys that a word in another script commonly stands for, the usual one first."""
    rare_readings: Callable[[str], list[str]] = lambda key: []
    """Those that it may stand for, but is never taken to."""
    links: Mapping[str, Link] = field(default_factory=dict, hash=False)
    """Its other ways to link, by the names of their twists."""
    other_keys: Callable[[str], Iterable[str]] | None = None
    """The other keys of the same word. Stored games hold keys, so two can never be merged."""
    spelling: Callable[[str], bool] = lambda key: True
    """Whether a key could be a word at all. This is checked even with the dictionary off."""
    sounds_out: Callable[[str, int], str] | None = None
    """For a hint where words are very short: how a word goes on after so many letters."""
    respelled: Callable[[str, str], str] = lambda opening, before: opening
    """A link, or the opening of a word, in the spelling of the tidy word that it follows."""
    capital: Callable[[str], str] = str.upper
    common_letters: str = ""
    """Those that a twist may ban or require. With none, the twists on letters are not offered."""
    openings: int = 26
    """About how many different starts are in everyday use."""
    sentence_from: int = 0
    """Where no spaces are written, an unknown text this long is taken for a sentence."""
    name_pattern: str = ""
    """A text that is typed so is no sentence, however long it is."""
    is_played_with_nouns: bool = False
    """Whether only nouns are played by custom, so that another kind of word is likely chat."""
    noises: str = ""
    """The pattern of laughter and the like, which is never a move."""
    remark_pattern: str = ""
    """Found in a word that is put like a remark, such as one with a polite ending."""
    laughter: str = ""
    """The pattern of laughter that is written straight after a word, or before it."""
    needs_cjk_font: bool = False

    def key(self, text: str) -> str:
        return self.fold(" ".join(_IGNORED.sub("", tidy(text)).split()))

    def as_typed(self, openings: Iterable[str], before: str) -> Starts:
        """Links as someone who typed the word before would write them: `ty` after `công ty`."""
        written = _BETWEEN_WORDS.sub(" ", tidy(before)).strip()
        respelled = (self.respelled(each, written) if written else each for each in openings)
        return tuple(dict.fromkeys(respelled))

    def is_word(self, key: str) -> bool:
        return bool(re.fullmatch(self.shape, key))

    def name_key(self, text: str) -> str:
        """The key of a name that may have several words, as `St. Louis` has the key `stlouis`."""
        return self.key(_BETWEEN_WORDS.sub(" " * (self.parts > 1), tidy(text)))

    def is_name(self, key: str) -> bool:
        """A name may have more parts than other moves."""
        parts = key.split()
        runs = range(len(parts) - self.parts + 1)
        return bool(runs) and all(self.is_word(" ".join(parts[n : n + self.parts])) for n in runs)

    def opening(self, key: str) -> str:
        """The start that a word answers."""
        return f"{key.split()[0]} " if self.parts > 1 else key[0]

    def loses(self, key: str) -> bool:
        return bool(self.losing_end and re.search(f"{self.losing_end}$", key))
