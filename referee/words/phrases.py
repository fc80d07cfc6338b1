"""Texts of a few words: whether one is a name or a sentence, and which words it holds."""

import re
from collections.abc import Iterator
from itertools import combinations

from referee.languages import LANGUAGES, Language
from referee.languages.language import tidy
from referee.words.dictionary import Vocabulary
from referee.words.reading import MOST_PARTS_OF_A_NAME, Kind, read
from referee.words.remarks import is_noun, is_remark, words_in

# A comma ends a clause, and so does a full stop, unless it shortens a word as in `Mr. Mime`.
_BREAK = re.compile(r"[,、]|\.\.|\w{4}\.|\s\W")
# Alone these are remarks, but among other words they are more often part of a name.
_ALSO_IN_NAMES = ("roger", "man", "sir", "night", "evil", "wild", "sweet", "hell", "peace", "ho")

_DRAWN_OUT = re.compile(r"([a-zа-я])\1\1")
# These languages often leave out the pronoun, so it is the verb's ending that shows a sentence.
_VERB_ENDINGS = {
    "ko": "[다네냐까죠요음워자데겠잖어야]$",
    "ru": "(ть|ться|тся|[еи]шь|[аеяу]ю|юсь|[аяу]е[тм]|[аеи]те|[аи]л[аои]сь)$",
    "tr": "(yor.*|[dt][ıiuü][mk]|m[ae]d[ıi]|m[ıiuü]ş|[ae][ly][ıi]m|[ae]c[ae][kğ].*|s[ıiuü]n)$",
    "uk": "([аиіу]ти|тися|ться|[еиє]ш|[аіяу]ю|юсь|юся|[аяу]є|[еиє]мо|[аи]л[аои]с[ья])$",
}


def parts_of(typed: str) -> list[str]:
    return re.findall(r"[^\s.,、]+", typed)


def has_a_names_capital(typed: str) -> bool:
    """A phone gives any message its first capital, so only a later one tells anything."""
    return any(_is_capitalised(part) for part in parts_of(typed)[1:][-1:])


def is_name(typed: str, language: Language) -> bool:
    """A few words are a name unless one of them is a word of talk, such as `me` or `think`.

    After the first word, a capital makes any word part of the name, as in `Doctor Who`.
    """
    first, *others = parts_of(typed)
    if len(others) >= MOST_PARTS_OF_A_NAME or _BREAK.search(typed):
        return False
    plain = [first, *(part for part in others if not _is_capitalised(part))]
    is_talk = any(_is_talk(part, language) for part in plain)
    return not (is_talk or is_remark(language.name_key(typed), language))


def _is_capitalised(part: str) -> bool:
    """An initial is, but not `I`, `I'm` or a word that is shouted."""
    is_shouted = len(part) > 1 and part.isupper()
    return part[0].isupper() and not is_shouted and part.partition("'")[0] != "I"


def _is_talk(part: str, language: Language) -> bool:
    key = language.key(part.replace("'", ""))
    if key in words_in("talk", language.code) or _DRAWN_OUT.search(part):
        return True
    if (ending := _VERB_ENDINGS.get(language.code)) and re.search(ending, key):
        return not is_noun(key, language)
    is_noise = read(part, language).kind is Kind.CHAT
    return (is_noise or is_remark(key, language)) and key not in _ALSO_IN_NAMES


def keys_in(text: str, language: Language) -> Iterator[str]:
    """The key of each word in a text, and of each run of words, as marks may split a word."""
    parts = re.findall(r"[^\W\d_]+", tidy(text))
    for start, end in combinations(range(len(parts) + 1), 2):
        yield language.name_key(" ".join(parts[start:end]))


def refused_in(text: str, vocabulary: Vocabulary) -> str:
    """The key of the first slur or blocked word in a short text, if it holds one."""
    return next(filter(vocabulary.refuses, keys_in(text, LANGUAGES[vocabulary.language])), "")
