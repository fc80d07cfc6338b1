"""The languages that can be played. To add one, see docs/developing.md."""

import reprlib

from referee.languages.alphabets import ALPHABETS
from referee.languages.chinese import CHINESE
from referee.languages.english import ENGLISH
from referee.languages.japanese import JAPANESE
from referee.languages.korean import KOREAN
from referee.languages.language import Language
from referee.languages.vietnamese import VIETNAMESE

__all__ = ["ENGLISH", "LANGUAGES", "Language", "language_of"]

LANGUAGES = {
    each.code: each for each in (ENGLISH, VIETNAMESE, JAPANESE, KOREAN, CHINESE, *ALPHABETS)
}


def language_of(code: str) -> Language:
    if not isinstance(code, str):
        raise TypeError(f"language must be a code such as 'en', not {reprlib.repr(code)}")
    if not (language := LANGUAGES.get(code.strip().lower())):
        raise ValueError(f"unknown language {reprlib.repr(code)}; known: {', '.join(LANGUAGES)}")
    return language
