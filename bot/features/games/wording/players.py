"""How a game names its seats and its teams."""

from bot.features.games.engine.record import GameRecord
from bot.platform.i18n import _
from bot.platform.names import mention

TEAM_SIGNS = {1: "🔴", 2: "🔵"}
TEAM_LETTERS = {1: "A", 2: "B"}


def who(record: GameRecord, seat: int) -> str:
    game = record.play
    if game.started and game.is_computer(seat):
        return computer() + (f" {seat - game.people}" if game.options.computers > 1 else "")
    return mention(record.user_in(seat))


def computer() -> str:
    return f"🤖 {_('Computer')}"


def player(record: GameRecord, seat: int) -> str:
    return f"**{_('Player {seat}', seat=seat)}** {who(record, seat)}"


def team(side: int) -> str:
    return f"{TEAM_SIGNS[side]} **{team_name(side)}**"


def team_name(side: int) -> str:
    return _("Team {letter}", letter=TEAM_LETTERS[side])
