"""What the next turn asks for, made easier if no real word could meet it."""

from itertools import islice

from referee import word_tiers
from referee.demands import Demand, demand_for
from referee.events import Accepted
from referee.play import Play

# With fewer familiar words than this, an ending of two letters is a trap, and so is a syllable.
FEWEST_FAMILIAR, FEWEST_ON_A_SYLLABLE = 12, 3
FEWEST_OBSCURE = 25


def next_demand(
    play: Play, move: Accepted | None, *, turn: int | None, for_computer: bool = False
) -> Demand:
    """The demand after a move that is not applied yet."""
    options, chain, last = play.options, play.chain, play.chain.last
    if options.twist == "none" and not (
        options.checks_words or for_computer or play.demand.relaxed
    ):
        return play.demand
    # The word is added and then taken back, as copying the chain would not take constant time.
    if isinstance(move, Accepted):
        chain.add(move.word, move.position)
    try:
        demand = demand_for(options, play.seed, turn, chain)
        # A computer is bound to real words even with the dictionary off, and so is a syllable:
        # nobody could be asked for a word that starts with `ción`.
        if not (options.checks_words or for_computer or demand.link):
            return demand
        # A made-up word must never leave a computer without an answer.
        is_spared = for_computer and (options.theme != "none" or follows_unknown_word(play))
        *harder, easiest = demand.relaxations(
            play.language, to_any_letter=options.checks_words or is_spared
        )
        return next(
            (each for each in harder if _can_be_met(play, each, for_computer, is_spared)), easiest
        )
    finally:
        if isinstance(move, Accepted):
            chain.drop(move.word)
            chain.go_back_to(last)


def follows_unknown_word(play: Play) -> bool:
    return bool(play.chain.last) and not play.is_real(play.chain.last)


def _can_be_met(play: Play, demand: Demand, for_computer: bool, is_spared: bool) -> bool:
    """A computer knows few words, so it is not held to a twist for which it has none."""
    is_twisted = play.options.twist not in ("none", "faster") and not demand.relaxed
    own_words = play.unused_on(word_tiers.all_sayable(play.options), demand)
    if for_computer and (is_spared or is_twisted) and not any(own_words):
        return False
    familiar = play.unused_on(word_tiers.familiar(play.options), demand)
    if demand.overlap > 1 or (demand.link and play.language.links[demand.link].is_harder):
        enough = FEWEST_ON_A_SYLLABLE if demand.link else FEWEST_FAMILIAR
        enough = enough if play.options.theme == "none" else -(-enough // 4)
        return any(islice(familiar, enough - 1, None))
    # A theme's list ends in names that nobody knows, so a few of those are not enough.
    enough = 1 if play.options.theme == "none" else FEWEST_OBSCURE
    others = play.unused_on(word_tiers.accepted(play.options), demand)
    return (
        any(familiar)
        or any(islice(others, enough - 1, None))
        or any(not demand.check(play.chain, w) and play.is_real(w) for w in play.vocabulary.allowed)
    )
