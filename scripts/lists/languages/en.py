"""The sources of English."""

import re
from collections.abc import Iterable
from pathlib import Path

from referee.languages.english import fold
from scripts.lists import wordnet
from scripts.lists.languages.base import Sources
from scripts.lists.sources import packed, playable

SCOWL = Path("/usr/share/dict/scowl")
SPELLINGS = re.compile(
    r"(english|american|british|british_z|canadian|australian|(\w+_)?variant_[12])-words\.(\d+)"
)
LARGEST_SIZE = 70
PROPER_KINDS = "language.1 religion.1 religion.2 religious_person.1 inhabitant.1 native.2"


def scowl_sizes() -> dict[str, int]:
    sizes: dict[str, int] = {}
    for path in SCOWL.iterdir():
        if (match := SPELLINGS.fullmatch(path.name)) and (size := int(match[3])) <= LARGEST_SIZE:
            for word in playable(fold(path.read_text("utf-8")).split()):
                sizes[word] = min(size, sizes.get(word, size))
    return sizes


def peoples_and_faiths() -> set[str]:
    nouns = set(playable(wordnet.nouns_in(wordnet.kinds_of(*PROPER_KINDS.split()))))
    lands = wordnet.kinds_of("country.2", "continent.1", *PROPER_KINDS.split())
    adjectives = [
        word
        for synset in wordnet.synsets("adj").values()
        if any(kind == "\\" and to in lands for kind, to in synset.pointers)
        for word in synset.words
    ]
    people = wordnet.nouns_in(wordnet.kinds_of("person.1")) & {*nouns, *playable(adjectives)}
    people = {word for word in people if word in adjectives or not word.endswith("man")}
    many = {f"{word}s" for word in people if not re.search("(s|ese|sh|ch|x)$", word)}
    return nouns | many | set(playable(adjectives))


def known_typos(sources: Path) -> set[str]:
    fixes = packed(sources, "codespell-*.whl", "codespell_lib/data/dictionary.txt")
    return set(playable(line.partition("->")[0] for line in fixes.splitlines()))


class English(Sources):
    code = "en"
    countries = ("US", "GB", "CA", "AU", "IE", "NZ")
    most_uncommon = 15_000

    def words(self) -> Iterable[str]:
        return {*scowl_sizes(), *(peoples_and_faiths() - known_typos(self.folder))}

    def marked(self) -> Iterable[str]:
        return wordnet.offensive_words()

    def inflections(self, word: str) -> Iterable[str]:
        return [f"{word}s", f"{word}es", re.sub("y$", "ies", word), re.sub("man$", "men", word)]


SOURCES = English
