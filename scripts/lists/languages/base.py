"""What the builders ask of each language's sources."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from wordfreq import get_frequency_dict

from referee.languages import LANGUAGES
from scripts.lists import senses, wordnet
from scripts.lists.keys import word_key
from scripts.lists.sources import labelled


class Shares(dict[str, float]):
    """A word that was not counted has no share."""

    def __missing__(self, key: str) -> float:
        return 0


def word_shares(code: str) -> dict[str, float]:
    """Each word's share of a language's running text, by wordfreq."""
    shares: dict[str, float] = get_frequency_dict(code)
    return shares


def _is_name(synset: str) -> bool:
    entry = wordnet.synsets("noun")[synset[:8]] if synset[-1] == "n" else None
    return bool(entry and entry.capitalised.issuperset(entry.words))


class Sources:
    """One language's sources. A language overrides the answers for which it has better ones.

    Words are given as they are written, and the builders fold them to keys.
    """

    code: str
    countries: tuple[str, ...] = ()
    """Where it is spoken. Even the small cities of these countries count."""
    most_uncommon = 6_000
    """How many nouns the hard computer adds to the everyday ones."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.language = folder, LANGUAGES[self.code]

    def words(self) -> Iterable[str]:
        """The dictionary. The builder adds the labelled words, the themes and well-known places."""
        raise NotImplementedError

    def nouns(self) -> Iterable[str]:
        """The common nouns that a computer might say, in their base forms, the commonest first."""
        return self.by_frequency(self.wiktionary_nouns())

    def spare_words(self) -> Iterable[str]:
        """What a computer may fall back on where a start has too few nouns, the best first."""
        return self.nouns()

    def marked(self) -> Iterable[str]:
        """The words that its own sources mark as offensive, as a name or as a fragment."""
        return ()

    def inflections(self, word: str) -> Iterable[str]:
        """The other forms of a noun."""
        return ()

    def ordinary_words(self) -> Iterable[str]:
        """The words that are no names. A town that is spelled like one of them does not count."""
        return self.wiktionary_common_words()

    def everyday_nouns(self) -> Iterable[str]:
        """The nouns that may convict a player although they are common."""
        return labelled(self.code, "everyday").said + labelled(self.code, "short").said

    def homographs(self) -> Iterable[str]:
        """The nouns that never convict, because the same letters more often say something else."""
        return ()

    def noun_forms(self, nouns: set[str]) -> Iterable[str]:
        """The words that convict because these nouns do, such as their plurals."""
        return ()

    def losing_words(self) -> Iterable[str]:
        """The real words that are never legal, because they are too short or have a losing end."""
        return labelled(self.code, "short").said

    def city_spellings(self, name: str) -> Iterable[str]:
        """The ways in which it may write a city's name, as GeoNames has that."""
        return {name, re.sub("(?<=..)[市시]$", "", name)}

    def own_themes(self) -> dict[str, Iterable[str]]:
        """The words of the themes that only this language has."""
        return {}

    def senses(self) -> Iterable[senses.Sense]:
        """The things that its words name, from which the themes are chosen."""
        return senses.senses_in(self.folder, self.code)

    def shares(self) -> Iterable[tuple[str, float]]:
        """Each word's share of running text."""
        return word_shares(self.code).items()

    def build_first(self) -> None:
        """Write any tables that the language's rules need."""

    def build_last(self) -> None:
        """Write any tables that are made from its other lists."""

    def keys(self, words: Iterable[str]) -> set[str]:
        """The keys of those words that could be a move."""
        language = self.language
        found = map(self.key, words)
        return {key for key in found if len(key) >= language.min_letters and language.is_word(key)}

    def key(self, word: str) -> str:
        return word_key(self.language, word)

    @cached_property
    def frequency(self) -> Shares:
        """Each key's share of running text."""
        found = Shares()
        for word, share in self.shares():
            found[self.key(word)] += share
        return found

    def by_frequency(self, words: Iterable[str]) -> list[str]:
        return sorted(set(words), key=lambda word: (-self.frequency[self.key(word)], word))

    def wiktionary_words(self) -> set[str]:
        """The words of Wiktionary's table, and the names of emoji."""
        found = (senses.wiktionary(self.folder, self.code), senses.emoji(self.folder, self.code))
        return {sense.word for each in found for sense in each}

    def wiktionary_common_words(self) -> set[str]:
        """The words of Wiktionary's table that have a sense which is no name."""
        rows = senses.wiktionary_table(self.folder, self.code)
        return {word for synset, word in rows if not _is_name(synset)}

    def wiktionary_nouns(self) -> set[str]:
        """The words of Wiktionary's table that are chiefly common nouns, and the names of emoji."""
        balance: dict[str, int] = defaultdict(int)
        translations = senses.translations(self.folder)
        for synset, word in senses.wiktionary_table(self.folder, self.code):
            is_common_noun = synset[-1] == "n" and not _is_name(synset)
            balance[word] += translations[synset] ** 2 * (1 if is_common_noun else -1)
        pictured = {sense.word for sense in senses.emoji(self.folder, self.code) if sense.thing}
        return pictured | {word for word, weight in balance.items() if weight > 0}
