"""The definitions of English words, and the English meanings of other languages' words."""

from collections.abc import Iterator

from referee.dictionary import word_list
from referee.slurs import is_slur
from scripts.lists import wordnet
from scripts.lists.languages import Sources
from scripts.lists.sources import playable, write


def definitions(dictionary: set[str]) -> Iterator[str]:
    """`word>base part` leads to `base part=gloss`, so that each gloss is kept once."""
    lemmas = playable(word for part in wordnet.PARTS for word in wordnet.senses(part))
    for word in dictionary.union(lemmas):
        for number, (base, part) in enumerate([] if is_slur(word) else wordnet.meanings(word)):
            yield f"{word}>{number}{base} {part}"
            yield f"{base} {part}={wordnet.gloss(base, part)}"


def build(sources: Sources) -> None:
    if sources.code == "en":
        write("definitions", definitions(set(word_list().starting(""))))
