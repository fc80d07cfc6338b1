"""The score of an evening."""

from collections.abc import Callable

from bot.features.games.engine.evening import MOST_IN_A_SCORE
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.players import computer
from bot.platform.i18n import _
from bot.platform.names import mention


def evening_score(record: GameRecord, name: Callable[[int], str] = mention) -> list[str]:
    """One line with each player's wins so far, once the evening has a second game and a win.

    Someone who has yet to win is named only if they sit in this game, and there is no crowd.
    """
    wins = record.evening.wins
    score = [
        f"{name(user) if user else computer()} {count}"
        for user, count in wins.items()
        if count or (record.has_sat(user) and len(wins) <= MOST_IN_A_SCORE)
    ]
    if not any(wins.values()):
        return []
    if len(score) > MOST_IN_A_SCORE:
        score[MOST_IN_A_SCORE:] = ["…"]
    return ["🏅 " + _("Wins so far: {score}", score=", ".join(score))]
