"""The sources of Vietnamese."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from scripts.lists import senses, themes
from scripts.lists.languages.base import Shares, Sources
from scripts.lists.sources import labelled

# The classifiers of animals, fruit and roots, each with those that may stand in its place.
CLASSIFIERS = {"con": [], "quả": ["trái"], "trái": ["quả"], "củ": []}
# One of these classifiers and a thing make a noun, as in con mèo. Model-labelled.
COUNTERS = """
con cái chiếc quả trái củ cây hoa bông lá hạt quyển cuốn tờ bức tấm ngôi căn tòa đôi hòn
cục ngọn dòng cánh đám cơn mái khuôn sợi bãi
"""
# A noun that starts with one of these kinds names a thing, as xe buýt does. Model-labelled.
KINDS = """
cây hoa lá hạt bánh bún phở xôi cháo chè canh rau dưa đậu thịt trứng sữa trà rượu kẹo cá chim
xe tàu máy nhà phòng cửa sân vườn hồ biển núi thợ áo quần giày mũ nón khăn túi ghế tủ giường
đèn quạt nồi bát chén đĩa cốc chai hộp bút sách giấy thước dao đàn dây ống
"""
# An everyday word or one of Wiktionary's is taken to be this many times as common as another.
BETTER_KNOWN = 5
# No everyday word is taken to have a smaller share of running text than this.
EVERYDAY_SHARE = 3e-6


class Vietnamese(Sources):
    code = "vi"
    countries = ("VN",)
    most_uncommon = 9_000

    def words(self) -> Iterable[str]:
        """Many of the emoji's keywords are no words, so those that are have been labelled."""
        return [*self.wiktionary_words(), *labelled(self.code, "nouns").said]

    def nouns(self) -> Iterable[str]:
        """Wiktionary's table has many misspellings, so its good nouns are among the labelled."""
        return self.by_frequency(labelled(self.code, "nouns").said)

    def spare_words(self) -> Iterable[str]:
        others = {*labelled(self.code, "words").said, *self.wiktionary_common_words()}
        return [*self.nouns(), *self.by_frequency(filter(str.islower, others))]

    def city_spellings(self, name: str) -> Iterable[str]:
        return {name, name.removeprefix("Thành phố ")}

    def inflections(self, word: str) -> Iterator[str]:
        """A name counts with its classifier, and without it if two syllables are left."""
        classifier, _, rest = word.partition(" ")
        if classifier in CLASSIFIERS:
            yield from (rest, *(f"{other} {rest}" for other in CLASSIFIERS[classifier]))
        elif word in self.animals:
            yield f"con {word}"

    def noun_forms(self, nouns: set[str]) -> Iterator[str]:
        """Few compounds are in any source, so they are told by their first syllable."""
        counters, kinds = self.key(COUNTERS).split(), self.key(KINDS).split()
        named = senses.chiefly_things(iter(self.senses()))
        syllables = [word for word in named if word.islower() and " " not in word]
        yield from (f"{counter} {syllable}" for counter in counters for syllable in syllables)
        yield from (key for key in self.keys(self.nouns()) if key.split()[0] in kinds)

    def shares(self) -> Iterator[tuple[str, float]]:
        """Only syllables were counted, so each one's share is split among the words that hold it.

        A word has the smaller of its two parts.
        """
        syllables = Shares()
        for syllable, share in super().shares():
            syllables[self.key(syllable)] += share
        everyday = self.keys(labelled(self.code, "everyday").said)
        weights = dict.fromkeys(self.keys([*self.words(), *labelled(self.code, "words").said]), 1)
        weights |= dict.fromkeys(everyday | self.keys(self.wiktionary_words()), BETTER_KNOWN)
        totals: Counter[str] = Counter()
        for key, weight in weights.items():
            totals.update(dict.fromkeys(key.split(), weight))
        for key, weight in weights.items():
            share = weight * min(syllables[part] / totals[part] for part in key.split())
            yield key, max(share, EVERYDAY_SHARE * (key in everyday))

    def keys(self, words: Iterable[str]) -> set[str]:
        """A foreign name such as `New York` has the shape of a move, but not its spelling."""
        return set(filter(self.language.spelling, super().keys(words)))

    @cached_property
    def animals(self) -> set[str]:
        own = labelled(self.code, "animals")
        return {*themes.by_sense(self)["animals"], *own.said, *own.added}


SOURCES = Vietnamese
