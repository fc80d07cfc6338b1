"""What Spanish, Portuguese and Italian share: a spelling list, a wordnet and Wiktionary."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from scripts.lists import freedict, senses, wordnet
from scripts.lists.languages.base import Sources, word_shares
from scripts.lists.sources import labelled

Rules = tuple[tuple[str, str], ...]
"""Patterns, each with what it is replaced by to give another form of a word."""

# A form that a rule made is a word if it has this share of running text.
ATTESTED = 3e-8
# A noun with less than this share of running text is too rare for a computer.
FAMILIAR = 1e-7
# A word that is this many times commoner in English is English, or is a loan.
ENGLISH = 3
# A computer says a noun only if this many sources agree that it is one.
NOUN_VOTES = 3


def forms(word: str, rules: Rules) -> list[str]:
    return [re.sub(old, new, word) for old, new in rules if re.search(old, word)]


class Romance(Sources):
    most_uncommon = 2_350
    pairs: tuple[str, ...]
    """The FreeDict dictionaries that translate from or into it."""
    wordnet_file: str
    plurals: Rules
    feminines: Rules
    diminutives: Rules
    stems: Rules
    """These lead back to a known word from the kinds of form that its spelling list lacks."""

    def spelled(self) -> Iterable[str]:
        """The words of its spelling list, which has inflected forms and few loans."""
        raise NotImplementedError

    @cached_property
    def listed(self) -> set[str]:
        return self.keys(self.spelled())

    @cached_property
    def tables(self) -> list[list[tuple[str, str]]]:
        """The synsets and words of Wiktionary's table, and those of its wordnet."""
        path = self.folder / senses.CORPORA / "omw-1.4" / self.wordnet_file
        rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
        own = [(row[0], row[2]) for row in rows if len(row) == 3 and row[1].endswith("lemma")]
        return [list(senses.wiktionary_table(self.folder, self.code)), own]

    @cached_property
    def parts(self) -> dict[str, Counter[str]]:
        """How many sources give each word as a noun (`n`), as a name (`pn`) or as `other`."""
        found = [{(word, self._part(synset)) for synset, word in table} for table in self.tables]
        for pair in self.pairs:
            is_own = pair.startswith(senses.TABLES[self.code])
            found.append({
                (word, entry.part if entry.part in ("n", "pn") else "other")
                for entry in freedict.entries(pair)
                for word in ([entry.word] if is_own else entry.translations)
            })  # fmt: skip
        parts: dict[str, Counter[str]] = defaultdict(Counter)
        for word, part in (each for source in found for each in source):
            if word.isalpha() or re.fullmatch(r"\w{2,}(-\w+)+", word):
                parts[word][part] += 1
        return dict(parts)

    @staticmethod
    def _part(synset: str) -> str:
        if synset[-1] != "n":
            return "other"
        entry = wordnet.synsets("noun").get(synset[:8])
        return "pn" if entry and wordnet.is_instance(synset[:8]) else "n"

    def is_english(self, word: str) -> bool:
        return word_shares("en").get(word, 0) > ENGLISH * self.frequency[self.key(word)]

    @cached_property
    def headwords(self) -> set[str]:
        """The dictionaries have typos and untranslated words, so each word needs a second proof."""
        found = set()
        for word, parts in self.parts.items():
            key, votes = self.key(word), parts["n"] + parts["other"]
            is_used = len(key) > 4 and self.frequency[key] and not self.is_english(word)
            is_sure = key in self.listed or votes + bool(is_used) >= 2
            if word.islower() and is_sure and re.search("[aeiouy]", key):
                found.add(word)
        return found

    def words(self) -> Iterable[str]:
        names = ("words", "everyday", "spare", "animals", "food")
        files = [labelled(self.code, name) for name in names]
        own = [word for file in files for word in file.said + file.added]
        own += [form for word in own if word.islower() for form in self.inflections(word)]
        pictured = [sense.word for sense in senses.emoji(self.folder, self.code)]
        places = [labelled(self.code, name).added for name in ("cities", "places")]
        known = self.listed | self.keys([*self.headwords, *own, *pictured])
        nouns = [word for word in self.headwords if self.parts[word]["n"]] + own
        return chain(known, *places, self._made_from(nouns), self._leading_to(known))

    def _is_in_use(self, word: str) -> bool:
        """A short word is in the counts by chance, unless it has an accent, as `sarà` does."""
        is_long = len(word) > (4 if word.isascii() else 3)
        is_attested = is_long and self.frequency[self.key(word)] >= ATTESTED
        return is_attested and not self.is_english(word)

    def _made_from(self, nouns: list[str]) -> Iterable[str]:
        """The feminines, diminutives and plurals that are in use."""
        made = [form for word in nouns for form in forms(word, self.feminines + self.diminutives)]
        made += [form for word in nouns + made for form in self.inflections(word)]
        # The plural of a sure noun may be a commoner word in English, as `times` is.
        sure = (word for word in nouns if len(word) > 3 and self._is_sure_noun(word))
        plurals = (form for word in sure for form in self.inflections(word) if form[-1] == "s")
        counted = (form for form in plurals if self.frequency[self.key(form)] >= ATTESTED)
        return chain(filter(self._is_in_use, made), counted)

    def _is_sure_noun(self, noun: str) -> bool:
        return self.key(noun) in self.listed or self.parts.get(noun, Counter())["n"] > 1

    def _leading_to(self, known: set[str]) -> Iterable[str]:
        """The words in use that are a regular form of a known word."""
        for word, share in self.shares():
            is_form = share >= ATTESTED and self.keys(forms(word, self.stems)) & known
            if is_form and self._is_in_use(word):
                yield word

    def nouns(self) -> Iterable[str]:
        """The labelled spare nouns lead, since they answer the hardest last syllables.

        Spellings that share a key are ranked apart, so that the usual one comes first.
        """
        shares = word_shares(self.code)
        plurals = {form for word in self.headwords for form in self.inflections(word)}
        nouns = [
            word
            for word in self.headwords - plurals
            if shares.get(word, 0) >= FAMILIAR
            and self.parts[word]["n"] >= max(NOUN_VOTES, 2 * self.parts[word]["other"] + 1)
        ]
        nouns.sort(key=lambda word: (-shares[word], word))
        return labelled(self.code, "spare").said + nouns

    def marked(self) -> Iterable[str]:
        """Names, English words, and the nouns for kinds of people, among which insults hide."""
        synsets = wordnet.synsets("noun")
        weights: dict[str, float] = defaultdict(float)
        for table in self.tables:
            for synset, word in table:
                if synset[-1] == "n" and (entry := synsets.get(synset[:8])):
                    weights[word] += 2 if entry.file == senses.PERSON else -1
        yield from (word for word, weight in weights.items() if weight > 0 and word.islower())
        for word, parts in self.parts.items():
            own = self.parts.get(word.lower(), Counter())["n"]
            is_name = word.istitle() and parts["pn"] >= max(2, own - 1)
            is_loan = word.islower() and self.key(word) not in self.listed and self.is_english(word)
            if is_name or is_loan:
                yield word

    def inflections(self, word: str) -> Iterable[str]:
        return forms(word, self.plurals)

    def ordinary_words(self) -> Iterable[str]:
        common = (word for word in self.listed if self.frequency[word] >= FAMILIAR * 10)
        return {*common, *(word for word in self.headwords if self.parts[word].total() > 1)}
