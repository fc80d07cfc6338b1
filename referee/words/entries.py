"""Reads the entries of a server's theme, when they are listed and when they are played."""

import re
import unicodedata
from enum import Enum, auto
from itertools import groupby

from referee.languages import LANGUAGES, Language
from referee.languages.language import tidy
from referee.words.dictionary import Vocabulary
from referee.words.own_themes import ThemeWords, phrases
from referee.words.phrases import refused_in
from referee.words.reading import MAX_CHARACTERS, MAX_LETTERS, Kind, Reading, Tone, read
from referee.words.slurs import is_slur

MOST_WORDS_IN_A_NAME = 8
# None of these can begin a mention, a formula or Discord's markdown, so a spelling needs no escape.
_MARKS = " .,'’‘ʼ-‐‑–:!?¡¿&/+()・·、♀♂"
_BAD_START = re.compile(r"[-‐‑–+/.,:&]")
_LIKE_A_LINK = re.compile(r"[.:]\S*/|:\S+:")
_WITH_ITS_READING = re.compile(r"(.+?) ?\(([ぁ-ゖァ-ヶー・ ]+)\)")
_INNER_MARKS = re.compile(r"(?<=\w)(?:[.:!?&/+·] ?| [&/+] )(?=\w)")
_PLAIN_MARKS = " \n.,'’\"“”-・、。「」"


class Unplayable(Enum):
    """Why an entry is left out."""

    BLOCKED = auto()
    TOO_LONG = auto()
    DIGITS = auto()
    MARKS = auto()
    NEEDS_READING = auto()
    OTHER_SHAPE = auto()
    NOT_ONE_WORD = auto()
    TOO_SHORT = auto()
    LOSING_END = auto()


def entry_of(text: str, vocabulary: Vocabulary) -> tuple[str, str] | Unplayable:
    """The key of a listed text and what is stored under it, or why it could never be played."""
    language = LANGUAGES[vocabulary.language]
    spelling, spoken = " ".join(tidy(text[:MAX_CHARACTERS]).replace("\ufe0f", "").split()), ""
    if language.readings and (pair := _WITH_ITS_READING.fullmatch(spelling)):
        spelling, spoken = pair.groups()
    words = [language.key(word) for word in _words_in(spelling)]
    if max(len(spelling), len(spoken)) > MAX_LETTERS or len(words) > MOST_WORDS_IN_A_NAME:
        return Unplayable.TOO_LONG
    key = _key(spoken or spelling, language)
    if language.readings and not language.is_word(key):
        key = next(iter(language.readings(key)), key)
    if any(map(vocabulary.refuses, (key, *phrases(words, language.parts)))):
        return Unplayable.BLOCKED
    if flaw := _flaw_in_spelling(spelling) or _flaw_in_key(key, language):
        return flaw
    return key, "\t".join([spelling, *(words if words != [key] else ())])


def _flaw_in_spelling(spelling: str) -> Unplayable | None:
    if any(map(str.isdigit, spelling)):
        return Unplayable.DIGITS
    has_others = not all(_is_letter(c) or c in _MARKS for c in spelling)
    if has_others or _BAD_START.match(spelling) or _LIKE_A_LINK.search(spelling):
        return Unplayable.MARKS
    return None


def _flaw_in_key(key: str, language: Language) -> Unplayable | None:
    if not language.is_name(key):
        return Unplayable.NEEDS_READING if language.readings else Unplayable.OTHER_SHAPE
    if len(key) < language.min_letters:
        return Unplayable.TOO_SHORT
    return Unplayable.LOSING_END if language.loses(key) else None


def may_be_repeated(text: str, vocabulary: Vocabulary) -> bool:
    """Whether a short text has no blocked word in it, and no slur of its own script."""
    language, words = LANGUAGES[vocabulary.language], _words_in(tidy(text))
    if refused_in(text, vocabulary):
        return False
    foreign = (word for word in words if not language.is_word(language.key(word)))
    return not any(is_slur(it.key(word), it.code) for word in foreign for it in LANGUAGES.values())


def with_marks_as_spaces(name: str) -> str:
    """`Tom & Jerry` and `AC/DC` are two words each. A link stays as it is, and so is no name."""
    if _LIKE_A_LINK.search(name):
        return name
    # A full stop may end a sentence, which a reader of names has to see.
    return _INNER_MARKS.sub(lambda mark: mark[0] if "." in mark[0] else " ", name)


def read_entry(text: str, theme: ThemeWords, *, as_word: bool) -> Reading | None:
    """Read a message that is one of a theme's entries, whatever its case, spaces and marks."""
    if len(text) > MAX_CHARACTERS or not theme.entries:
        return None
    language, text = theme.language, tidy(text).strip()
    key = theme.readings.get(text.rstrip(_PLAIN_MARKS + "!?")) or _key(text, language)
    is_whole = key in theme and not any(map(str.isdigit, text))
    if not is_whole:  # It may have come with laughter, or with a face that has letters in it.
        joined = _INNER_MARKS.sub(" ", text)
        reading = read(joined, language, as_word=True, is_name=theme.__contains__)
        if reading.kind is not Kind.WORD or (key := reading.word) not in theme:
            return None
    spelling, words = theme.spelling(key), _words_in(text)
    added = {c for c in text if not _is_letter(c)} - {*spelling, *_PLAIN_MARKS}
    is_split = is_whole and len(text.split()) > len(_words_in(spelling))
    if not as_word and is_split and min(map(len, words)) < language.min_letters:
        return Reading(Kind.CHAT)  # `a bra` is hardly Abra.
    if not as_word and "?" in added:
        return Reading(Kind.QUESTION, key)
    tone = Tone.DRESSED if added or is_split or not is_whole else Tone.BARE
    return Reading(Kind.WORD, key, "*" in added, spelling * (spelling != key), tone)


def _key(text: str, language: Language) -> str:
    return language.name_key(" ".join(_words_in(text)))


def _words_in(text: str) -> list[str]:
    return ["".join(letters) for is_word, letters in groupby(text, _is_letter) if is_word]


def _is_letter(character: str) -> bool:
    is_alphabetic = unicodedata.category(character)[0] in "LM" and character not in "ʼ\ufe0f"
    return is_alphabetic or character == "〇"
