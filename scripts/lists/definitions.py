"""The definitions of English words. `referee.words.definitions` describes the list."""

from collections.abc import Iterator
from pathlib import Path

from wordfreq import word_frequency

from referee.word_lists import word_list
from referee.words.definitions import ENGLISH_LIST
from referee.words.slurs import is_slur
from scripts.lists import senses, wordnet
from scripts.lists.languages import Sources
from scripts.lists.lexicon import headwords, largest_cities, lexicon
from scripts.lists.ranking import ranked, shown
from scripts.lists.sources import write
from scripts.lists.uses import (
    LABELLED,
    Use,
    by_weight,
    chosen,
    commonest,
    definition_labels,
    on_themes,
)


def with_all_labels(known: dict[str, list[Use]]) -> dict[str, list[Use]]:
    """The lexicon with the labels that the other languages do not draw on."""
    found = dict(known)
    for key, uses in definition_labels(english_only=True):
        found[key] = by_weight([*uses, *known.get(key, ())])
    return found


def _entries(folder: Path) -> Iterator[str]:
    known = with_all_labels(lexicon(folder))
    places = {key: [city._replace(weight=0)] for key, city in largest_cities(folder).items()}
    # The other languages refer to these glosses.
    referred = [use for each, use in headwords(folder).items() if senses.translations(folder)[each]]
    # A word that the dictionary lacks is defined for the table that votes on it.
    unlisted = {
        key
        for key, uses in known.items()
        if uses[0].weight >= LABELLED or (uses[0].base == key and word_frequency(key, "en"))
    }
    for word in sorted({*word_list().starting(""), *on_themes("en"), *unlisted}):
        uses = ranked(word, known)
        uses = uses + places.get(word, []) if word in word_list("en-cities") else uses
        if uses and not is_slur(word):
            for start, use in chosen(word, uses, shown(word, known, uses)):
                yield start + use.name
                referred.append(use)
            # They also refer to a base form's weightiest senses, which may not be shown here.
            is_inflected = any(wordnet.bases(word, part) for part in wordnet.PARTS)
            if word in lexicon(folder) and not is_inflected:
                referred += commonest(lexicon(folder)[word])
    yield from {use.name: f"{use.name}=0{use.gloss}" for use in referred if use.number}.values()


def build(sources: Sources) -> None:
    write(ENGLISH_LIST, _entries(sources.folder))
