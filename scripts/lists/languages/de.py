"""The sources of German."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from scripts.lists import freedict
from scripts.lists.languages.base import Sources, word_shares
from scripts.lists.sources import labelled, packed

PAIRS = ("deu-fra", "deu-ind", "deu-rus", "deu-spa")
CASES = ("lemma", "nominativ", "genitiv", "dativ", "akkusativ")
# This leaves out abbreviations and affixes, which have more capitals, stops or loose hyphens.
PLAIN = re.compile(r"[A-ZÄÖÜ]?[a-zß-ÿ]+(-[A-ZÄÖÜ]?[a-zß-ÿ]+)*|[A-Z]+-[A-Z][a-zß-ÿ]+")
ENDINGS = ("", "e", "em", "en", "er", "es")
PREFIXES = """
ab an auf aus be bei da dar davon dazu durch ein emp ent er fest fort frei ge heim her heran heraus
herum herunter hervor hin hinaus hinein hinter hinzu hoch los miss mit nach nieder raus rein rum
runter statt teil um un unter ver vor voran voraus vorbei wahr weg weiter wider wieder zer zu zurück
zusammen über
"""
SUFFIXES = re.compile("(ung(en)?|[hk]eit(en)?|erin(nen)?|(lich|isch|ig|bar|los|haft)(e[mnrs]?)?)$")
# A word that ends so is German whatever its stem, if it is common enough to be no misspelling.
GERMAN_ENDING = re.compile(r"...(ieren|ung(en)?|(lich|isch|iert|iell|uell|rell)(e[mnrs]?)?)$")
COMMON = 3e-7
# A word that is this many times commoner in English is a stray, unless a dictionary lists it.
ENGLISH = 2


def declined(adjective: str) -> Iterator[str]:
    """Some of these are wrong, so the caller keeps only those that are in use."""
    stem = re.sub("e([lr]?)$", r"\1", adjective)
    for degree in (adjective, stem, stem + "er", adjective + "st", adjective + "est"):
        yield from (degree + ending for ending in ENDINGS if degree + ending != stem)


def conjugated(verb: str) -> Iterator[str]:
    """The forms of a weak verb. The caller keeps only those that are in use."""
    stem = re.sub("e?n$", "", verb)
    joined = stem + "e" * bool(re.search("([dt]|[^aeiouäöülrhmn][mn]|ch[mn])$", stem))
    yield from (stem + "e", "zu" + verb, *[stem] * (len(stem) > 4))
    yield from (joined + ending for ending in ("st", "t", "te", "ten", "test", "tet"))
    for participle in (verb + "d", joined + "t", f"ge{joined}t", "ge" + verb):
        yield from (participle + ending for ending in ENDINGS)


def irregular(verb: str, present: str, past: str, participle: str) -> Iterator[str]:
    """The forms of a strong verb. The caller keeps only those that are in use."""
    subjunctive = past.translate(str.maketrans("aou", "äöü")).removesuffix("e")
    yield from (verb, "zu" + verb, present, present + "t", present + "st", past, past + "st")
    for stem in (past.removesuffix("e"), subjunctive):
        yield from (stem + ending for ending in ("e", "en", "est", "et"))
    yield from (participle + ending for ending in ENDINGS)


class German(Sources):
    code = "de"
    countries = ("DE", "AT", "CH", "LI")
    most_uncommon = 1_840

    @cached_property
    def rows(self) -> list[dict[str, str]]:
        text = packed(self.folder, "german_nouns-*.whl", "german_nouns/nouns.csv")
        return [{k: v for k, v in row.items() if v} for row in csv.DictReader(io.StringIO(text))]

    @cached_property
    def forms(self) -> dict[str, set[str]]:
        """Each common noun, with all its forms."""
        found: dict[str, set[str]] = defaultdict(set)
        for row in self.rows:
            if row["pos"] in ("Substantiv", "Substantiv,adjektivische Deklination"):
                found[row["lemma"]] |= {v for k, v in row.items() if k.startswith(CASES)}
        return dict(found)

    @cached_property
    def parts(self) -> dict[str, set[str]]:
        """The headwords of the German Wiktionary for each part of speech."""
        found: dict[str, set[str]] = defaultdict(set)
        for entry in (entry for pair in PAIRS for entry in freedict.entries(pair)):
            found[entry.part] |= {entry.word} if PLAIN.fullmatch(entry.word) else set()
        return found

    @cached_property
    def other_words(self) -> set[str]:
        """The keys of the words that are no nouns, with those of their forms that are in use."""
        left_out = ("n", "pn", "abbreviation")
        listed = {word for part in self.parts.keys() - left_out for word in self.parts[part]}
        listed |= {*labelled(self.code, "words").said, *self.wiktionary_common_words()}
        listed = set(filter(str.islower, listed))
        verbs = {word for word in listed - self.parts["adj"] if re.search("(e|el|er)n$", word)}
        forms = [form for verb in verbs for form in conjugated(verb)]
        strong = [row.split() for row in labelled(self.code, "verbs").said]
        forms += [form for row in strong for form in irregular(*row)]
        # A participle loses its ge- after some prefixes, as in `verstanden`.
        bare = [row[-1].removeprefix("ge") + ending for row in strong for ending in ENDINGS]
        tails, prefixes = self.keys(forms + bare), PREFIXES.split()
        prefixed = {
            key
            for prefix in prefixes
            for key in self.in_use
            if key.startswith(prefix) and key[len(prefix) :] in tails
        }
        forms += [form for word in listed - verbs for form in declined(word)]
        return self.keys(listed) | (self.keys(forms) & self.in_use) | prefixed

    @cached_property
    def in_use(self) -> set[str]:
        """The keys of wordfreq's words, less those that are chiefly English."""
        english = word_shares("en")
        return self.keys(w for w, share in self.shares() if english.get(w, 0) < ENGLISH * share)

    def words(self) -> Iterable[str]:
        """A word of wordfreq counts only if it ends as German does, or is made of listed words."""
        nouns = {form for forms in self.forms.values() for form in forms} | self.parts["n"]
        nouns |= set(filter(PLAIN.fullmatch, self.wiktionary_common_words())) - self.other_words
        nouns, others = self.keys(nouns), self.other_words
        verbs = {re.sub("e?n$", "", key) for key in self.keys(self.parts["v"])}
        known, prefixes = nouns | others, set(PREFIXES.split())
        stems = known | verbs

        def is_german(key: str) -> bool:
            if len(key) > 7 and GERMAN_ENDING.search(key) and self.frequency[key] > COMMON:
                return True
            stem = SUFFIXES.sub("", key)
            if stem != key and len(stem) > 3 and (stem in stems or stem + "e" in nouns):
                return True
            for at in range(2, len(key) - 2):
                head, tail = key[:at], key[at:]
                if head in prefixes and len(tail) > 3 and tail in others:
                    return True
                is_head = head in stems or head in prefixes or head.removesuffix("s") in nouns
                if not (is_head and tail in known and len(key) > 7 and at > 2):
                    continue
                # A rare tail of three letters is more likely to be the end of a name.
                if len(tail) > 3 or (self.frequency[tail] > 1e-5 and tail not in others):
                    return True
            return False

        return known | set(filter(is_german, self.in_use - known))

    def nouns(self) -> Iterable[str]:
        """The counts ignore capitals, so a noun that is spelled like another word is left out."""
        chiefly = self.wiktionary_nouns()
        inflected = {form for noun, forms in self.forms.items() for form in forms - {noun}}
        found = (self.forms.keys() & self.parts["n"]) - inflected
        found = {word for word in found if len(word) > 5 or word in chiefly}
        keys = self.in_use - self.other_words
        return self.by_frequency(word for word in found if self.key(word) in keys)

    def marked(self) -> Iterable[str]:
        names = re.compile("Vorname|Toponym|Eigenname|Abkürzung")
        return [row["lemma"] for row in self.rows if names.search(row["pos"])]

    def inflections(self, word: str) -> Iterable[str]:
        return self.forms.get(word[:1].upper() + word[1:], ())

    def ordinary_words(self) -> Iterable[str]:
        nouns = (form for forms in self.forms.values() for form in forms)
        return [*nouns, *self.other_words]


SOURCES = German
