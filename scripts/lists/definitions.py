"""The definitions of English words. `referee.words.definitions` describes the list."""

import re
from collections.abc import Iterator
from pathlib import Path

from wordfreq import word_frequency

from referee.languages import ENGLISH
from referee.word_lists import word_list
from referee.words.definitions import ENGLISH_LIST
from referee.words.slurs import is_slur
from scripts.lists import meanings, senses, wordnet
from scripts.lists.glosses import gloss
from scripts.lists.languages import Sources
from scripts.lists.lexicon import headwords, largest_cities, lexicon
from scripts.lists.sources import write
from scripts.lists.uses import LABELLED, TRIES, Use, by_weight, chosen, commonest, on_themes

__all__ = ["build", "gloss"]


def _bases(word: str, part: str) -> list[str]:
    """Unlike WordNet's own, these may be words that it lacks, such as `vlog` for `vlogging`."""
    rules = [rule.split(":") for rule in wordnet.ENDINGS[part].split() if not word.endswith("ss")]
    stems = [word.removesuffix(end) + stem for end, stem in rules if word.endswith(end)]
    if part == "verb" and (doubled := re.fullmatch(r"(.*(.))\2(ed|ing)", word)):
        stems.append(doubled[1])
    return wordnet.bases(word, part) + [stem for stem in stems if stem not in wordnet.senses(part)]


def uses_of(folder: Path, word: str) -> list[Use]:
    """A word's own senses and those of the words that it inflects, the weightiest first."""
    known = lexicon(folder)
    own = known.get(word, [])
    if own and own[0].weight >= LABELLED:
        return own
    found, is_word = [*own], any(use.base.islower() for use in own)
    for part in wordnet.PARTS:
        choices = [[u for u in known.get(b, ()) if u.part == part] for b in _bases(word, part)]
        uses = max(filter(None, choices), key=lambda uses: uses[0].weight, default=[])
        share = 0.7 if is_word else 1
        # `tops` is a plural before it is a verb, if the word's own label says that it is a noun.
        is_passed_over = uses and known[ENGLISH.name_key(uses[0].base)][0].weight >= LABELLED
        labelled = [use for use in uses if use.weight >= LABELLED / 2]
        for use in labelled or uses:
            weight = use.weight / 80 if labelled else use.weight / (3 if is_passed_over else 1)
            # `wales` and `paris` are far too frequent to be plurals of `wale` and `pari`.
            is_rarer = own and word_frequency(use.base, "en") < word_frequency(word, "en") / 10
            found.append(use._replace(weight=weight * share * (0.1 if is_rarer else 1)))
    return by_weight(found)


def _entries(folder: Path) -> Iterator[str]:
    places = {key: [city._replace(weight=0)] for key, city in largest_cities(folder).items()}
    # The other languages refer to these glosses.
    referred = [use for each, use in headwords(folder).items() if senses.translations(folder)[each]]
    # A word that the dictionary lacks is defined for the table that votes on it.
    unlisted = {
        key
        for key, uses in lexicon(folder).items()
        if uses[0].weight >= LABELLED or (uses[0].base == key and word_frequency(key, "en"))
    }
    for word in sorted({*word_list().starting(""), *on_themes("en"), *unlisted}):
        uses = uses_of(folder, word)
        uses = uses + places.get(word, []) if word in word_list("en-cities") else uses
        if uses and not is_slur(word):
            for start, use in chosen(word, uses, commonest(uses)):
                yield start + use.name
                referred.append(use)
    yield from {use.name: f"{use.name}=0{use.gloss}" for use in referred if use.number}.values()


def build(sources: Sources) -> None:
    if sources.code == "en":
        write(ENGLISH_LIST, _entries(sources.folder), tries=TRIES)
    else:
        meanings.build(sources)
