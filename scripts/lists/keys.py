"""How a listed word becomes a key. The whole build and a quick correction share these rules."""

from collections import Counter

from referee.languages import Language
from referee.words.reading import Kind, read
from referee.words.slurs import is_slur

# A start with fewer words than this is filled from the spare words, and is unfair to leave.
FEWEST_REPLIES = 3


def word_key(language: Language, word: str) -> str:
    """Unlike the language's own key, this drops English hyphens too."""
    return language.key(word.replace("-", "").replace("'", "").replace("’", ""))


def name_key(language: Language, name: str) -> str:
    """The key of a name that may have several words, or nothing if it could not be a move."""
    key = language.name_key(name.replace("_", " "))
    if language.readings and not language.is_word(key):
        key = next(iter(language.readings(key)), "")
    is_move = language.is_name(key) and len(key) >= language.min_letters
    return key if is_move and not is_slur(key, language.code) else ""


def fits_dictionary(language: Language, key: str) -> bool:
    return len(key) >= language.min_letters and language.is_word(key) and language.spelling(key)


def can_be_said(language: Language, key: str) -> bool:
    """A computer says no word that loses, or that the bot would take for chat."""
    return not language.loses(key) and read(key, language).kind is Kind.WORD


def is_fair(language: Language, key: str, supply: Counter[str]) -> bool:
    """Whether a word leaves enough replies, given how many words have each start."""
    starts = language.starts(key, 1)
    return "" in starts or sum(supply[start] for start in starts) >= FEWEST_REPLIES
