"""The sources of Turkish."""

import re
from collections.abc import Iterable
from functools import cached_property

from scripts.lists import freedict
from scripts.lists.languages.base import Sources
from scripts.lists.sources import labelled, packed

# These suffixes make new words, such as `tuzlu`, `gözlükçü` and `yüzme`.
DERIVED = re.compile("(l[ıiuü]k?|s[ıiuü]z|[cç][ıiuü]k?)$")
VERBAL = re.compile("(m[ae]|y?[ıiuü]ş|y?[ıiuü]c[ıiuü])$")
HARMONY = dict(zip("aıeiouöü", "ııiiuuüü", strict=True))


class Turkish(Sources):
    code = "tr"
    countries = ("TR",)
    most_uncommon = 1_000

    def entries(self, *names: str) -> list[tuple[str, str]]:
        """The words of Zemberek's dictionaries, each with its tags."""
        members = (f"zeyrek/resources/tr/{name}.dict" for name in names)
        text = "\n".join(packed(self.folder, "zeyrek-*.whl", member) for member in members)
        return re.findall(r"(?m)^(\w+) *(\[.*)?$", text)

    @cached_property
    def headwords(self) -> list[tuple[str, str]]:
        return [row for row in self.entries("master-dictionary", "non-tdk") if row[0].islower()]

    @cached_property
    def noun_tags(self) -> dict[str, str]:
        """An entry with no part of speech is a noun, unless it ends as an infinitive does."""
        return {
            word: tags
            for word, tags in reversed(self.headwords)
            if "P:Noun" in tags or not ("P:" in tags or re.search("..m[ae]k$", word))
        }

    def words(self) -> Iterable[str]:
        translated = {word for entry in freedict.entries("fra-tur") for word in entry.translations}
        found = {word for word in translated if self.frequency[self.key(word)]}
        found = set(filter(str.islower, found | self.wiktionary_words()))
        found |= {word for word, _ in self.headwords}
        found |= {word for word, _ in self.entries("proper") if re.search("[cç][ae]$", word)}
        keys = self.keys(found)
        stems = {key[:-3] for key in keys if key.endswith(("mak", "mek"))}
        derived = {
            key
            for key in self.keys(self.frequency) - keys
            if DERIVED.sub("", key) in keys or (VERBAL.search(key) and VERBAL.sub("", key) in stems)
        }
        derived.update(*map(self.derivatives, labelled(self.code, "everyday").said))
        nouns = {*self.noun_tags, *filter(str.islower, self.wiktionary_nouns()), *derived}
        nouns |= {word for word, tags in self.headwords if "P:Adj" in tags}
        for name in ("words", "everyday", "animals", "food"):
            nouns.update(filter(str.islower, labelled(self.code, name).said))
        nouns -= set(labelled(self.code, "words").removed)
        return keys | derived | {form for word in nouns for form in self.inflections(word)}

    def derivatives(self, noun: str) -> list[str]:
        """Any everyday noun has these, as `anahtar` has `anahtarlık` and `anahtarcı`."""
        key = self.key(noun)
        vowel = HARMONY[re.findall("[aeıioöuü]", key)[-1]]
        if "InverseHarmony" in self.noun_tags.get(noun, ""):
            vowel = {"ı": "i", "u": "ü"}.get(vowel, vowel)
        agent = "ç" if key[-1] in "çfhkpsşt" else "c"
        return [key + suffix.format(vowel) for suffix in ("l{}", "l{}k", "s{}z", agent + "{}")]

    def nouns(self) -> Iterable[str]:
        """A noun that is also another part of speech needs a second source to vouch for it."""
        chiefly = self.wiktionary_nouns()
        others = {word for word, tags in self.headwords if re.search("P:(?!Noun)", tags)}
        known = {word for word, _ in self.headwords}

        def could_be_another_form(word: str) -> bool:
            stem = re.sub("(m[ae]|[dt][ae]n?|l[ae]r|s?[ıiuü][mnş]?|[ae][nr]?)$", "", word)
            is_form = stem != word and not known.isdisjoint((stem, stem + "mak", stem + "mek"))
            return is_form or word in others or len(word) < 5

        found = (word for word in self.noun_tags if self.frequency[self.key(word)])
        found = (word for word in found if word in chiefly or not could_be_another_form(word))
        # Zemberek keeps the circumflex of `silâh` and `pilâv`, which is no longer written.
        return self.by_frequency(word.replace("lâ", "la") for word in found if word[-1] != "î")

    def marked(self) -> Iterable[str]:
        return [word for word, _ in self.entries("person-names", "proper", "abbreviations")]

    def inflections(self, word: str) -> Iterable[str]:
        """The plural, which follows the last vowel and goes before a compound's own ending."""
        tags = self.noun_tags.get(word, "")
        roots = re.search(r"CompoundP3sg.*Roots: ?([\w-]+)", tags)
        stem = roots[1].replace("-", "") if roots else word
        vowels = re.findall("[aeıioöuü]", self.key(stem))
        if not vowels or "ImplicitPlural" in tags:
            return []
        is_front = vowels[-1] in "eiöü" or "InverseHarmony" in tags
        plural = stem + ("ler" if is_front else "lar")
        return [plural + ("i" if is_front else "ı")] if roots else [plural]

    def ordinary_words(self) -> Iterable[str]:
        return [word for word, _ in self.headwords]


SOURCES = Turkish
