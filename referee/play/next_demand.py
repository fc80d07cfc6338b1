"""What the next turn asks for, made easier if no real word could meet it."""

import math
from collections.abc import Iterable
from itertools import filterfalse, islice

from referee.play import sayable
from referee.play.base import Play
from referee.play.demands import Demand, demand_for
from referee.play.events import Accepted
from referee.play.unused_words import playable
from referee.word_lists import words_starting
from referee.words import word_tiers

# With fewer familiar words than this, an ending of two letters is a trap, and so is a syllable.
FEWEST_FAMILIAR, FEWEST_ON_A_SYLLABLE = 12, 3
FEWEST_OBSCURE = 25
# A letter can have 100,000 words. If none of the first of them will do, the turn is relaxed.
MOST_CANDIDATES = 3000


def next_demand(
    play: Play, move: Accepted | None, *, turn: int | None, computer: str = ""
) -> Demand:
    """The demand after a move that is not applied yet. For a `computer`, give its level."""
    options, chain, last = play.options, play.chain, play.chain.last
    if options.twist == "none" and not (options.checks_words or computer or play.demand.relaxed):
        return play.demand
    # The word is added and then taken back, as copying the chain would not take constant time.
    if isinstance(move, Accepted):
        chain.add(move.word, move.position)
    try:
        demand = demand_for(options, play.seed, turn, chain)
        # A computer is bound to real words even with the dictionary off, and so is a syllable:
        # nobody could be asked for a word that starts with `ción`.
        if not (options.checks_words or computer or demand.link):
            return demand
        is_spared = bool(computer) and _is_spared(play, demand, computer)
        *harder, easiest = demand.relaxations(
            play.language, to_any_letter=options.checks_words or is_spared
        )
        return next(
            (each for each in harder if _can_be_met(play, each, computer, is_spared)), easiest
        )
    finally:
        if isinstance(move, Accepted):
            chain.drop(move.word)
            chain.go_back_to(last)


def is_dead_end(play: Play, word: Accepted, following: Demand) -> bool:
    """Whether the turn after a player's word was relaxed to any letter. A made-up word is none."""
    is_real = not word.by_vote and play.is_real(word.word)
    return following.relaxed and not following.overlap and bool(word.seat) and is_real


def follows_unknown_word(play: Play) -> bool:
    return bool(play.chain.last) and not play.is_real(play.chain.last)


def _is_spared(play: Play, demand: Demand, computer: str) -> bool:
    """Whether a computer that has no reply may start with any letter, and need not concede.

    A made-up word must never beat it, nor one that only a word too rare for its level can follow.
    """
    if play.options.theme != "none" or follows_unknown_word(play):
        return True
    if computer == "hard":
        return False
    *_, plain = demand.relaxations(play.language, to_any_letter=False)
    return not any(sayable.unused(play, computer, plain)) and _has_words(
        play, plain, word_tiers.all_sayable(play.options)
    )


def _can_be_met(play: Play, demand: Demand, computer: str, is_spared: bool) -> bool:
    """A computer knows few words, so it is not held to a twist for which it has none."""
    is_twisted = play.options.twist not in ("none", "faster") and not demand.relaxed
    if computer and (is_spared or is_twisted) and not any(sayable.unused(play, computer, demand)):
        return False
    # The rarest words are the least likely to have been used, so they are tried first.
    familiar, has_theme = word_tiers.familiar(play.options)[::-1], play.options.theme != "none"
    if demand.overlap > 1 or (demand.link and play.language.links[demand.link].is_harder):
        enough = FEWEST_ON_A_SYLLABLE if demand.link else FEWEST_FAMILIAR
        enough = math.ceil(enough / 4) if has_theme else enough
        return _has_words(play, demand, familiar, enough) and _starts_a_common_noun(play, demand)
    return _has_words(play, demand, familiar) or _has_obscure_words(play, demand)


def _starts_a_common_noun(play: Play, demand: Demand) -> bool:
    """Familiar words include names and foreign ones, for which there is no hint to give.

    A noun that has been used counts too, or a long chain would lose its twist.
    """
    for group in sayable.groups(play.options, "easy", demand.starts(play.chain)):
        words = words_starting(group.lists, group.opening)
        if any(word != group.opening and group.admits(word) for word in words):
            return True
    return False


def _has_obscure_words(play: Play, demand: Demand) -> bool:
    """A theme's list ends in names that nobody knows, so a few of those are not enough."""
    enough = 1 if play.options.theme == "none" else FEWEST_OBSCURE
    if _has_words(play, demand, word_tiers.accepted(play.options), enough):
        return True
    starts = demand.allowed_starts(play.chain)
    servers_own = sorted(word for word in play.vocabulary.own_words if word.startswith(starts))
    return _has_enough(play, demand, servers_own, 1)


def _has_words(play: Play, demand: Demand, lists: word_tiers.ListNames, enough: int = 1) -> bool:
    linked = (word for start in demand.starts(play.chain) for word in words_starting(lists, start))
    return _has_enough(play, demand, islice(linked, MOST_CANDIDATES), enough)


def _has_enough(play: Play, demand: Demand, linked: Iterable[str], enough: int) -> bool:
    free = filterfalse(play.vocabulary.refuses, playable(linked, demand, play.chain))
    return any(islice(free, enough - 1, None))
