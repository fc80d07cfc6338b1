"""The score of an evening."""

from collections.abc import Callable

from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.players import computer
from bot.platform.i18n import _
from bot.platform.names import mention

MOST_IN_A_SCORE = 8


def evening_score(record: GameRecord, name: Callable[[int], str] = mention) -> list[str]:
    """For a rematch, one line with each player's wins so far. For any other game, no line."""
    if not record.evening.wins:
        return []
    winners = record.play.ended.winners if record.play.ended else ()
    wins = record.evening.wins_with(record.users, winners).most_common(MOST_IN_A_SCORE)
    score = ", ".join(f"{name(user) if user else computer()} {count}" for user, count in wins)
    return ["🏅 " + _("Wins so far: {score}", score=score)]
