"""Private answers to the commands and buttons of a game."""

from bot.features.games.engine.record import GameRecord
from bot.platform.i18n import N_, _
from bot.platform.names import listing

LEFT = N_("You left the game.")


def seated(record: GameRecord, user_id: int) -> str:
    channel, seat = f"<#{record.channel_id}>", record.seat_of(user_id)
    return _("You joined the game in {channel}, in seat {seat}.", channel=channel, seat=seat)


def rematch_running(record: GameRecord) -> str:
    return _(
        "The rematch is already running in {channel}. `/joingame` takes a seat in it.",
        channel=f"<#{record.channel_id}>",
    )


def slow_mode(delay: int, clock: int) -> str:
    return _(
        "Slow mode here allows one message every {delay} seconds, so a clock of {clock} could run "
        "out before a player may speak. Choose a longer `timer`, or `timer:0`.",
        delay=delay,
        clock=clock,
    )


def locked(names: list[str]) -> str:
    return _(
        "This server's settings are locked, which fixes {options}. A plain `/startgame` works.",
        options=listing(f"`{name}`" for name in names),
    )
