"""How a finished game changes its players' ratings, or why it does not."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from enum import StrEnum
from itertools import permutations
from typing import NamedTuple

from bot.features.standings.scoring import Standing
from referee.game.game import Game

FIRST_RATING = 1000
POINTS_PER_SKILL = 40
# A rating is provisional until it rests on this many games.
SETTLED = 5
FEWEST_WORDS = 4

Places = Mapping[int, float]
# How many rated games two seats have had with each other in the last day.
Meetings = Callable[[int, int], int]


class Unrated(StrEnum):
    """Why a game changed no rating, or not everyone's. The values are stored."""

    COMPUTERS = "computers"
    ALONE = "alone"
    TOO_SHORT = "too_short"
    UNFINISHED = "unfinished"
    ONLY_LEAVERS = "only_leavers"
    REMOVAL = "removal"
    TIED = "tied"
    MET_OFTEN = "met_often"
    AS_EXPECTED = "as_expected"


class Change(NamedTuple):
    """The points that a player gains, and how unsure the model is of their rating afterwards."""

    points: int
    sigma: float


class Rated(NamedTuple):
    """What a game does to each seat's rating, and what its ending has to explain."""

    changes: dict[int, Change]
    why_not: Unrated | None = None


def rate(
    game: Game, real_words: int, standings: Mapping[int, Standing], meetings: Meetings
) -> Rated:
    """This is the one rule for which games are rated. It changes nothing itself."""
    assert game.ended
    if game.options.computers:
        return Rated({}, Unrated.COMPUTERS)
    if game.people < 2:
        return Rated({}, Unrated.ALONE)
    if real_words < FEWEST_WORDS:
        return Rated({}, Unrated.TOO_SHORT)

    places = _places(game)
    changes = changes_for(places, standings, meetings)
    for seat in changes.keys() & {removal.removed_by for removal in game.removals}:
        changes[seat] = changes[seat]._replace(points=min(changes[seat].points, 0))

    if not (game.ended.is_decided or game.ended.stopped_by):
        changes = {seat: change for seat, change in changes.items() if seat in game.leavers}
        if _moves_a_rating(changes):
            return Rated(changes, Unrated.ONLY_LEAVERS)
        return Rated({}, Unrated.UNFINISHED)
    if _moves_a_rating(changes):
        return Rated(changes)
    return Rated({}, _why_nothing_moves(game, places, meetings))


def changes_for(
    places: Places, standings: Mapping[int, Standing], meetings: Meetings
) -> dict[int, Change]:
    """Each player has won a duel against everyone below them, and gets the average of their duels.

    Players who share a place have had no duel, so a winner never loses points and whoever is last
    never gains any. The whole table has one discount, which therefore cannot upset the order.
    """
    if not (duels := _duels(places)):
        return {}
    from openskill.models import PlackettLuce  # 2 MB, which a bot with no rated game is spared

    model = PlackettLuce()
    before = {
        seat: model.rating(_rating_of(standings[seat]) / POINTS_PER_SKILL, standings[seat].sigma)
        for seat in places
    }
    outcomes = defaultdict(list)
    for winner, loser in duels:
        (won,), (lost,) = model.rate([[before[winner]], [before[loser]]])
        outcomes[winner].append(won)
        outcomes[loser].append(lost)

    weight, changes = _discount(places, meetings) / (len(places) - 1), {}
    for seat, old in before.items():
        skill = weight * sum(new.mu - old.mu for new in outcomes[seat])
        sigma = old.sigma + weight * sum(new.sigma - old.sigma for new in outcomes[seat])
        changes[seat] = Change(round(POINTS_PER_SKILL * skill), sigma)
    return changes


def apply(change: Change, standing: Standing) -> None:
    standing.rating = _rating_of(standing) + change.points
    standing.sigma = change.sigma
    standing.rated += 1


def _rating_of(standing: Standing) -> int:
    return FIRST_RATING if standing.rating is None else standing.rating


def _places(game: Game) -> Places:
    """A latecomer did not face the same game, and nor did someone whom an opponent removed."""
    places = dict[int, float](game.places())
    if game.ended and game.may_play(game.ended.stopped_by):
        # The others' game was cut short, so none of them has lost to another.
        conceding = game.seats_of(game.side_of(game.ended.stopped_by))
        places |= dict.fromkeys(game.seats_of(*game.lives), 1)
        places |= dict.fromkeys(conceding, len(game.lives) + 0.5)
    removed = {removal.seat for removal in game.removals}
    return {seat: places[seat] for seat in range(1, game.people + 1) if seat not in removed}


def _duels(places: Places) -> list[tuple[int, int]]:
    """Each pair of seats that finished in different places, with the better one first."""
    return [(one, other) for one, other in permutations(places, 2) if places[one] < places[other]]


def _discount(places: Places, meetings: Meetings) -> float:
    """Each earlier meeting halves a duel's worth, so that two accounts cannot farm each other."""
    worths = [0.5 ** meetings(*duel) for duel in _duels(places)]
    return sum(worths) / len(worths)


def _moves_a_rating(changes: Mapping[int, Change]) -> bool:
    return any(change.points for change in changes.values())


def _why_nothing_moves(game: Game, places: Places, meetings: Meetings) -> Unrated:
    if game.removals:
        return Unrated.REMOVAL
    if not _duels(places):
        return Unrated.TIED
    return Unrated.MET_OFTEN if _discount(places, meetings) < 1 else Unrated.AS_EXPECTED
