"""Puts the senses of an English word in the order in which a reader expects them.

The lexicon's weights suit the other languages, whose sources tie mostly nouns to WordNet. They make
too much of a rare sense that is well translated, as `run` is for a ladder in a stocking. So here
they are weighed again, by how often WordNet's tagged texts use the word in each way.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from wordfreq import word_frequency

from referee.word_lists import word_list
from scripts.lists import freedict, senses, wordnet
from scripts.lists.lexicon import PART_WEIGHTS
from scripts.lists.uses import LABELLED, Use, by_weight, commonest, is_concrete, synset_of

Lexicon = Mapping[str, list[Use]]

# A weight is multiplied by this power of a count. Every count is given a few uses to start with.
TRUST, UNSEEN = 0.8, 2
# Translations are good evidence for nouns. So a noun's sense only loses weight, and only if it has
# less than this share of the uses of a noun that was counted this often.
RARE_SENSE, WELL_COUNTED = 0.15, 25
# The tagged texts count all a word's forms together. This is about the share of each ending.
FORM_SHARES: dict[str, dict[str, float]] = {
    "noun": {"": 0.75},
    "verb": {"": 0.4, "s": 0.06, "ing": 0.18},
    "adj": {"": 1, "er": 0.03, "est": 0.03},
    "adv": {"": 1},
}
OTHER_FORMS = 0.3
# What counts for an everyday noun, and for one that names a thing.
EVERYDAY_NOUN, EVERYDAY_THING = 1.8, 5
# What counts for the own sense of a word that also looks like a plural or a comparative.
OWN_SENSE = 4
# A plural's own sense is shown second if it weighs this much.
KNOWN_SENSE = 12
# What is left of the weight of a bodily sense.
BODILY_SHARE = 0.02
# Two glosses that share only words with these starts have nothing in common.
STOP_STEMS = {"that", "with", "whic", "from", "used", "usua", "espe", "some", "plur"}
DEVICE_KINDS = "device.1 equipment.1 appliance.2 implement.1"
DEVICE = re.compile(r"\b(device|machine|computer|tool|appliance|apparatus|instrument|utensil)\b")
DOER = re.compile(r"(?i)\b(who|person|someone|somebody|player|worker|operator)\b")
BODILY_KINDS = "genitalia.1 testis.1 buttocks.1 anus.1 body_waste.1 semen.1 sexual_intercourse.1"
BODILY = re.compile(
    r"\b(urin(e|at)|defecat|fa?ec(es|al)|excrement|bowels|sexual(ly)? (inter|arous|activ|stimul)"
    r"|(have|anal|oral) sex|sex appeal|copulat|masturbat|orgasm|ejaculat|genital|penis|testic"
    r"|buttocks|intestinal gas|menstrua|vomit|contents of the stomach|woman's breast)"
)


def _bases(word: str, part: str) -> list[str]:
    """Unlike WordNet's own, these may be words that it lacks, such as `vlog` for `vlogging`."""
    rules = [rule.split(":") for rule in wordnet.ENDINGS[part].split() if not word.endswith("ss")]
    stems = [word.removesuffix(end) + stem for end, stem in rules if word.endswith(end)]
    if part == "verb" and (doubled := re.fullmatch(r"(.*(.))\2(ed|ing)", word)):
        stems.append(doubled[1])
    return wordnet.bases(word, part) + [stem for stem in stems if stem not in wordnet.senses(part)]


@cache
def _wiktionary_nouns() -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for entry in freedict.entries("eng-fin"):
        if entry.part == "n":
            found[entry.word] += entry.lines[1:]
    return dict(found)


@cache
def _synsets_under(kinds: str) -> set[str]:
    return {f"{offset}-n" for offset in wordnet.kinds_of(*kinds.split())}


def _count(use: Use) -> int:
    """How often the tagged texts use a word in this sense.

    Many of WordNet's counts have the sense numbers of an older edition. Its senses are in the order
    of their counts, so sorting the counts puts that right.
    """
    counts = sorted(wordnet.uses(use.base.lower(), use.part).values(), reverse=True)
    return counts[int(use.number) - 1] if use.synset and int(use.number) <= len(counts) else 0


def _support(use: Use) -> float:
    """How much speaks for a sense, against the word's others in that part of speech."""
    if is_bodily(use):
        return BODILY_SHARE
    count = _count(use) + UNSEEN
    total = wordnet.uses(use.base.lower(), use.part).total()
    if use.part != "noun":
        return math.pow(count, TRUST)
    return min(1, count / (RARE_SENSE * total)) if total >= WELL_COUNTED else 1


def is_bodily(use: Use) -> bool:
    """Whether a sense is one of sex or the toilet, and the word is not simply the name for it."""
    if not use.synset or (synset_of(use).words[0] == use.base and use.number == "1"):
        return False
    return use.synset in _synsets_under(BODILY_KINDS) or bool(BODILY.search(use.gloss))


def _is_from_verb(word: str) -> bool:
    """Whether a word names what does something, as `printer` does and `spider` does not."""
    stem = re.sub("[eo]r$", "", word)
    return stem != word and any(s in wordnet.senses("verb") for s in (stem, f"{stem}e", stem[:-1]))


