"""The lines of an ending that say how each player did."""

from collections.abc import Iterator

from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.modes import wording_for
from bot.features.games.wording.players import TEAM_SIGNS, team, who
from bot.features.standings import streak_of
from bot.platform.i18n import _, n_
from bot.platform.names import listing

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
MOST_IN_A_LINE = 5


def losing_team(record: GameRecord) -> list[str]:
    """One line with the members who stayed, if a team has won and no rating names them."""
    game = record.play
    assert game.ended
    if not (game.sides and game.ended.winners):
        return []
    (side,) = TEAM_SIGNS.keys() - {game.side_of(game.ended.winners[0])}
    if all(any(_news(record, seat)) for seat in game.seats_of(side)):
        return []
    names = [who(record, seat) for seat in game.seats_of(side)]
    if len(names) > MOST_IN_A_LINE:
        others = len(names) - MOST_IN_A_LINE + 1
        names[-others:] = [n_("{n} other", "{n} others", others)]
    return [f"{MEDALS[2]} {team(side)}: {listing(names)}"]


def placings(record: GameRecord, most: int) -> list[str]:
    """A line for each player who has a place or other news, the best first. Equals share one.

    If there are too many, a ranking keeps its top, and any other list its winners and its losers.
    """
    game, is_ranked = record.play, _is_ranked(record)
    equals: dict[tuple[str, ...], list[int]] = {}
    for seat, place in game.places().items():
        score = wording_for(game.options).final_score(game, seat) if is_ranked else ""
        if (news := [*_news(record, seat)]) or is_ranked:
            equals.setdefault((_sign(record, seat, place), score, *news), []).append(seat)
    lines, people = [], []
    for (sign, *facts), seats in equals.items():
        for first in range(0, len(seats), MOST_IN_A_LINE):
            names = [who(record, seat) for seat in seats[first : first + MOST_IN_A_LINE]]
            lines.append(" · ".join(filter(None, [f"{sign} {' '.join(names)}", *facts])))
            people.append(len(names))
    if len(lines) > most:
        last = 0 if is_ranked else (most - 1) // 2
        left_out = slice(most - 1 - last, len(lines) - last)
        lines[left_out] = [_gap(record, sum(people[left_out]))]
    return lines


def _is_ranked(record: GameRecord) -> bool:
    """Teams have lines of their own."""
    game, ended = record.play, record.play.ended
    is_won = bool(ended and ended.winners and not ended.stopped_by)
    return is_won and wording_for(game.options).is_ranked and not game.sides


def _sign(record: GameRecord, seat: int, place: int) -> str:
    game = record.play
    if game.sides:
        return TEAM_SIGNS[game.side_of(seat)]
    if _is_ranked(record):
        return MEDALS.get(place, f"**{place}.**")
    for each in record.result.progress:
        if each.seat == seat and each.ratings:
            before, after = each.ratings
            return "📉" if after < before else "📈"
    return "▫️"


def _news(record: GameRecord, seat: int) -> Iterator[str]:
    """Nothing is said of the figures of someone who has been forgotten since."""
    own = next((each for each in record.result.progress if each.seat == seat), None)
    if not (own and record.user_in(seat)):
        return
    if own.ratings:
        yield "{} → {}".format(*own.ratings)
    elif seat in record.play.latecomers and not record.result.unrated:
        yield _("joined late, so not rated")
    if own.rank:
        yield _("rank **{rank}**", rank=own.rank)
    if own.is_best:
        yield "⭐ " + _("personal best")
    if own.streak:
        yield streak_of(own.streak)


def _gap(record: GameRecord, people: int) -> str:
    gap = f"*… {_('{number} more', number=people)} …*"
    is_rated = any(each.ratings for each in record.result.progress)
    return f"{gap} {_('`/stats` shows your rating.')}" if is_rated else gap
