"""Reads a chat message as a word, a near miss that deserves a hint, or chat."""

import re
import unicodedata
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from referee.languages import ENGLISH, Language
from referee.languages.english import fold
from referee.languages.language import tidy
from referee.words.remarks import is_remark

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


class Tone(Enum):
    """How a word was put."""

    BARE = auto()
    DRESSED = auto()  # It came with an emoji, an exclamation mark, a star or the like.
    PLAYFUL = auto()  # It came with laughter or a flourish.
    MEANT = auto()  # It came by /play, or at a table that allows no chat.


class Reading(NamedTuple):
    """What `read` makes of a message."""

    kind: Kind
    word: str = ""
    """Its key; of several words, the first."""
    starred: bool = False
    """A lone star is how people mark a correction."""
    typed: str = ""
    """How it was written, if that is not its key. English is always shown by its key."""
    tone: Tone = Tone.BARE
    last: str = ""
    """Of a few words, the key of the last."""


MOST_PARTS_OF_A_NAME = 4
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
_PLAIN_MARKS = _WRAPPERS.replace("*", "") + ".,。、|#>-『』《》"
_WITH_ITS_READING = re.compile(r"(\w+)\s*\((\w+)\)")
_LAUGHTER = re.compile(
    r"l(?:o+l+)+[zs]?|lmf?ao+|rofl"
    r"|(?:mw|mu|bw)?(?=[ah]{4})a*h+a+h[ah]*|(?=[eh]{4})e*h+e+h[eh]*"
    r"|h+a{2,}|hah+|heh+|(?:hi){3,}|(?:ho){2,}|(?:ja){2,}"
)
_NOISE = re.compile(
    rf"{_LAUGHTER.pattern}|h+m+|mm+|u+h*m+|u+h+|erm+|x[dp]+|uwu|owo"
    r"|omf?g+|wtf|brb|afk|gtg|ggs?|ggwp|wp|gl|glhf|idk|ikr|btw|smh|imo|tbh|ngl|nvm|ty|thx|np"
    r"|pls|plz|oof|bruh+"
)


def read(
    text: str,
    language: Language = ENGLISH,
    *,
    as_word: bool = False,
    is_name: Callable[[str], bool] | None = None,
) -> Reading:
    """With `as_word`, the text was given as a move, so even `lol` is a word.

    `is_name` says of a key whether several words are one name, as `polar bear` is under a theme.
    """
    if language is ENGLISH and text.isascii() and text.isalpha():
        return _read_letters(text.lower(), as_word)
    if len(text) > MAX_CHARACTERS:
        return _CHAT
    as_sent = text.translate(_APOSTROPHES_AND_HYPHENS)
    # Emoji go before folding, which would spell some of them out: ™ as "tm".
    plain = _without_emoji(as_sent).strip()
    serious = _without_laughter(plain, language)
    text = _without_marks(_folded(serious, language))
    wrappers = _WRAPPERS if language is ENGLISH else PUNCTUATION
    body = text.rstrip(_TRAILERS + wrappers)
    spelled = body.lstrip(wrappers)
    asked = "?" in text[len(body) :] or "¿" in text
    reading = _read_move(spelled, language, as_word, is_name)
    if not reading:
        return _CHAT if asked else _read_phrase(_JOINERS.sub("", spelled), language)
    if reading.kind is Kind.CHAT or (_is_pondering(text) and not as_word):
        return _CHAT
    if asked and not as_word:
        return Reading(Kind.QUESTION, reading.word)
    is_unadorned = _folded(as_sent, language).strip(_PLAIN_MARKS) == spelled
    return reading._replace(starred="*" in text, tone=_tone(text, is_unadorned, serious != plain))


def as_typed(text: str, language: Language) -> str:
    """What `read` takes for the move, but with its capitals and accents even in English."""
    plain = _without_emoji(text[:MAX_CHARACTERS].translate(_APOSTROPHES_AND_HYPHENS)).strip()
    text = _without_marks(_tidied(_without_laughter(plain, language)))
    spelled = text.rstrip(_TRAILERS + PUNCTUATION).lstrip(PUNCTUATION)
    return " ".join(spelled.replace("`", "'").split())


def _read_move(
    spelled: str, language: Language, as_word: bool, is_name: Callable[[str], bool] | None
) -> Reading | None:
    """Read a text that has the shape of one move: a word, or else a name."""
    joined = _JOINERS.sub("", spelled)
    words = joined.split()
    if len(words) > language.parts or not _is_letters("".join(words)):
        return _read_name(spelled, language, is_name) if is_name else None
    if language is ENGLISH:
        return _read_letters(joined, as_word)
    return _read_in(language, spelled, as_word)


