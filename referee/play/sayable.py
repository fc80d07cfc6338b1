"""The words that a computer may say, or a hint lead to."""

from collections.abc import Iterator

from referee.languages.language import Starts
from referee.options import AnyOptions
from referee.play.base import Play
from referee.play.demands import Demand
from referee.play.unused_words import WordGroup
from referee.word_lists import lists_of
from referee.words import word_tiers


def groups(options: AnyOptions, level: str, starts: Starts) -> list[WordGroup]:
    """The best come first. Past its everyday nouns, only hard says a word that is not common."""
    first, *later = word_tiers.sayable(options, level)
    # The host's own list has no frequencies, and is taken on trust.
    common = word_tiers.frequent(options.language)[:2] + lists_of(options.language)[1:]
    among = () if level == "hard" else common
    best = [WordGroup(first, start) for start in starts]
    return best + [WordGroup(tier, start, among=among) for tier in later for start in starts]


def unused(play: Play, level: str, demand: Demand) -> Iterator[str]:
    """Those that could be played, the best first."""
    for group in groups(play.options, level, demand.starts(play.chain)):
        yield from play.unused(group, demand)
