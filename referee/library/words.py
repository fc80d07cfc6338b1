"""Looks a word up in a language's dictionary."""

import reprlib

from referee.languages import language_of
from referee.word_lists import word_list
from referee.words.dictionary import Vocabulary
from referee.words.reading import MAX_CHARACTERS, key_as_played


def is_word(word: str, language: str = "en") -> bool:
    """Whether the dictionary has a word, whatever its case. A slur is never in it.

    A real word need not be a legal move: `ox` is too short.
    """
    rules = language_of(language)
    if not isinstance(word, str):
        raise TypeError(f"word must be text, not {reprlib.repr(word)}")
    if len(word) > MAX_CHARACTERS:
        return False
    key, vocabulary = key_as_played(word, rules), Vocabulary(language=rules.code)
    readings = rules.readings(key) if rules.readings else []
    never_legal = word_list(f"{rules.code}-losing")
    return any(
        (vocabulary.knows(each) or each in never_legal) and not vocabulary.refuses(each)
        for each in filter(rules.is_word, (key, *readings))
    )
