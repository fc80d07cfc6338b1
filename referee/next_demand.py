"""What the next turn asks for, made easier if no real word could meet it."""

from itertools import islice

from referee import word_tiers
from referee.demands import Demand, demand_for
from referee.events import Accepted, Move
from referee.state import State

# With fewer familiar words than this, an ending of two letters is a trap.
FEWEST_FAMILIAR = 12


def next_demand(
    game: State, move: Move | None, *, turn: int | None, for_computer: bool = False
) -> Demand:
    """The demand after a move that is not applied yet."""
    options, chain, last = game.options, game.chain, game.chain.last
    if options.twist == "none" and not (
        options.checks_words or for_computer or game.demand.relaxed
    ):
        return game.demand
    # The word is added and then taken back, as copying the chain would not take constant time.
    if isinstance(move, Accepted):
        chain.add(move.word, move.position)
    try:
        demand = demand_for(options, game.seed, turn, chain)
        # A computer is bound to real words even with the dictionary off.
        if options.checks_words or for_computer:
            least = game.language.min_letters
            *harder, easiest = demand.relaxations(least, to_any_letter=options.checks_words)
            return next((each for each in harder if _can_be_met(game, each)), easiest)
        return demand
    finally:
        if isinstance(move, Accepted):
            chain.take_back(last)


def _can_be_met(game: State, demand: Demand) -> bool:
    familiar = game.unused_on(word_tiers.familiar(game.options), demand)
    if demand.overlap > 1:
        enough = FEWEST_FAMILIAR if game.options.theme == "none" else FEWEST_FAMILIAR // 4
        return any(islice(familiar, enough - 1, None))
    return (
        any(familiar)
        or any(game.unused_on(word_tiers.accepted(game.options), demand))
        or any(not demand.check(game.chain, w) and game.is_real(w) for w in game.vocabulary.allowed)
    )
