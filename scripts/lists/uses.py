"""A sense under an English word, and which of a word's senses are shown."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from referee.languages import ENGLISH
from referee.word_lists import word_list
from scripts.lists import offensive, senses, themes, wordnet
from scripts.lists.sources import HERE

# A weight is about the number of languages that translate a sense. A second sense is shown if it
# weighs this much, and this share of the first.
COMMON, SHARE = 32, 0.22
# A labelled sense weighs far more than any other, and a second labelled sense half as much.
LABELLED = 10_000
# The labels below this heading of `definitions.txt` are not in the lexicon.
ENGLISH_ONLY = "\n# For English only\n"


class Use(NamedTuple):
    """A sense under one of its English words."""

    base: str
    part: str
    gloss: str
    weight: float = 0
    number: str = ""
    """If it has one, its gloss is kept apart, for every word that refers to it."""
    synset: str = ""
    """As in `02084071-n`, if it is WordNet's."""
    themes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.base}|{self.part}|{self.number or self.gloss}"


def by_weight(uses: Iterable[Use]) -> list[Use]:
    return sorted(uses, key=lambda use: -use.weight)


def labelled_lines(text: str) -> Iterator[tuple[str, str]]:
    """The two sides of each `word = value` line."""
    for line in text.splitlines():
        word, _, value = map(str.strip, line.partition("#")[0].partition("="))
        if word and value:
            yield word, value


def definition_labels(*, english_only: bool) -> Iterator[tuple[str, list[Use]]]:
    """The keys and senses of `definitions.txt`, below its last heading or above it."""
    shared, _, own = (HERE / "definitions.txt").read_text("utf-8").partition(ENGLISH_ONLY)
    for word, labels in labelled_lines(own if english_only else shared):
        if ":" not in word:
            yield ENGLISH.name_key(word), [*_labelled_uses(word, labels)]


def _labelled_uses(word: str, labels: str) -> Iterator[Use]:
    """See the top of `definitions.txt` for the form of a label."""
    for place, label in enumerate(labels.split(" | ")):
        head, _, text = label.partition(": ")
        part, *on = head.split()
        base = word.lower() if place and "places" not in on else word
        base = word.title() if "places" in on else base
        yield Use(base, part.strip("-"), text, LABELLED / (1 + place), f"0{place}", "", tuple(on))


@cache
def impolite() -> set[str]:
    return wordnet.kinds_of(*offensive.IMPOLITE.split(), "semen.1", "contraceptive.1")


def synset_of(use: Use) -> wordnet.Synset:
    return wordnet.synsets(use.part)[use.synset[:8]]


def is_concrete(use: Use) -> bool:
    return use.synset.endswith("n") and synset_of(use).file in senses.THING_FILES


def _are_alike(one: Use, other: Use) -> bool:
    """Whether two senses are shades of one, as a kind of thing and a wider kind are."""
    if one.part != other.part or not (one.synset and other.synset):
        return one.name == other.name
    first, second = synset_of(one), synset_of(other)
    is_linked = any(to == other.synset[:8] for _, to in first.pointers)
    # Two tools may have nothing in common, but two senses in another of WordNet's files mostly do.
    is_same_kind = first.file == second.file and first.file != senses.ARTIFACT
    words = [set(re.findall(r"\w{5,}", use.gloss)) for use in (one, other)]
    return is_linked or is_same_kind or len(words[0] & words[1]) > 1


def may_follow(first: Use, second: Use) -> bool:
    """A second sense has to be a different one, and polite."""
    return not _are_alike(first, second) and second.synset[:8] not in impolite()


def commonest(uses: list[Use]) -> list[Use]:
    """The first sense, and a second if that is common too."""
    first, *others = uses
    if first.weight >= LABELLED:
        return [use for use in uses if use.weight >= LABELLED / 2][:2]
    for use in others:
        # Two abstract senses are seldom as far apart as a bird and a machine are.
        doubt = 1 if is_concrete(first) and is_concrete(use) else 1.6
        is_common = use.weight >= doubt * max(COMMON, SHARE * first.weight)
        if is_common and may_follow(first, use):
            return [first, use]
    return [first]


def chosen(word: str, uses: list[Use], shown: list[Use]) -> Iterator[tuple[str, Use]]:
    """The start of each of a word's entries, and the use that it leads to."""
    yield from ((f"{word}={place}", use) for place, use in enumerate(shown))
    for theme in themes.KINDS:
        on_theme = next((use for use in uses if theme in use.themes), shown[0])
        if on_theme.name != shown[0].name:
            yield f"{word}:{theme}=0", on_theme


def on_themes(code: str) -> set[str]:
    return {key for theme in themes.KINDS for key in word_list(f"{code}-{theme}").starting("")}
