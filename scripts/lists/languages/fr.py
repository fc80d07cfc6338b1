"""The sources of French."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from scripts.lists import freedict
from scripts.lists.languages.base import Sources, word_shares
from scripts.lists.sources import packed

PAIRS = ("fra-deu", "fra-ita", "fra-por", "fra-rus", "fra-spa", "fra-tur")
# This leaves out names, abbreviations and affixes, which have capitals, stops or loose hyphens.
PLAIN = re.compile(r"[a-zà-ÿœ]+(['’-][a-zà-ÿœ]+)*")
PLURALS_IN_X = ("au", "eu", "bijou", "caillou", "chou", "genou", "hibou", "joujou", "pou")


class French(Sources):
    code = "fr"
    countries = ("FR", "BE", "CH", "LU", "MC")
    most_uncommon = 2_350

    @cached_property
    def parts(self) -> dict[str, set[str]]:
        """Each headword of the French Wiktionary, with its parts of speech."""
        found = defaultdict(set)
        for pair in PAIRS:
            for entry in freedict.entries(pair):
                found[entry.word].add(entry.part)
        return dict(found)

    @cached_property
    def listed(self) -> set[str]:
        archive = "an-array-of-french-words-*.tgz"
        return set(json.loads(packed(self.folder, archive, "package/index.json")))

    def words(self) -> Iterable[str]:
        found = {word for word, parts in self.parts.items() if parts - {"pn", "abbreviation"}}
        found = {word for word in found | self.wiktionary_words() if PLAIN.fullmatch(word)}
        found = {word for word in found if re.search("[aeiouy]", self.key(word))}
        nouns = (word for word in found if "n" in self.parts.get(word, ()))
        return self.listed | found | {form for word in nouns for form in self.inflections(word)}

    def nouns(self) -> Iterable[str]:
        """A word that is also a form of a verb needs a second source to call it chiefly a noun."""
        chiefly, shares = self.wiktionary_nouns(), word_shares(self.code)
        found = [
            word
            for word, parts in self.parts.items()
            if parts == {"n"} or (parts == {"n", "adj"} and word in chiefly)
            if PLAIN.fullmatch(word) and word in shares and word.replace("œ", "oe") in self.listed
            if word in chiefly or not self.could_be_another_form(word)
        ]
        return sorted(found, key=lambda word: (-shares[word], word))

    def could_be_another_form(self, word: str) -> bool:
        verb = re.sub("(é?e?s?|a|ant|ons)$", "er", word, count=1)
        stems = (verb, word[:-1] + "r", word + "r", re.sub("[esx]$", "", word))
        return len(word) < 5 or any(stem != word and stem in self.parts for stem in stems)

    def inflections(self, word: str) -> Iterable[str]:
        """Each part of a compound may take the plural, as in `choux-fleurs`."""
        first, *rest = re.split("[- ]", word)
        if rest:
            all_parts = " ".join(map(self.plural, (first, *rest)))
            last = " ".join((first, *rest[:-1], self.plural(rest[-1])))
            forms = [" ".join((self.plural(first), *rest))] if rest[1:] else [all_parts, last]
            return [form.replace(" ", "-") if "-" in word else form for form in forms]
        return [self.plural(word)]

    def plural(self, word: str) -> str:
        if word.endswith(("s", "x", "z")):
            return word
        if word.endswith(("al", "ail")) and word + "s" not in self.listed:
            return re.sub("ai?l$", "aux", word)
        takes_x = word.endswith(PLURALS_IN_X) and word + "s" not in self.listed
        return word + ("x" if takes_x else "s")

    def ordinary_words(self) -> Iterable[str]:
        return self.listed | self.wiktionary_common_words()


SOURCES = French
