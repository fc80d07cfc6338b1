"""The meanings of the words that Wiktionary or a wordnet ties to WordNet's senses."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from pathlib import Path

from wordfreq import word_frequency

from referee.languages import ENGLISH
from scripts.lists import freedict, senses, themes
from scripts.lists.glosses import is_decent
from scripts.lists.languages import Sources
from scripts.lists.lexicon import (
    FREEDICT_PARTS,
    LETTERS,
    PART_WEIGHTS,
    headwords,
    lexicon,
    spellings,
)
from scripts.lists.senses import Weights, weights_by_word
from scripts.lists.uses import Use, commonest

Found = dict[str, list[Use]]
# The wordnets whose licences let them be shipped.
WORDNETS = {
    "id": "msa/wn-data-ind.tab",
    "it": "ita/wn-data-ita.tab",
    "pt": "por/wn-data-por.tab",
    "es": "mcr/wn-data-spa.tab",
}
# Dictionaries between two of the languages. A word means what its translations have in common.
BRIDGES = """
deu-fra deu-spa deu-rus deu-ind fra-spa fra-por fra-ita fra-tur fra-rus fra-deu ita-spa por-fra
por-spa eng-ind
"""
CODES = {table: code for code, table in senses.TABLES.items()}
# A frequent word gets the plain name of its sense: it means `place`, and not `position`.
PLAIN = {"amount", "child", "country", "help", "place", "problem", "way", "world"}
FREQUENT = 3e-5


def english(folder: Path, text: str, part: str = "") -> Use:
    """An English word as a meaning. It has a gloss only if it has no second common sense."""
    name = text.removeprefix("to ")
    uses = lexicon(folder).get(ENGLISH.name_key(name), [])
    uses = [use for use in uses if use.base.istitle() == name.istitle()] or uses
    part = "verb" if name != text else part
    if not (fitting := [use for use in uses if part in ("", use.part)]):
        return Use(name, part, "")
    first, *second = commonest(fitting)
    rival = max((use.weight for use in uses if use is not first), default=0)
    # WordNet's `black cat` is a marten, which is far better known by another name.
    head = headwords(folder).get(first.synset, first)
    is_sure = first.weight > 2 * rival and (head.name == first.name or " " not in name)
    if is_sure and first.base.lower() == name.lower():
        return first
    on = tuple(theme for use in (first, *second) for theme in use.themes)
    return Use(name, first.part, "", themes=on)


def is_short(sources: Sources, key: str) -> bool:
    """Whether a word is too short to be a move, as 猫 is. People still look it up."""
    language = sources.language
    is_too_short = len(key) < language.min_letters or len(key.split()) < language.parts
    return is_too_short and language.is_word(" ".join([key] * language.parts))


def key_of(sources: Sources, word: str) -> str:
    key = sources.key(word)
    return key if is_short(sources, key) else themes.name_key(sources, word)


def _cognate(word: str, head: Use) -> tuple[Use, bool]:
    """The sense under the English word that looks like this one, and whether there is one."""
    plain = ENGLISH.key(word)
    names = spellings(head.part)[head.synset[:8]]
    likeness = {name: SequenceMatcher(None, plain, name.lower()).ratio() for name in names}
    name = max(names, key=likeness.__getitem__)
    if likeness[head.base] >= 0.65 or likeness[name] < 0.7:
        return head, likeness[head.base] >= 0.7
    if word_frequency(name, "en") < 1e-6 or not (
        re.fullmatch("[a-z]{5,}", name) and is_decent(name)
    ):
        return head, False
    return head._replace(base=name, number=head.name), True


def _plain(folder: Path, use: Use) -> Use:
    names = PLAIN.intersection(spellings(use.part)[use.synset[:8]])
    if not names or use.base in PLAIN or use.part != "noun":
        return use
    return english(folder, min(names), "noun")._replace(synset=use.synset)


def _linked(folder: Path, code: str) -> dict[str, Weights]:
    """Each word's synsets, with how well the sources attest them."""
    found = weights_by_word()
    if code == "en":
        for uses in lexicon(folder).values():
            for use in commonest(uses):
                found[use.base][use.synset] = 1
        return found
    for synset, word in senses.wiktionary_table(folder, code):
        found[word.replace("\u0301", "")][synset] = 1
    if code in WORDNETS:
        for synset, word in set(senses.table(folder / senses.CORPORA / "omw-1.4" / WORDNETS[code])):
            found[word][synset] += 0.6 if found[word][synset] >= 1 else 0.25
    return found


def _bridged(folder: Path, code: str) -> dict[str, Weights]:
    """The synsets of each word's translations. Each language has one vote to share out."""
    ballots: dict[tuple[str, str], Weights] = defaultdict(lambda: defaultdict(float))
    for pair in BRIDGES.split():
        source, target = (CODES[table] for table in pair.split("-"))
        if code not in (source, target):
            continue
        other = target if code == source else source
        linked = _linked(folder, other)
        for entry in freedict.entries(pair):
            letter = LETTERS.get(FREEDICT_PARTS.get(entry.part, ""))
            for place, text in enumerate(entry.translations):
                text = re.sub(r"\[.*?\]|\u0301", "", text).strip()
                word, bridge = (entry.word, text) if code == source else (text, entry.word)
                weights = {
                    synset: attested * (1 + senses.translations(folder)[synset])
                    for synset, attested in linked.get(bridge, {}).items()
                    if synset[-1:] == letter
                }
                for synset, weight in weights.items():
                    ballots[word, other][synset] += weight / sum(weights.values()) / (1 + place)
    found = weights_by_word()
    for (word, _), votes in ballots.items():
        for synset, vote in votes.items():
            found[word][synset] += vote / max(1, sum(votes.values()))
    return found


def from_wordnet(sources: Sources) -> Found:
    """A sense weighs more if it is an everyday one, and if this is the usual word for it."""
    folder, heads = sources.folder, headwords(sources.folder)
    linked, bridged = _linked(folder, sources.code), _bridged(folder, sources.code)
    for word, votes in bridged.items():
        for synset, vote in votes.items():
            if synset in linked[word] or vote >= 0.6:
                linked[word][synset] += vote
    usual: Weights = defaultdict(float)
    frequency = {word: sources.frequency[sources.key(word)] + 1e-7 for word in linked}
    for word, synsets in linked.items():
        for synset in synsets:
            usual[synset] = max(usual[synset], frequency[word])
    found: Found = defaultdict(list)
    for word, synsets in linked.items():
        for synset, attested in synsets.items():
            if head := heads.get(synset):
                fame = senses.translations(folder)[synset] + min(head.weight, 100) / 2 + 2
                weight = attested * fame * (frequency[word] / usual[synset]) ** 0.15
                # A frequent word seldom has only a rare word to match it in English.
                ratio = (word_frequency(head.base, "en") + 1e-7) / frequency[word]
                weight *= min(1, 3 * ratio) ** 0.3 * PART_WEIGHTS[head.part]
                use, is_cognate = _cognate(word, head)
                if frequency[word] >= FREQUENT and not is_cognate:
                    use = _plain(folder, use)
                if sources.code == "id" and attested < 0.5:
                    # Wordnet Bahasa often ties a word to the wrong sense of the right English one.
                    use = use._replace(gloss="", number="")
                weight *= 1.8 if is_cognate else 1
                found[key_of(sources, word)].append(use._replace(weight=weight))
    return found
