"""The words that are evidence of a move: nouns that name things, and real words that always lose.

No source lists slang, and any common word may have some. So an everyday noun is listed if it
chiefly names a thing, and any other word only if it names nothing else and is as rare as the thing.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from wordfreq import get_frequency_dict

from referee.languages import Language
from referee.word_lists import word_list
from referee.words.definitions import define
from referee.words.dictionary import Vocabulary
from scripts.lists import glosses, places, wordnet
from scripts.lists.languages import Sources
from scripts.lists.senses import emoji, glossed, senses_in, things
from scripts.lists.sources import HERE, fingerprint, labelled, listed, write

# A word is rare if it has less than this share of running text.
RARE = 2e-6
# A word this many times as frequent as any English word for the thing chiefly means something else.
TOO_FREQUENT = 15
# A word has little but things in it if its other senses hold less than this share of its weight.
LITTLE_ELSE = 0.15

Weights = dict[str, float]
"""The weight of each thing that a word names, by its offset. All its other senses are under ""."""


@cache
def talked_of() -> set[str]:
    """The things that people mention while they play, such as their keyboard or their dinner."""
    return wordnet.kinds_of(*listed("chat-kinds.txt"))


@cache
def _ideas() -> set[str]:
    return set(listed("ideas.txt"))


@cache
def _by_gloss() -> dict[str, str]:
    return {glosses.gloss("noun", offset): offset for offset in wordnet.synsets("noun")}


def weighed(sources: Sources) -> dict[str, Weights]:
    found: dict[str, Weights] = defaultdict(lambda: defaultdict(float))
    for word, weight, thing in senses_in(sources.folder, sources.code):
        found[sources.language.key(word)][thing] += weight
    return found


def first_meaning(sources: Sources, key: str, code: str = "") -> str:
    """The thing that a word's first meaning names, if it names one."""
    code = code or sources.code
    for base, part, gloss in define(key, code)[:1]:
        if gloss and (offset := _by_gloss().get(gloss)):
            return offset if offset in things() else ""
        if part not in ("noun", ""):
            return ""
        if thing := glossed(sources.folder, base):
            return thing
        if code != "en" and base in word_list("en-nouns"):
            return first_meaning(sources, base, "en")
    return ""


def chief_things(sources: Sources, key: str, weights: Weights) -> set[str]:
    """The thing that is a word's first meaning, and its weightiest if it has little else."""
    is_little_else = weights.get("", 0) < LITTLE_ELSE * sum(weights.values())
    weightiest = max(weights, key=weights.__getitem__) if is_little_else else ""
    return {first_meaning(sources, key), weightiest} - {""}


def is_idea(sources: Sources, key: str) -> bool:
    """Whether a word's first meaning is an idea that people play, such as friendship."""
    meanings = define(key, sources.code)[:1]
    return any(meaning.base.removeprefix("the ") in _ideas() for meaning in meanings)


def in_english(named: Iterable[str]) -> float:
    """The share of running text of the commonest English word for any of these things."""
    shares: dict[str, float] = get_frequency_dict("en")
    synsets = wordnet.synsets("noun")
    return max(shares.get(word, 0) for thing in named for word in synsets[thing].words)


def is_plain(thing: str, code: str) -> bool:
    """Whether a sense is a kind of thing, and its English word convicts.

    A loanword such as клатч comes with the slang of the English word.
    """
    if not thing or thing in talked_of() or wordnet.is_instance(thing):
        return False
    names = wordnet.synsets("noun")[thing].words
    return code == "en" or any(name in word_list("en-nouns") for name in names)


def spoken(language: Language, key: str) -> str:
    """The usual reading of a word in kanji. Any other word stays as it is."""
    return next(iter(language.readings(key)), key) if language.readings else key


def everyday_things(sources: Sources, senses: dict[str, Weights]) -> set[str]:
    """The everyday nouns that chiefly name a thing, less those for what people talk of."""
    code = sources.code
    themed = sources.keys(labelled(code, "animals").said + labelled(code, "food").said)
    pictured = [each.word for each in emoji(sources.folder, code) if is_plain(each.thing, code)]
    everyday = themed | {*map(sources.key, [*sources.everyday_nouns(), *pictured])}
    everyday |= sources.keys(places.countries(sources))
    everyday |= {key for key in senses if spoken(sources.language, key) in everyday}

    def names_a_thing(key: str) -> bool:
        weights = senses.get(key, {})
        if not (named := chief_things(sources, key, weights)):
            # WordNet lacks most local dishes.
            is_dish = key in themed and sources.frequency[key] < TOO_FREQUENT * RARE
            return is_dish or is_idea(sources, key)
        expected = in_english({*named, *weights} - {""})
        is_likely = sources.frequency[key] < TOO_FREQUENT * max(RARE, expected)
        return is_likely and not named & talked_of()

    return set(filter(names_a_thing, everyday))


def other_things(sources: Sources, senses: dict[str, Weights]) -> set[str]:
    """The words that name nothing but things, and are used no more than that explains."""
    code, dictionary = sources.code, word_list(sources.code)

    def has_no_other_use(key: str) -> bool:
        said = spoken(sources.language, key)
        named = senses.get(key) or [first_meaning(sources, key)]
        if said not in dictionary or not all(is_plain(thing, code) for thing in named):
            return False
        explained = 0 if code == "en" else in_english(named)
        return sources.frequency[said] < max(RARE, explained)

    return set(filter(has_no_other_use, [*senses, *word_list(f"{code}-uncommon").starting("")]))


def chat_nouns(language: Language) -> set[str]:
    text = (HERE / "chat-nouns.txt").read_text("utf-8")
    lines = re.findall(rf"(?m)^{language.code}: (.*)", text)
    separator = "," if language.parts > 1 else None
    return {language.key(word) for line in lines for word in line.split(separator)}


def listable(language: Language, keys: set[str]) -> set[str]:
    """Those of the keys that offend nobody. A lone letter or syllable is too often a cry."""
    refuses, withheld = Vocabulary(language=language.code).refuses, set(listed("withheld.txt"))
    return {
        key
        for key in keys
        if language.is_word(spoken(language, key))
        and len(spoken(language, key)) > 1
        and not refuses(key)
        and fingerprint(key, language.code) not in withheld
    }


def build(sources: Sources) -> None:
    language, senses = sources.language, weighed(sources)
    chat = chat_nouns(language) | {*map(sources.key, sources.homographs())}
    nouns = (everyday_things(sources, senses) | other_things(sources, senses)) - chat
    nouns |= sources.keys(sources.noun_forms(nouns)) - chat
    # A word that a label took out of the dictionary convicts nobody.
    struck = sources.keys(labelled(sources.code, "words").removed)
    nouns -= {key for key in struck if key not in word_list(sources.code)}
    write(f"{sources.code}-nouns", listable(language, nouns))
    losing = {*map(sources.key, sources.losing_words())}
    write(f"{sources.code}-losing", listable(language, losing))
