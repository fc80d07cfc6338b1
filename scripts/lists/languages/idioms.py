"""Tells a Chinese idiom from a plain phrase of four characters, by what it is made of."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping


def likeness(
    idioms: Collection[str], phrases: Collection[str], frequency: Mapping[str, float]
) -> Callable[[str], float]:
    """Learn from examples of both, and give a score that is above 0 for what is more like an idiom.

    This is naive Bayes. Idioms favour some characters in each place, as in 低声下气 and 忍气吞声,
    and their parts are seldom words on their own, while those of 寒假作业 are.
    """

    def commonness(part: str) -> int:
        return round(math.log10(frequency.get(part) or 1e-9))

    def features(word: str) -> list[Hashable]:
        halves = sorted(map(commonness, (word[:2], word[2:])))
        threes = max(map(commonness, (word[:3], word[1:])))
        return [*enumerate(word), ("halves", *halves), ("threes", threes)]

    def share_among(words: Collection[str]) -> Callable[[Hashable], float]:
        counts = Counter(feature for word in words for feature in features(word))
        return lambda feature: (counts[feature] + 0.5) / len(words)

    of_idioms, of_phrases = share_among(idioms), share_among(phrases)
    return lambda word: sum(math.log(of_idioms(f) / of_phrases(f)) for f in features(word))
