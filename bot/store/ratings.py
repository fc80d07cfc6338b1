"""How a finished game changes its players' ratings."""

from collections import Counter
from collections.abc import Callable
from statistics import mean

from bot.store.scoring import Standing
from referee.events import Ending
from referee.game import Game
from referee.stakes import is_earned

# A newcomer's cautious estimate is 0; this shows it as 1000, in points that are worth counting.
BASE_RATING = 1000
POINTS_PER_SKILL = 40
# A rating is provisional until it rests on this many games.
SETTLED = 5


def rate(
    game: Game, standings: dict[int, Standing], meetings: Callable[[int], Counter[int]]
) -> bool:
    """Rate the game if it was at stake, and say whether it was.

    `meetings` tells how often a seat has met each other seat in the last day. Each meeting halves
    what the game counts against that opponent, so that two accounts cannot farm each other.
    """
    if not (rated := _rated_seats(game)):
        return False
    from openskill.models import PlackettLuce  # 2 MB, which a bot with no rated game is spared

    model, places = PlackettLuce(), _places(game)
    before = {seat: model.rating(standings[seat].mu, standings[seat].sigma) for seat in places}
    after = model.rate(
        [[model.rating(r.mu, r.sigma)] for r in before.values()], ranks=[*places.values()]
    )
    for (seat, old), (new,) in zip(before.items(), after, strict=True):
        if seat in rated:
            met, standing = meetings(seat), standings[seat]
            weight = mean(0.5 ** met[other] for other in places if other != seat)
            standing.mu = old.mu + weight * (new.mu - old.mu)
            standing.sigma = old.sigma + weight * (new.sigma - old.sigma)
            skill = model.rating(standing.mu, standing.sigma).ordinal()
            standing.rating = round(BASE_RATING + POINTS_PER_SKILL * skill)
            standing.rated += 1
    return True


def _rated_seats(game: Game) -> set[int]:
    """A game with no result is still a loss for those who left it."""
    assert game.ended
    if game.people < 2 or game.options.computers or not is_earned(game, game.ended.stopped_by):
        return set()
    starters = set(range(1, game.people + 1))
    has_result = game.ended.reason is Ending.PLAYED_OUT or game.ended.stopped_by
    return starters if has_result else starters.intersection(game.leavers)


def _places(game: Game) -> dict[int, float]:
    """A latecomer did not face the same game, and is left out."""
    places = dict[int, float](game.places())
    if game.ended and game.ended.stopped_by in game.lives:
        places[game.ended.stopped_by] = len(game.lives) + 0.5
    return {seat: places[seat] for seat in range(1, game.people + 1)}
