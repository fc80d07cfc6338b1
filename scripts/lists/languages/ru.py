"""The sources of Russian."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

import pymorphy3
from pymorphy3.tagset import OpencorporaTag

from scripts.lists import freedict, places
from scripts.lists.languages.base import Sources
from scripts.lists.sources import labelled

# These are OpenCorpora's tags for names, for misspellings and for what is not plain speech.
NAMES = {"Name", "Surn", "Patr", "Orgn", "Trad"}
MISSPELT = {"Erro", "Dist"}
NOT_PLAIN = NAMES | MISSPELT | {"Abbr", "Geox", "Infr", "Slng", "Arch", "Init"}
# A city abroad counts from this size, since naming cities is the national game.
ABROAD = 30_000
# A town abroad is a stranger if it is spelled like another word with this share of running text.
IN_USE = 3e-7
STRESS = "\N{COMBINING ACUTE ACCENT}"


@cache
def analyser() -> pymorphy3.MorphAnalyzer:
    return pymorphy3.MorphAnalyzer()


@cache
def headwords() -> dict[str, list[OpencorporaTag]]:
    """OpenCorpora's base forms and every nominative of its nouns, with their tags.

    It files one spelling under another, as счастье under счастие, and супруга under супруг.
    """
    dictionary, found = analyser().dictionary, defaultdict(list)

    @cache
    def wanted(paradigm: int, form: int) -> "OpencorporaTag | None":
        tag = dictionary.build_tag_info(paradigm, form)
        return tag if form == 0 or {"NOUN", "nomn"} in tag else None

    for word, place in dictionary.words.iteritems():
        if tag := wanted(*place):
            found[word].append(tag)
    return dict(found)


@cache
def common_nouns() -> set[str]:
    """The base forms of the nouns that are plain speech."""
    return {
        word
        for word, tags in headwords().items()
        for tag in tags
        if tag.POS == "NOUN" and not NOT_PLAIN & tag.grammemes
        if tag.number == "sing" or "Pltm" in tag
    }


class Russian(Sources):
    code = "ru"
    countries = ("RU", "BY", "KZ", "UA")
    most_uncommon = 1_700

    def words(self) -> Iterable[str]:
        """OpenCorpora gives any noun in -ие a spelling in -ье, so such a one must be in use."""
        for word, tags in headwords().items():
            is_unused = not self.frequency[self.key(word)]
            own = (tag for tag in tags if not (is_unused and {"V-be", "sing"} in tag))
            if any(not (NAMES | {"Abbr"}) & tag.grammemes for tag in own):
                yield word
        yield from self.newer_nouns()

    def newer_nouns(self) -> Iterator[str]:
        """Wiktionary's nouns that OpenCorpora lacks, if they are in use, with their plurals."""
        entries = (entry for pair in ("deu-rus", "fra-rus") for entry in freedict.entries(pair))
        words = {word for entry in entries if entry.part == "n" for word in entry.translations}
        for word in {word.replace(STRESS, "") for word in words | self.wiktionary_nouns()}:
            is_new = word.islower() and not analyser().word_is_known(word)
            if is_new and len(word) > 3 and self.frequency[self.key(word)]:
                yield from (word, *self.plurals(word))
        for word in labelled("ru", "words").said:
            yield from self.plurals(word)

    def plurals(self, word: str) -> list[str]:
        """The nominative plurals that are in use. OpenCorpora's patterns guess a new word's."""
        forms = (form.word for form in self.forms(word) if {"plur", "nomn"} in form.tag)
        return [form for form in forms if self.frequency[self.key(form)]]

    def forms(self, word: str) -> Iterator["pymorphy3.analyzer.Parse"]:
        for parse in analyser().parse(word):
            if {"NOUN", "nomn"} in parse.tag and not NAMES & parse.tag.grammemes:
                yield from parse.lexeme

    def inflections(self, word: str) -> Iterable[str]:
        """Only the nominative is a move, and other cases would be strangers under a theme."""
        return self.plurals(word) if word.isalpha() and word.islower() else ()

    def nouns(self) -> Iterable[str]:
        """The nouns whose base form is chiefly read as one, by the frequency of all their forms."""
        shares: dict[str, float] = {}
        for word in common_nouns():
            if self.frequency[self.key(word)] < 2e-7 or "-" in word:
                continue
            parses = analyser().parse(word)
            own = [each for each in parses if each.normal_form == word and each.tag.POS == "NOUN"]
            is_name = any((NAMES | {"Geox"}) & each.tag.grammemes for each in own)
            if own and not is_name and sum(each.score for each in own) > 0.7:
                counts = [self.frequency[key] for key in self.keys(f.word for f in own[0].lexeme)]
                # A form may belong to another word, so the base form sets a limit.
                shares[word] = min(sum(counts), 6 * self.frequency[self.key(word)])
        return sorted(shares, key=lambda word: (-shares[word], word))

    def spare_words(self) -> Iterable[str]:
        """The labelled lists already answer every letter."""
        return ()

    def shares(self) -> Iterable[tuple[str, float]]:
        """An everyday noun is as frequent as all its cases together."""
        counts = dict(super().shares())
        yield from counts.items()
        for word in labelled("ru", "everyday").said:
            forms = {form.word for form in self.forms(word)} - {word}
            yield word, sum(counts.get(form, 0) for form in forms)

    def ordinary_words(self) -> Iterable[str]:
        return common_nouns()

    def own_themes(self) -> dict[str, Iterable[str]]:
        return {"cities": self.cities()}

    def cities(self) -> Iterator[str]:
        """A town at home counts even if it is spelled like another word, as Орёл is."""
        ordinary = self.keys(self.ordinary_words())
        at_home = set(places.cities(self, abroad=2_000_000))
        for name in places.cities(self, ABROAD):
            key = self.language.name_key(name)
            if not self.language.is_word(key) or re.search("[ўЎ]|ъ[^еёюя]", name):
                continue  # It is Belarusian, Bulgarian or the like.
            tags = analyser().tag(name) if analyser().word_is_known(name) else []
            if name in at_home:
                counts = not tags or any(tag.case == "nomn" for tag in tags)
            else:
                is_place = any({"Geox", "nomn"} in tag for tag in tags) and key not in ordinary
                counts = is_place or self.frequency[key] < (IN_USE if tags else 10 * IN_USE)
            yield from (name,) * counts


SOURCES = Russian
