"""The sources of English."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from referee.languages.english import fold
from scripts.lists import freedict, places, senses, wordnet
from scripts.lists.languages.base import Sources
from scripts.lists.sources import debian, packed, playable

SCOWL = debian("dict/scowl")
SPELLINGS = re.compile(
    r"(english|american|british|british_z|canadian|australian|(\w+_)?variant_[12])-words\.(\d+)"
)
LARGEST_SIZE = 70
# A word that SCOWL lacks needs this share of running text.
IN_USE = 5e-8
PROPER_KINDS = "language.1 religion.1 religion.2 religious_person.1 inhabitant.1 native.2"
# The hard computer knows rarer nouns where they start or end with a letter that few words have.
NOUN_SIZES = (("[qxyz].*", 70), (".*[xzjqvu]", 70), ("[jk].*|.*[kw]", 60), (".*", 50))
# Each ending of a noun, and what replaces it in the plural. The first that fits is the usual one.
PLURALS = (
    ("(?<=[^aeiou])y$", "ies"), ("(?<=[sxz])$|(?<=[cs]h)$", "es"), ("$", "s"), ("(?<=o)$", "es"),
    ("man$", "men"), ("fe?$", "ves"), ("oose$", "eese"), ("ouse$", "ice"),
    ("us$", "i"), ("(?<=a)$", "e"),
)  # fmt: skip


@cache
def scowl_sizes() -> dict[str, int]:
    """The smallest of SCOWL's lists that has each word. The smaller, the better known."""
    sizes: dict[str, int] = {}
    for path in SCOWL.iterdir():
        if (match := SPELLINGS.fullmatch(path.name)) and (size := int(match[3])) <= LARGEST_SIZE:
            for word in playable(fold(path.read_text("utf-8")).split()):
                sizes[word] = min(size, sizes.get(word, size))
    return sizes


def scowl_names() -> set[str]:
    """Its names and abbreviations, in small letters. The counts cannot tell these from words."""
    paths = [path for path in SCOWL.iterdir() if re.search("upper|proper|abbrev", path.name)]
    known = (path for path in paths if int(path.suffix[1:]) <= LARGEST_SIZE)
    return {word for path in known for word in fold(path.read_text("utf-8")).split()}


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


def is_chiefly_noun(word: str) -> bool:
    """Whether a word is the base form of a common noun more often than it is anything else."""
    entries = [wordnet.synsets("noun")[offset] for offset in wordnet.senses("noun").get(word, ())]
    common = [entry for entry in entries if word not in entry.capitalised]
    if not common or wordnet.bases(word, "noun") or wordnet.bases(word, "verb"):
        return False
    others = {part: len(wordnet.senses(part).get(word, ())) for part in wordnet.PARTS[1:]}
    if others["adj"] and len(common) <= others["adj"]:
        return False
    other_uses = sum(wordnet.uses(word, part).total() + count / 2 for part, count in others.items())
    return wordnet.uses(word, "noun").total() + len(common) > other_uses


def usual_spellings() -> set[str]:
    """The words that are spelled so in America, so that computers do not say two of a kind."""
    paths = (path for name in ("english", "american") for path in SCOWL.glob(f"{name}-words.*"))
    return {word for path in paths for word in path.read_text("utf-8").split()}


class English(Sources):
    code = "en"
    countries = ("US", "GB", "CA", "AU", "IE", "NZ")
    most_uncommon = 15_000

    def words(self) -> Iterable[str]:
        cities = (self.language.name_key(name) for name in places.cities(self, 300_000, 300_000))
        names = {*peoples_and_faiths(), *cities} - known_typos(self.folder)
        return {*scowl_sizes(), *names, *self.newer_words()}

    def newer_words(self) -> set[str]:
        """Wiktionary's words that SCOWL lacks, if they are in use, and their plurals that are."""
        entries = [entry for entry in freedict.entries("eng-fin") if entry.word.islower()]
        taken = {*scowl_sizes(), *scowl_names(), *known_typos(self.folder)}
        words = {entry.word for entry in entries if entry.part in ("n", "v", "adj", "adv")}
        words = {word for word in playable(words - taken) if len(word) > 4}
        words = {word for word in words if self.frequency[word] >= IN_USE}
        nouns = words.intersection(entry.word for entry in entries if entry.part == "n")
        plurals = {form for noun in nouns for form in self.inflections(noun)} - taken
        return words | {form for form in plurals if self.frequency[form] and form[-4:] != "mans"}

    def nouns(self) -> Iterable[str]:
        sizes = scowl_sizes()

        def is_known(word: str) -> bool:
            return sizes[word] <= next(n for shape, n in NOUN_SIZES if re.fullmatch(shape, word))

        known = filter(is_known, usual_spellings() & sizes.keys())
        return self.by_frequency(filter(is_chiefly_noun, known))

    def marked(self) -> Iterable[str]:
        return wordnet.offensive_words()

    def inflections(self, word: str) -> Iterable[str]:
        """The plurals that SCOWL has, or the regular one of a word that it lacks."""
        last = re.split("[ _-]", fold(word))[-1]
        start = fold(word).removesuffix(last)
        forms = [re.sub(old, new, last, count=1) for old, new in PLURALS if re.search(old, last)]
        if last not in scowl_sizes():
            return [] if re.search("[^su]s$", last) else [start + forms[0]]
        # WordNet tells a plural from a word that only looks like one, as `caves` is not of `cafe`.
        forms[1:] = [form for form in forms[1:] if last in wordnet.bases(form, "noun")]
        forms = [form for form in forms if form in scowl_sizes()]
        # Beside a plural such as `wolves` or `geese`, the regular form is only a verb's.
        mutated = [form for form in forms if not form.startswith(last) and form[-1] != "i"]
        return [start + form for form in mutated or forms]

    def ordinary_words(self) -> Iterable[str]:
        return [word for word, size in scowl_sizes().items() if size <= 50]

    def noun_forms(self, nouns: set[str]) -> Iterable[str]:
        """The plurals, less those that mean something else, as `nuts` does."""
        others = {word for part in wordnet.PARTS for word in wordnet.senses(part)}
        others -= senses.english_things(self.folder).keys()
        return wordnet.plurals(nouns, scowl_sizes().keys() - others)

    def senses(self) -> Iterator[senses.Sense]:
        """WordNet also has the Latin name of each species, which is no English."""
        for sense in super().senses():
            *start, last = sense.word.split("_")
            is_species = sense.thing and wordnet.synsets("noun")[sense.thing].file == senses.ANIMAL
            if not (start and is_species) or last in scowl_sizes():
                yield sense


SOURCES = English
