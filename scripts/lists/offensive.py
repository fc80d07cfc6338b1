"""What the public lists and the dictionaries' own labels call offensive.

They flag innocent words too. That only keeps a word from the computers: whether it is refused as
a slur is judged word by word, with `scripts.review_lists`.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from referee.words.dictionary import Vocabulary
from scripts.lists import freedict, senses, wordnet
from scripts.lists.languages import Sources
from scripts.lists.sources import HERE, fingerprint, listed, packed

# The dictionaries whose glosses come from the language's own Wiktionary, and their labels.
WIKTIONARIES = {"en": "eng-fin", "de": "deu-fra", "fr": "fra-spa", "it": "ita-spa", "pt": "por-fra"}
LABELS = re.compile(
    r"(?i)\b(slur|offensive|derogat|pejorat|disparag|vulgar|abwertend|abfällig|beleidig"
    r"|diskriminier|schimpfw|péjorat|injur(e|ieu)|racist|spregiat|offensiv|volgar|ofensiv|chulo)"
)
DISPARAGING = re.compile(
    r"(pejorative|contemptuous|disparaging|derogatory) (term|name|word)|used disparagingly"
    r"|(considered|sometimes|often) (offensive|derogatory)"
)
# What a computer does not talk about, as WordNet's senses with all that lies under them.
IMPOLITE = """
genitalia.1 reproductive_organ.1 buttocks.1 anus.1 body_waste.1 sexual_activity.1 sex_crime.1
prostitute.1 pornography.1 perversion.2 unwelcome_person.1 simpleton.1 sensualist.1 suicide.1
"""


def _lines(text: str) -> list[str]:
    return text.splitlines()


def _cuss(text: str) -> list[str]:
    return re.findall(r"(?m)^  '?([^':]+)'?: \d", text)


# Each package, its file for a language, and how to read that.
PUBLIC_LISTS = (
    ("wiqaya-*", "wiqaya/data/{code}.txt", _lines),
    ("naughty-words-*", "package/{code}.json", json.loads),
    ("cuss-*", "package/{english_as_index}.js", _cuss),
    ("better_profanity-*", "better_profanity/{english_as_profanity}_wordlist.txt", _lines),
)


def flagged(sources: Sources) -> Iterator[str]:
    """Every word that a public list names, or that Wiktionary or WordNet labels as offensive."""
    code = sources.code
    names = {f"english_as_{n}": n if code == "en" else code for n in ("index", "profanity")}
    for archive, member, read in PUBLIC_LISTS:
        with suppress(FileNotFoundError):  # No list has every language.
            yield from read(packed(sources.folder, archive, member.format(code=code, **names)))
    for entry in freedict.entries(WIKTIONARIES[code]) if code in WIKTIONARIES else ():
        if any(map(LABELS.search, entry.lines[1:])):
            yield entry.word
    synsets = wordnet.synsets("noun")
    for synset, word in senses.wiktionary_table(sources.folder, code):
        if synset[-1] == "n" and wordnet.OFFENSIVE.search(synsets[synset[:8]].gloss):
            yield word
    yield from _disparaging() if code == "en" else ()


def _disparaging() -> Iterator[str]:
    """WordNet also marks a sense by a pointer to its kind of use, or late in its gloss."""
    kinds = wordnet.kinds_of("disparagement.1", "ethnic_slur.1")
    for part in wordnet.PARTS:
        for synset in wordnet.synsets(part).values():
            is_marked = any(kind == ";u" and to in kinds for kind, to in synset.pointers)
            if is_marked or DISPARAGING.search(synset.gloss):
                yield from synset.words


def impolite(sources: Sources) -> Iterator[str]:
    kinds = wordnet.kinds_of(*IMPOLITE.split())
    for synset, word in senses.wiktionary_table(sources.folder, sources.code):
        if synset[-1] == "n" and synset[:8] in kinds:
            yield word
    yield from wordnet.nouns_in(kinds) if sources.code == "en" else ()


def screen(sources: Sources) -> Callable[[str], bool]:
    """A test for the keys that no source and no review has anything against."""
    code, refuses = sources.code, Vocabulary(language=sources.code).refuses
    words = {*flagged(sources), *impolite(sources), *sources.marked()}
    keys = {sources.key(word) for word in words}
    withheld = {mark for path in HERE.rglob("withheld.txt") for mark in listed(str(path))}

    def is_clean(key: str) -> bool:
        parts = {key[a:b] for a in range(len(key)) for b in range(a + 1, len(key) + 1)}
        names = (key, *(f"*{part}*" for part in parts))
        is_withheld = any(fingerprint(name, code) in withheld for name in names)
        return not (key in keys or is_withheld or refuses(key))

    return is_clean