def _tone(text: str, is_unadorned: bool, has_laughter: bool) -> Tone:
    if is_unadorned and ".." not in text:
        return Tone.BARE
    return Tone.PLAYFUL if has_laughter or "~" in text or "〜" in text else Tone.DRESSED


def _read_name(spelled: str, language: Language, is_name: Callable[[str], bool]) -> Reading | None:
    key, typed = language.name_key(spelled), " ".join(spelled.replace("`", "'").split())
    is_one = len(typed) <= MAX_LETTERS and language.is_name(key) and is_name(key)
    return Reading(Kind.WORD, key, typed=typed * (typed != key)) if is_one else None


def _read_phrase(text: str, language: Language) -> Reading:
    """Read a message that is more than one move, or is not all letters."""
    if language.readings and (pair := _WITH_ITS_READING.fullmatch(text)):
        written, spoken = sorted(pair.groups(), key=lambda t: language.is_word(language.key(t)))
        key, other = language.key(spoken), language.key(written)
        is_pair = language.is_word(key) and _has_kanji(other) and not is_remark(key, language)
        if is_pair and key in (language.readings(other) + language.rare_readings(other) or [key]):
            return Reading(Kind.WORD, key, typed=pair[1], tone=Tone.DRESSED)
    words, parts = re.split(r"(?:\.\s|[\s,、])+", text), language.parts
    first, last = (language.key(" ".join(end)) for end in (words[:parts], words[-parts:]))
    is_short = len(words) <= MOST_PARTS_OF_A_NAME and _is_letters("".join(words))
    if is_short and len(words) == parts + 1:
        return Reading(Kind.TWO_WORDS, first, last=last)
    if (noted := _NOTE.match(text)) and _is_letters(noted[1].replace(" ", "")):
        return Reading(Kind.WITH_A_NOTE, language.key(noted[1]))
    return Reading(Kind.CHAT, first, last=last) if is_short else _CHAT


def _without_laughter(text: str, language: Language) -> str:
    rest = re.sub(language.laughter, " ", text) if language.laughter else text
    *words, last = rest.split() or [""]
    key = language.key(last.strip(_TRAILERS))
    if len(words) >= language.parts and (_LAUGHTER.fullmatch(key) or _is_noise(key, language)):
        return _without_laughter(" ".join(words), language)
    return rest


def _folded(text: str, language: Language) -> str:
    return fold(text) if language is ENGLISH else _tidied(text)


def _tidied(text: str) -> str:
    return tidy(text).replace("\ufe0f", "")


def _without_marks(text: str) -> str:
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


def _is_noise(key: str, language: Language) -> bool:
    return bool(key and re.fullmatch(language.noises, key))


def _has_kanji(key: str) -> bool:
    return any(c == "々" or "\u3400" <= c <= "\u9fff" for c in key)


def _read_letters(letters: str, as_word: bool) -> Reading:
    if not letters.isascii():
        return Reading(Kind.OTHER_ALPHABET)
    if len(letters) > MAX_LETTERS:
        return Reading(Kind.TOO_LONG)
    return _CHAT if _NOISE.fullmatch(letters) and not as_word else Reading(Kind.WORD, letters)


def _read_in(language: Language, spelled: str, as_word: bool) -> Reading:
    key, typed = language.key(spelled), " ".join(spelled.replace("`", "'").split())
    unspaced = key.replace(" ", "")
    if not key or (not as_word and (_NOISE.fullmatch(unspaced) or _is_noise(unspaced, language))):
        return _CHAT
    if len(typed) > MAX_LETTERS:
        return Reading(Kind.TOO_LONG)
    if language.is_word(key):
        return Reading(Kind.WORD, key, typed=typed * (typed != key))
    if language.readings and _has_kanji(key):
        return Reading(Kind.NEEDS_READING, key, typed=typed)
    return _CHAT if is_remark(key, language) else Reading(Kind.OTHER_ALPHABET, key)


def key_of(word: str, language: Language) -> str:
    """For a word that is given as one, and is no message."""
    return language.key(word if language is ENGLISH else without_punctuation(word))


def key_as_played(word: str, language: Language) -> str:
    """As `key_of`, but an English word may have marks too, as `t-shirt` and `Apple!` have."""
    if language is ENGLISH:
        word = _JOINERS.sub("", without_punctuation(word).translate(_APOSTROPHES_AND_HYPHENS))
    return key_of(word, language)


def without_punctuation(word: str) -> str:
    return tidy(word).strip(_TRAILERS + PUNCTUATION)
