"""What is taken from WordNet 3.0: kinds of thing, inflections and definitions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from scripts.lists.sources import debian

FOLDER = debian("wordnet")
PARTS = ("noun", "verb", "adj", "adv")
OFFENSIVE = re.compile(
    r"ethnic slur|(offensive|obscene|vulgar|derogatory|disparaging) (term|name|word|slang|ref)"
    r"|\((offensive|vulgar|obscene|derogatory)"
)
# Each ending of a regular inflection, and what it replaces.
ENDINGS = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh oes:o men:man ies:y",
    "verb": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "adj": "er:e est:e er: est:",
    "adv": "",
}


class Synset(NamedTuple):
    words: list[str]
    pointers: list[tuple[str, str]]
    gloss: str
    file: int
    """The number of its lexicographer file, which is a broad kind such as 5 for animals."""
    capitalised: set[str]
    """Those of its words that are names or abbreviations."""


def _lines(name: str) -> Iterator[str]:
    return (line for line in (FOLDER / name).read_text("latin-1").splitlines() if line[0] != " ")


def _joined(name: str) -> str:
    return re.sub(r"\(\w+\)$|['-]", "", name.lower())


@cache
def synsets(part: str) -> dict[str, Synset]:
    found = {}
    for line in _lines(f"data.{part}"):
        entry, _, gloss = line.partition(" | ")
        fields = entry.split()
        end = 4 + 2 * int(fields[3], 16)
        pointers = fields[end + 1 : end + 1 + 4 * int(fields[end])]
        links = list(zip(pointers[::4], pointers[1::4], strict=True))
        words = fields[4:end:2]
        capitalised = {_joined(word) for word in words if not word.islower()}
        found[fields[0]] = Synset([*map(_joined, words)], links, gloss, int(fields[1]), capitalised)
    return found


@cache
def senses(part: str) -> dict[str, list[str]]:
    """Each word's synsets, the commonest first."""
    rows = sorted(map(str.split, _lines(f"index.{part}")), key=lambda row: row[0].isalpha())
    return {_joined(row[0]): row[-int(row[2]) :] for row in rows}


@cache
def _irregular(part: str) -> dict[str, list[str]]:
    return {row[0]: row[1:] for row in map(str.split, _lines(f"{part}.exc"))}


@cache
def _counts() -> dict[tuple[str, str], Counter[int]]:
    counts: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for key, sense, count in map(str.split, _lines("cntlist.rev")):
        word, _, code = key.partition("%")
        counts[word, (*PARTS, "adj")[int(code[0]) - 1]][int(sense)] += int(count)
    return counts


def uses(word: str, part: str) -> Counter[int]:
    """How often each sense, numbered from 1, was met in WordNet's tagged texts."""
    return _counts().get((word, part), Counter())


def bases(word: str, part: str) -> list[str]:
    """The words of which this is an inflection."""
    rules = [rule.split(":") for rule in ENDINGS[part].split() if not word.endswith("ss")]
    regular = [word.removesuffix(end) + stem for end, stem in rules if word.endswith(end)]
    found = _irregular(part).get(word, regular)
    return [base for base in found if base != word and base in senses(part)]


def kinds_of(*roots: str) -> set[str]:
    """The synsets under these nouns, each given as `word.sense`."""
    waiting = [senses("noun")[root[:-2]][int(root[-1]) - 1] for root in roots]
    found = set()
    while waiting:
        if (offset := waiting.pop()) not in found:
            found.add(offset)
            waiting += [to for kind, to in synsets("noun")[offset].pointers if kind[0] == "~"]
    return found


def is_instance(offset: str) -> bool:
    """Whether a noun names one thing, as Paris does, and not a kind of thing."""
    return any(kind == "@i" for kind, _ in synsets("noun")[offset].pointers)


def nouns_in(offsets: set[str], *, mainly: bool = False) -> set[str]:
    """With `mainly`, only those whose commonest sense is there."""
    return {
        word
        for offset in offsets
        if not OFFENSIVE.search(synsets("noun")[offset].gloss)
        for word in synsets("noun")[offset].words
        if not mainly or senses("noun")[word][0] in offsets
    }


def offensive_words() -> Iterator[str]:
    for part in PARTS[:3]:
        for synset in synsets(part).values():
            if OFFENSIVE.search(synset.gloss):
                yield from synset.words


def plurals(nouns: set[str], among: Iterable[str]) -> set[str]:
    return {word for word in among if nouns.intersection(bases(word, "noun"))}
