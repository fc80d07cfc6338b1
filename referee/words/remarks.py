"""Tells a word that is usually talk from one that names a thing, and finds close spellings."""

import re
from difflib import SequenceMatcher
from functools import cache

from referee.languages import LANGUAGES, Language
from referee.word_lists import DATA, word_list
from referee.words.dictionary import Vocabulary

# The last letter is doubled, or a sound is held, as in ごめーん.
_DRAWN_OUT = re.compile(r"(?<=(.))\1$|ー|っ+$")
_SAID_AGAIN = re.compile(r"^(..+?) ?\1+$")
CLOSE = 0.66


@cache
def words_in(folder: str, code: str) -> frozenset[str]:
    """The keys of a language's short list of `remarks`, or of the words of `talk`."""
    text = (DATA / folder / f"{code}.txt").read_text("utf-8")
    return frozenset(filter(None, map(LANGUAGES[code].key, re.split("[,\n]", text))))


def _is_listed(word: str, language: Language, *lists: str) -> bool:
    return any(word in word_list(f"{language.code}-{name}") for name in lists)


def is_noun(word: str, language: Language) -> bool:
    """Whether a word is chiefly a noun that names something, as `zebra` is."""
    return _is_listed(word, language, "nouns")


def is_real_word(word: str, language: Language, vocabulary: Vocabulary) -> bool:
    """Whether a word is one that people play, even if it is too short or has a losing end."""
    if _is_listed(word, language, "nouns", "losing"):
        return True
    if language.is_played_with_nouns:
        return _is_listed(word, language, "everyday", "uncommon")
    return vocabulary.knows(word)


def is_remark(word: str, language: Language) -> bool:
    """Whether a word is usually talk. English remarks are heard in every language."""
    own = words_in("remarks", language.code)
    if word in own:
        return True
    forms = {word, _DRAWN_OUT.sub("", word), _SAID_AGAIN.sub(r"\1", word)}
    is_like_one = forms & own or forms & words_in("remarks", "en")
    is_put_like_one = language.remark_pattern and re.search(language.remark_pattern, word)
    return bool(is_like_one or is_put_like_one) and not _is_well_known_noun(word, language)


def _is_well_known_noun(word: str, language: Language) -> bool:
    """No computer says a word with a losing end, so the everyday nouns lack those."""
    return _is_listed(word, language, "nouns", "losing" if language.loses(word) else "everyday")


def is_close(word: str, other: str) -> bool:
    """Whether one could be a correction of the other."""
    return sorted(word) == sorted(other) or SequenceMatcher(None, word, other).ratio() >= CLOSE
