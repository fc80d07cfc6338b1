"""How a game names its seats."""

from collections.abc import Callable

from bot.features.games.engine.record import GameRecord
from bot.platform.i18n import _
from bot.platform.names import mention

MOST_IN_A_SCORE = 8


def who(record: GameRecord, seat: int) -> str:
    game = record.play
    if game.started and game.is_computer(seat):
        return computer() + (f" {seat - game.people}" if game.options.computers > 1 else "")
    return mention(record.user_in(seat))


def computer() -> str:
    return f"🤖 {_('Computer')}"


def evening_score(record: GameRecord, name: Callable[[int], str] = mention) -> list[str]:
    """For a rematch, one line with each player's wins so far. For any other game, no line."""
    if not record.evening.wins:
        return []
    wins = record.wins().most_common(MOST_IN_A_SCORE)
    score = ", ".join(f"{name(user) if user else computer()} {count}" for user, count in wins)
    return ["🏅 " + _("Wins so far: {score}", score=score)]


def player(record: GameRecord, seat: int) -> str:
    return f"**{_('Player {seat}', seat=seat)}** {who(record, seat)}"
