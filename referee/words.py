"""Reads a chat message as a word, a near miss that deserves a hint, or chat."""

import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple

from referee.languages import ENGLISH, Language
from referee.languages.english import fold
from referee.languages.language import tidy
from referee.remarks import is_remark

MAX_LETTERS = 64
# Normalising can multiply a text by 18, and takes quadratic time on a run of combining marks.
MAX_CHARACTERS = 1000


class Kind(Enum):
    """What a message looks like. All but a word and chat are near misses."""

    WORD = auto()
    CHAT = auto()
    QUESTION = auto()
    TWO_WORDS = auto()
    WITH_A_NOTE = auto()
    OTHER_ALPHABET = auto()
    NEEDS_READING = auto()
    TOO_LONG = auto()


class Reading(NamedTuple):
    """What `read` makes of a message."""

    kind: Kind
    word: str = ""
    """Its key; of several words, the first."""
    starred: bool = False
    """A lone star is how people mark a correction."""
    typed: str = ""
    """How it was written, if that is not its key. English is always shown by its key."""


_CHAT = Reading(Kind.CHAT)

_APOSTROPHES_AND_HYPHENS = str.maketrans("’‘ʼ´′‐‑–", "'''''---")
_CUSTOM_EMOJI = re.compile(r"<a?:\w+:\d+>|\^")
_EMOTICON = re.compile(
    r"[:;=]['-]?(?:[()]+|[][dpo3/|*sxc])(?!\S)"
    r"|(?<!\S)(?:x[dp]+|</?3+|-_-|[dcs]['-]?[:;=]|([toxuqvne;])[-_.]+\1|o[-_.]o|uwu|owo)(?![^\s!.])",
    re.IGNORECASE,
)
_PONDERING = re.compile(r"\W*(\w{1,2})\s*\.{2,}\W*")
_NOTE = re.compile(r"(\w+(?: \w+)?)(?:\s*[(\[]|[,:=]\s|\s+[-=]+\s).*\w", re.DOTALL)
_LINE_MARKS = re.compile(r"\A(?:(?:>>>|>|#{1,3}|-#|-)\s+)+")
_PAIRED_MARKS = re.compile(r"(\*{1,3}|__|~~|\|\|)([^*]+?)\1")
_WRAPPERS = "*_`'\"“”„«»‹›「」 \t\r\n"
_TRAILERS = _WRAPPERS + ".,!?;:~|-—。、"
PUNCTUATION = _WRAPPERS + "¡¿『』《》〈〉‚‘〜"
_JOINERS = re.compile(r"(?<=\w)['`-](?=\w)")
_NOISE = re.compile(
    r"l(?:o+l+)+[zs]?|lmf?ao+|rofl"
    r"|(?:mw|mu|bw)?(?=[ah]{4})a*h+a+h[ah]*|(?=[eh]{4})e*h+e+h[eh]*"
    r"|h+a{2,}|hah+|heh+|(?:hi){3,}|(?:ho){2,}|(?:ja){2,}|h+m+|m{2,}|u+h*m+|u+h+|erm+|x[dp]+|uwu|owo"
    r"|omf?g+|wtf|brb|afk|gtg|ggs?|ggwp|wp|gl|glhf|idk|ikr|btw|smh|imo|tbh|ngl|nvm|ty|thx|np"
    r"|pls|plz|oof|bruh+"
)


def read(text: str, language: Language = ENGLISH) -> Reading:
    if language is ENGLISH and text.isascii() and text.isalpha():
        return _read_letters(text.lower())
    if len(text) > MAX_CHARACTERS:
        return _CHAT
    text = _undecorated(text, language)
    wrappers = _WRAPPERS if language is ENGLISH else PUNCTUATION
    body = text.rstrip(_TRAILERS + wrappers)
    spelled = body.lstrip(wrappers)
    joined = _JOINERS.sub("", spelled)
    words, asked = joined.split(), "?" in text[len(body) :] or "¿" in text
    if len(words) <= language.parts and _is_letters("".join(words)):
        reading = _read_letters(joined) if language is ENGLISH else _read_in(language, spelled)
        if reading.kind is Kind.CHAT or _is_pondering(text):
            return _CHAT
        if asked:
            return Reading(Kind.QUESTION, reading.word)
        return reading._replace(starred="*" in text)
    first = language.key(" ".join(words[: language.parts]).rstrip(","))
    is_one_too_many = len(words) == language.parts + 1 and not asked
    if is_one_too_many and _is_letters("".join(words).replace(",", "", 1)):
        return Reading(Kind.TWO_WORDS, first)
    if (
        not asked
        and (noted := _NOTE.match(joined))
        and language.is_word(key := language.key(noted[1]))
    ):
        return Reading(Kind.WITH_A_NOTE, key)
    return _CHAT


def _undecorated(text: str, language: Language) -> str:
    # Emoji go before folding, which would spell some of them out: ™ as "tm".
    text = _without_emoji(text.translate(_APOSTROPHES_AND_HYPHENS))
    text = fold(text) if language is ENGLISH else tidy(text).replace("\ufe0f", "")
    text = _LINE_MARKS.sub("", text.strip())
    for _ in range(3):  # marks nest, as in ||**word**||
        text = _PAIRED_MARKS.sub(r"\2", text)
    return _EMOTICON.sub(" ", text)


def _without_emoji(text: str) -> str:
    """This also drops other symbols, such as ★, and half an emoji that was cut in two."""
    text = _CUSTOM_EMOJI.sub(" ", text)
    if text.isascii():
        return text
    import regex  # It takes 1.4 MB, which a bot that reads only plain text is spared.

    # ‼ and ⁉ stay, as they are punctuation, and so do the marks of a word or of a code span.
    symbol = r"(?![‼⁉`゛゜])[\p{Extended_Pictographic}\p{So}\p{Sk}\p{Cs}]"
    return regex.sub(rf"[\d#*]\ufe0f?\u20e3|{symbol}", " ", text)


def _is_letters(text: str) -> bool:
    return bool(text) and all(unicodedata.category(c)[0] in "LM" or c in "・〇" for c in text)


def _is_pondering(text: str) -> bool:
    """As in `T...`. Two kana or syllables are a whole word."""
    found = _PONDERING.fullmatch(text)
    return bool(found and (len(found[1]) == 1 or unicodedata.category(found[1][0]) != "Lo"))


def _read_letters(letters: str) -> Reading:
    if not letters.isascii():
        return Reading(Kind.OTHER_ALPHABET)
    if len(letters) > MAX_LETTERS:
        return Reading(Kind.TOO_LONG)
    return _CHAT if _NOISE.fullmatch(letters) else Reading(Kind.WORD, letters)


def _read_in(language: Language, spelled: str) -> Reading:
    key, typed = language.key(spelled), " ".join(spelled.replace("`", "'").split())
    unspaced = key.replace(" ", "")
    if not key or _NOISE.fullmatch(unspaced) or re.fullmatch(language.noises, unspaced):
        return _CHAT
    if len(typed) > MAX_LETTERS:
        return Reading(Kind.TOO_LONG)
    if language.is_word(key):
        return Reading(Kind.WORD, key, typed=typed * (typed != key))
    if language.readings and "\u3005" <= max(key) <= "\u9fff":
        return Reading(Kind.NEEDS_READING, key, typed=typed)
    return _CHAT if is_remark(key, language) else Reading(Kind.OTHER_ALPHABET, key)


def key_of(word: str, language: Language) -> str:
    """For a word that is given as one, and is no message."""
    return language.key(word if language is ENGLISH else tidy(word).strip(_TRAILERS + PUNCTUATION))
