"""How a finished game changes its players' ratings, or why it does not."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from itertools import permutations, product
from statistics import fmean
from typing import NamedTuple

from bot.features.standings.scoring import Standing, losers_of
from referee.game.game import GamePlay

FIRST_RATING = 1000
POINTS_PER_SKILL = 40
FIRST_SIGMA = 25 / 3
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
    TOPIC = "topic"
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
    game: GamePlay, real_words: int, standings: Mapping[int, Standing], meetings: Meetings
) -> Rated:
    """This is the one rule for which games are rated. It changes nothing itself."""
    assert game.ended
    if game.options.computers:
        return Rated({}, Unrated.COMPUTERS)
    if game.people < 2:
        return Rated({}, Unrated.ALONE)
    if game.options.topic:
        return Rated({}, Unrated.TOPIC)
    if real_words < FEWEST_WORDS:
        return Rated({}, Unrated.TOO_SHORT)

    places = _places(game)
    if game.sides:
        changes = _changes_in_teams(game, places, standings, meetings)
    else:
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
    duels = _duels(places)
    return _changes(places, standings, _discount(duels, meetings)) if duels else {}


def _changes_in_teams(
    game: GamePlay, seats: Iterable[int], standings: Mapping[int, Standing], meetings: Meetings
) -> dict[int, Change]:
    """Two teams have one duel, each as its average player, and all of a team get its change.

    Someone who has left gets what their team would get for losing. A latecomer shares only a
    loss, so that joining can neither sink a team for free nor cash in on one that is winning.
    """
    assert game.ended
    teams = defaultdict(list)
    for seat in seats:
        teams[game.side_of(seat)].append(seat)
    if len(teams) < 2:
        return {}
    averages = {side: _average([standings[seat] for seat in team]) for side, team in teams.items()}
    discount, losers, changes = _discount(product(*teams.values()), meetings), losers_of(game), {}
    if_won_by = {
        side: _changes({side: 1, rival: 2}, averages, discount)
        for side, rival in permutations(teams)
    }
    for side, rival in permutations(teams):
        late = (seat for seat in losers.intersection(game.latecomers) if game.side_of(seat) == side)
        for seat in {*game.ended.winners, *losers}.intersection([*teams[side], *late]):
            points, sigma = if_won_by[rival if seat in losers else side][side]
            share = _sigma_of(standings[seat]) / _sigma_of(averages[side])
            changes[seat] = Change(points, sigma * share)
    return changes


def _average(team: list[Standing]) -> Standing:
    return Standing(rating=round(fmean(map(rating_of, team))), sigma=fmean(map(_sigma_of, team)))


def _changes(
    places: Places, standings: Mapping[int, Standing], discount: float
) -> dict[int, Change]:
    from openskill.models import PlackettLuce  # 2 MB, which a bot with no rated game is spared

    model = PlackettLuce()
    before = {
        seat: model.rating(rating_of(standings[seat]) / POINTS_PER_SKILL, standings[seat].sigma)
        for seat in places
    }
    outcomes = defaultdict(list)
    for winner, loser in _duels(places):
        (won,), (lost,) = model.rate([[before[winner]], [before[loser]]])
        outcomes[winner].append(won)
        outcomes[loser].append(lost)

    weight, changes = discount / (len(places) - 1), {}
    for seat, old in before.items():
        skill = weight * sum(new.mu - old.mu for new in outcomes[seat])
        sigma = old.sigma + weight * sum(new.sigma - old.sigma for new in outcomes[seat])
        changes[seat] = Change(round(POINTS_PER_SKILL * skill), sigma)
    return changes


def apply(change: Change, standing: Standing) -> None:
    standing.rating = rating_of(standing) + change.points
    standing.best_rating = max(standing.best_rating or FIRST_RATING, standing.rating)
    standing.sigma = change.sigma
    standing.rated += 1


def rating_of(standing: Standing) -> int:
    return FIRST_RATING if standing.rating is None else standing.rating


def _sigma_of(standing: Standing) -> float:
    return standing.sigma or FIRST_SIGMA


def _places(game: GamePlay) -> Places:
    """A latecomer did not face the same game, and nor did someone whom an opponent removed."""
    places = dict[int, float](game.places())
    if game.ended and game.ended.stopped_by and game.may_play(game.ended.stopped_by):
        # The others' game was cut short, so none of them has lost to another.
        conceding = game.seats_of(game.side_of(game.ended.stopped_by))
        places |= dict.fromkeys(game.seats_of(*game.lives), 1)
        places |= dict.fromkeys(conceding, len(game.lives) + 0.5)
    removed = {removal.seat for removal in game.removals}
    return {seat: places[seat] for seat in range(1, game.people + 1) if seat not in removed}


def _duels(places: Places) -> list[tuple[int, int]]:
    """Each pair of seats that finished in different places, with the better one first."""
    return [(one, other) for one, other in permutations(places, 2) if places[one] < places[other]]


def _discount(duels: Iterable[tuple[int, ...]], meetings: Meetings) -> float:
    """Each earlier meeting halves a duel's worth, so that two accounts cannot farm each other."""
    worths = [0.5 ** meetings(*duel) for duel in duels]
    return sum(worths) / len(worths)


def _moves_a_rating(changes: Mapping[int, Change]) -> bool:
    return any(change.points for change in changes.values())


def _why_nothing_moves(game: GamePlay, places: Places, meetings: Meetings) -> Unrated:
    if game.removals:
        return Unrated.REMOVAL
    if not (duels := _duels(places)):
        return Unrated.TIED
    return Unrated.MET_OFTEN if _discount(duels, meetings) < 1 else Unrated.AS_EXPECTED
