"""Private answers to the commands and buttons of a game."""

from bot.features.games.engine import lobby, sides
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.players import team
from bot.platform.buttons import Button
from bot.platform.content import Content
from bot.platform.i18n import N_, _
from bot.platform.names import listing
from referee.game.game import shortest_clock
from referee.game.modes.teams import TEAMS
from referee.options import Options

LEFT = N_("You left the game.")


def seated(record: GameRecord, user_id: int) -> Content:
    channel, seat = f"<#{record.channel_id}>", record.seat_of(user_id)
    text = _("You joined the game in {channel}, in seat {seat}.", channel=channel, seat=seat)
    return with_team(record, user_id, text)


def with_team(record: GameRecord, user_id: int, text: str = "") -> Content:
    """Add a player's team, if they have one, and in a lobby the button that leads to the other."""
    if not (side := sides.side_of(record, user_id)):
        return Content(text)
    message = Content(f"{text}\n{_('You are in {team}.', team=team(side))}".strip())
    if not record.play.started:
        other = next(each for each in TEAMS if each != side)
        message.buttons = [Button(_("Switch sides"), "side", (record.id, other))]
    return message


def rematch_running(record: GameRecord, user_id: int) -> str:
    channel = f"<#{record.channel_id}>"
    if not lobby.may_join_late(record, user_id):
        return _("The rematch is already running in {channel}.", channel=channel)
    return _(
        "The rematch is already running in {channel}. `/joingame` takes a seat in it.",
        channel=channel,
    )


def slow_mode(delay: int, options: Options) -> str:
    facts = {"delay": delay, "clock": shortest_clock(options)}
    if shortest_clock(options) < options.timer:
        return _(
            "Slow mode here allows one message every {delay} seconds, and this clock would shrink "
            "to {clock}. Choose a game whose clock does not shrink, or another channel.",
            **facts,
        )
    return _(
        "Slow mode here allows one message every {delay} seconds, so a clock of {clock} could run "
        "out before a player may speak. Choose a longer `timer`, or a game with no clock.",
        **facts,
    )


def locked(names: list[str]) -> str:
    return _(
        "This server's settings are locked, which fixes {options}. A plain `/startgame` works.",
        options=listing(f"`{name}`" for name in names),
    )
