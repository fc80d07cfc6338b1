"""Reads a chat message as a word, a near miss that deserves a hint, or chat."""

import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple

MAX_LETTERS = 64
# Normalising can multiply a text by 18, and takes quadratic time on a run of combining marks.
MAX_CHARACTERS = 1000


class Kind(Enum):
    WORD = auto()
    CHAT = auto()
    QUESTION = auto()
    TWO_WORDS = auto()
    WITH_A_NOTE = auto()
    OTHER_ALPHABET = auto()
    TOO_LONG = auto()


class Reading(NamedTuple):
    kind: Kind
    word: str = ""
    """The word in a-z; of several, the first."""
    starred: bool = False
    """A lone star is how people mark a correction."""


_CHAT = Reading(Kind.CHAT)

# Unicode splits none of these letters into a base and an accent; the fillers are invisible.
_SPELLED_OUT = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ł": "l", "þ": "th"}
    | dict.fromkeys("\u115f\u1160", "")
)
_APOSTROPHES_AND_HYPHENS = str.maketrans("’‘ʼ´′‐‑–", "'''''---")
# Emoji newer than Python's Unicode tables count as unassigned (Cn).
_EMOJI_CATEGORIES = {"So", "Sk", "Cn"}
_EMOJI_OF_TEXT = re.compile(r"<a?:\w+:\d+>|[\d#*]\ufe0f?\u20e3|[ℹ↔⤴⤵◻-◾〰]\ufe0f?")
_EMOTICON = re.compile(
    r"[:;=]['-]?(?:[()]+|[][dpo3/|*sxc])(?!\S)"
    r"|(?<!\S)(?:x[dp]+|</?3+|-_-|[dcs]['-]?[:;=]|([toxuqvne;])[-_.]+\1|o[-_.]o|uwu|owo)(?![^\s!.])"
)
_PONDERING = re.compile(r"\W*\w{1,2}\s*\.{2,}\W*")
_NOTE = re.compile(r"(\w+)(?:\s*[(\[,:=]|\s+-+\s).*\w", re.DOTALL)
_LINE_MARKS = re.compile(r"\A(?:(?:>>>|>|#{1,3}|-#|-)\s+)+")
_PAIRED_MARKS = re.compile(r"(\*{1,3}|__|~~|\|\|)([^*]+?)\1")
_WRAPPERS = "*_`'\"“”„«»‹›「」 \t\r\n"
_TRAILERS = _WRAPPERS + ".,!?;:~|-—。、"
_JOINERS = re.compile(r"(?<=\w)['`-](?=\w)")
_NOISE = re.compile(
    r"l(?:o+l+)+[zs]?|lmf?ao+|rofl|lul|kek"
    r"|(?:mw|mu|bw)?(?=[ah]{4})a*h+a+h[ah]*|(?=[eh]{4})e*h+e+h[eh]*"
    r"|h+a{2,}|hah+|heh+|(?:hi){3,}|(?:ho){2,}|(?:ja){2,}|h+m+|m{2,}|u+h*m+|u+h+|erm+|x[dp]+|uwu|owo"
    r"|omf?g+|wtf|brb|afk|gtg|ggs?|ggwp|wp|gl|glhf|idk|ikr|btw|smh|imo|tbh|ngl|nvm|ty|thx|np"
    r"|pls|plz|oof|bruh+"
)


def fold(text: str) -> str:
    """Drop case, accents, width and invisible characters."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text).casefold().translate(_SPELLED_OUT)
    return "".join(c for c in parts if unicodedata.category(c) not in {"Mn", "Mc", "Me", "Cf"})


def read(text: str) -> Reading:
    if text.isascii() and text.isalpha():
        return _read_letters(text.lower())
    if len(text) > MAX_CHARACTERS:
        return _CHAT
    text = _undecorated(text)
    body = text.rstrip(_TRAILERS)
    joined = _JOINERS.sub("", body.lstrip(_WRAPPERS))
    words, asked = joined.split(), "?" in text[len(body) :]
    if len(words) == 1 and words[0].isalpha():
        reading = _CHAT if _PONDERING.fullmatch(text) else _read_letters(words[0])
        if asked and reading.kind is not Kind.CHAT:
            return Reading(Kind.QUESTION, reading.word)
        return reading._replace(starred="*" in text)
    if len(words) == 2 and not asked and (words[0].rstrip(",") + words[1]).isalpha():
        return Reading(Kind.TWO_WORDS, words[0].rstrip(","))
    if not asked and (noted := _NOTE.match(joined)) and " " in joined and noted[1].isalpha():
        return Reading(Kind.WITH_A_NOTE, noted[1])
    return _CHAT


def _undecorated(text: str) -> str:
    # Emoji go before folding, which would spell some of them out: ™ as "tm".
    text = _EMOJI_OF_TEXT.sub(" ", text.translate(_APOSTROPHES_AND_HYPHENS))
    text = "".join(
        " " if c != "`" and unicodedata.category(c) in _EMOJI_CATEGORIES else c for c in text
    )
    text = _LINE_MARKS.sub("", fold(text).strip())
    for _ in range(3):  # marks nest, as in ||**word**||
        text = _PAIRED_MARKS.sub(r"\2", text)
    return _EMOTICON.sub(" ", text)


def _read_letters(letters: str) -> Reading:
    if not letters.isascii():
        return Reading(Kind.OTHER_ALPHABET)
    if len(letters) > MAX_LETTERS:
        return Reading(Kind.TOO_LONG)
    return _CHAT if _NOISE.fullmatch(letters) else Reading(Kind.WORD, letters)