def _device_first(uses: list[Use]) -> list[Use]:
    """The tagged texts are old. In them a printer is a person, and a charger is a horse."""
    first, *others = uses
    device = next((use for use in others if use.synset in _synsets_under(DEVICE_KINDS)), None)
    if not (device and first.synset and _is_from_verb(first.base)):
        return uses
    if synset_of(first).file not in (senses.PERSON, senses.ANIMAL):
        return uses
    glosses = _wiktionary_nouns().get(first.base, [])
    is_only_device = device.weight > 0.2 * first.weight and not any(map(DOER.search, glosses))
    is_close = device.weight > 0.45 * first.weight and not _count(first)
    if not (any(map(DEVICE.search, glosses)) and (is_only_device or is_close)):
        return uses
    others[others.index(device)] = first._replace(weight=device.weight)
    return by_weight([device._replace(weight=first.weight), *others])


def _scaled(uses: list[Use], top: float) -> list[Use]:
    """Returns weights to the lexicon's scale, by which a second sense is chosen."""
    scale = top / max((use.weight for use in uses), default=1)
    return by_weight(use._replace(weight=use.weight * scale) for use in uses)


def _by_use(uses: list[Use]) -> list[Use]:
    """The senses of one word in one part of speech, with the most used first."""
    if labelled := [use for use in uses if use.weight >= LABELLED / 2]:
        # An inflected form may have senses of its own, so a label must not outweigh them all.
        top = max((use.weight for use in uses if use not in labelled), default=50)
        return [use._replace(weight=2 * top * (use.weight / LABELLED) ** 2) for use in labelled]
    # A word such as `dung` is still mainly a noun, though all that noun's senses are bodily.
    top = max((u.weight for u in uses if u.number == "1" or not is_bodily(u)), default=0.1)
    uses = _scaled([use._replace(weight=use.weight * _support(use)) for use in uses], top)
    return _device_first(uses) if uses[0].part == "noun" else uses


def _form_share(word: str, base: str, part: str) -> float:
    shares = FORM_SHARES[part]
    if word == base:
        return shares[""]
    return next((shares[end] for end in shares if end and word.endswith(end)), OTHER_FORMS)


def _readings(word: str, known: Lexicon) -> Iterator[tuple[str, list[Use]]]:
    """Each base form that a word may have, with its senses in one part of speech."""
    for part in wordnet.PARTS:
        for base in dict.fromkeys([word, *_bases(word, part)]):
            if uses := [use for use in known.get(base, ()) if use.part == part]:
                yield base, _by_use(uses)


def _likelihood(word: str, base: str, first: Use, known: Lexicon) -> float:
    """How much it counts for a reading that the word is often this form of this base."""
    part = first.part
    count = wordnet.uses(base, part).total() if first.base.islower() else _count(first)
    share = _form_share(word, base, part)
    likelihood = math.pow(count * share + UNSEEN, TRUST) / math.sqrt(PART_WEIGHTS[part])
    if part == "noun" and base in word_list("en-everyday"):
        likelihood *= EVERYDAY_THING if is_concrete(first) else EVERYDAY_NOUN
    if base == word:
        # `lighter` and `cooler` are devices before they are comparatives.
        is_device = first.synset in _synsets_under(DEVICE_KINDS) and _is_from_verb(word)
        return likelihood * OWN_SENSE if is_device or _is_own_plural(word, first) else likelihood
    # `wales` and `paris` are far too frequent to be plurals of `wale` and `pari`.
    is_rarer = word in known and word_frequency(base, "en") < word_frequency(word, "en") / 10
    # `tops` is a plural before it is a verb, if the word's own label says that it is a noun.
    labelled = {use.part for use in known[base] if use.weight >= LABELLED / 2}
    is_passed_over = labelled and part not in labelled
    return likelihood * 0.7 * (0.1 if is_rarer else 1) / (3 if is_passed_over else 1)


def _stems(text: str) -> set[str]:
    return set(re.findall(r"\b[a-z]{4}", text.lower())) - STOP_STEMS


def _is_own_plural(word: str, use: Use) -> bool:
    """Whether a plural has this sense today: Wiktionary lists it too, in some of the same words."""
    if not (use.part == "noun" and use.base == word and wordnet.bases(word, "noun")):
        return False
    stems = _stems(use.gloss) - _stems(word)
    return any(stems & _stems(text) for text in _wiktionary_nouns().get(word, ()))


def ranked(word: str, known: Lexicon) -> list[Use]:
    """A word's own senses and those of the words that it inflects, the likeliest first."""
    own = known.get(word, [])
    if own and own[0].weight >= LABELLED:
        return own
    found, top = [], 0.0
    for base, uses in _readings(word, known):
        likelihood = _likelihood(word, base, uses[0], known)
        found += [use._replace(weight=use.weight * likelihood) for use in uses]
        top = max(top, uses[0].weight)
    return _scaled(found, top)


def shown(word: str, known: Lexicon, uses: list[Use]) -> list[Use]:
    """The one or two of a word's ranked senses that are shown."""
    first, *others = uses
    if first.weight >= LABELLED:
        return commonest(uses)
    others = [use for use in others if not is_bodily(use)]
    # An ending quotes an everyday noun as a noun, so that sense has to be there.
    if first.part != "noun" and word in word_list("en-everyday"):
        return [first, *[use for use in others if use.part == "noun"][:1]]
    for use in known.get(word, ()) if first.base != word else ():
        is_new = not (is_bodily(use) or _stems(use.gloss) & _stems(first.gloss))
        if is_new and use.weight >= KNOWN_SENSE and _is_own_plural(word, use):
            return [first, use]
    return commonest([first, *others])
