"""The sources of Indonesian."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from scripts.lists import freedict, senses
from scripts.lists.languages.base import Sources, word_shares
from scripts.lists.sources import labelled, lemmas

WORD = re.compile("(?=.*[aeiou])[a-z]+(-[a-z]+)?")
ROOT = re.compile("[a-z]{4,}(?<!...an)(?<!nya)(?<!....i)")
NOUN_AFFIX = re.compile("^pe.{4}|...(an|si|tas|isme)$")
VERB_AFFIX = re.compile("(ber|ter|di|me).{4}")
# How meN- and peN- join a root that starts so. A first k, p, s or t is dropped.
NASALS = {
    "[lmnrwy]": "", "[bfv]|p(?=[lr])": "m", "p(?![lr])": "m-", "[cdjz]|s(?![aeiou])|tr": "n",
    "t(?!r)": "n-", "[aeiough]|k(?![aeiou])": "ng", "k(?=[aeiou])": "ng-", "s(?=[aeiou])": "ny-",
}  # fmt: skip
# The other regular affixes. The dot stands for the root.
AFFIXES = """
.an .kan .nya .lah .kah .ku .mu ber. ber.an ber.kan ter. ter.kan ter.i di. di.kan di.i ke.an
per.an se. se.nya memper. memper.kan memper.i diper. diper.kan diper.i keber.an keter.an ketidak.an
.i per. per.kan ku. ku.kan
"""
NASAL_AFFIXES = "me. me.kan me.i pe. pe.an"
# No everyday word is taken to have a smaller share of running text than this.
EVERYDAY_SHARE = 3e-6


def nasalised(root: str) -> Iterator[str]:
    for start, nasal in NASALS.items():
        if re.match(start, root):
            yield nasal.rstrip("-") + root[nasal.endswith("-") :]


def affixed(root: str) -> Iterator[str]:
    """The forms that the rules allow, few of which are in use."""
    yield from (affix.replace(".", root) for affix in AFFIXES.split())
    for stem in nasalised(root):
        yield from (affix.replace(".", stem) for affix in NASAL_AFFIXES.split())


class Indonesian(Sources):
    code = "id"
    countries = ("ID",)
    most_uncommon = 3_000

    def words(self) -> Iterable[str]:
        forms = {form for root in self.headwords if len(root) > 3 for form in affixed(root)}
        in_use = {form for form in forms if self.frequency[form] and not self.is_foreign(form)}
        nouns = {*labelled(self.code, "everyday").said, *self.nouns()}
        plurals = {form for noun in nouns for form in self.inflections(noun)}
        return self.headwords | in_use | plurals | set(self.verbal_nouns())

    def verbal_nouns(self) -> Iterator[str]:
        """The counts are small, and lack nouns such as `pelonggaran`. Its verb vouches for one."""
        for root in (root for root in self.headwords if ROOT.fullmatch(root)):
            for stem in nasalised(root):
                if self.frequency[f"me{stem}"] or self.frequency[f"me{stem}kan"]:
                    yield f"pe{stem}an"

    def nouns(self) -> Iterable[str]:
        """Wordnet Bahasa was linked by a program, so its nouns need an affix or a second source."""
        balance: Counter[str] = Counter()
        for synset, word in self.bahasa("ind"):
            balance[word] += 1 if synset[-1] == "n" else -3
        nouns = {
            *filter(NOUN_AFFIX.search, +balance),
            *self.wiktionary_nouns(),
            *self.chiefly_nouns,
        }
        return self.by_frequency(
            word
            for word in nouns & self.headwords
            if self.frequency[self.key(word)]
            and not (VERB_AFFIX.match(word) or self.is_foreign(word))
        )

    def inflections(self, word: str) -> Iterable[str]:
        return [f"{word}-{word}"] if word.isalpha() else []

    def ordinary_words(self) -> Iterable[str]:
        everyday = labelled(self.code, "everyday").said
        return {*self.wiktionary_common_words(), *self.lemmas, *self.nouns(), *everyday}

    def shares(self) -> Iterable[tuple[str, float]]:
        """The counts split `kupu-kupu` in two, and have little of what children talk about."""
        found = dict(super().shares())
        for word in labelled(self.code, "everyday").said:
            found[word] = max(found.get(word, 0), EVERYDAY_SHARE)
        return found.items()

    def is_foreign(self, word: str) -> bool:
        """Whether it is far commoner in English than in Indonesian."""
        return word_shares("en").get(word, 0) > max(3 * self.frequency[word], 1e-6)

    def bahasa(self, table: str) -> Iterator[tuple[str, str]]:
        return senses.table(self.folder / senses.CORPORA / f"omw-1.4/msa/wn-data-{table}.tab")

    @cached_property
    def lemmas(self) -> set[str]:
        forms = lemmas(self.folder, "id_lemma_lookup")
        return {*forms, *forms.values()}

    @cached_property
    def translations(self) -> list[tuple[str, str]]:
        """The part of speech and the word of each first translation in FreeDict."""
        entries = [*freedict.entries("eng-ind"), *freedict.entries("deu-ind")]
        return [(entry.part, word) for entry in entries for word in entry.translations]

    @cached_property
    def chiefly_nouns(self) -> set[str]:
        """The words that FreeDict and Wordnet Bahasa both give more as nouns than otherwise."""
        in_freedict: Counter[str] = Counter()
        in_wordnet: Counter[str] = Counter()
        for part, word in self.translations:
            in_freedict[word] += 1 if part == "n" else -1
        for synset, word in self.bahasa("ind"):
            in_wordnet[word] += 1 if synset[-1] == "n" else -1
        return set(+in_freedict & +in_wordnet)

    @cached_property
    def headwords(self) -> set[str]:
        """The dictionaries' words. Those of their phrases, and Malay ones, must be in use."""
        listed = {word for _, word in [*self.bahasa("ind"), *self.translations]}
        listed |= self.wiktionary_words()
        phrases = listed | {sense.word for sense in senses.emoji_keywords(self.folder, self.code)}
        phrases |= {word for _, word in self.bahasa("zsm")}
        parts = {part for phrase in phrases for part in phrase.split()}
        found = listed | {part for part in parts if self.frequency[part]}
        found = {word for word in found if not self.is_foreign(word)}
        # A loan that is spelled as in English needs both dictionaries.
        found |= {word for _, word in self.bahasa("ind")} & {word for _, word in self.translations}
        found |= self.lemmas | self.wiktionary_common_words()
        return {*filter(WORD.fullmatch, found), *labelled(self.code, "words").said}


SOURCES = Indonesian
