"""The answers to /pingme, and the call itself."""

from collections.abc import Sequence

from bot.features.calls.store import MOST_IGNORED
from bot.platform.buttons import Button
from bot.platform.content import Content
from bot.platform.i18n import _
from bot.platform.names import mention
from bot.times import date_and_countdown


def pingme_button() -> Button:
    """It only ever switches calls on, so a double tap does not undo it."""
    return Button(_("Ping me for games"), "pingme", ("on",))


def switched_on(*, was_dropped: bool) -> Content:
    lines = [
        "🔔 "
        + _(
            "Pings are **on**. I will notify you when someone opens a lobby in this server, "
            "at most once an hour."
        ),
        _("They had stopped because you let {count} in a row go by.", count=MOST_IGNORED)
        if was_dropped
        else _(
            "If you let {count} in a row go by, they stop until you next join a game.",
            count=MOST_IGNORED,
        ),
    ]
    return Content("\n".join(lines), buttons=[_stop_button()])


def switched_off() -> Content:
    text = _("Pings are **off**. I will not notify you of new lobbies in this server.")
    return Content(f"🔕 {text}", buttons=[pingme_button()])


def call(host: str, starts_at: int, users: Sequence[int]) -> Content:
    """Its button names no game, so no table takes it for a message of its own in the history."""
    news = _("{host} has opened a lobby for word chain.", host=host)
    if starts_at:
        when = date_and_countdown(starts_at)
        news = _("{host} has planned a game of word chain for {when}.", host=host, when=when)
    how = _("If it is still open, press **Join** above. `/pingme` stops these pings.")
    lines = [f"📣 {news}", " ".join(map(mention, users)), how]
    return Content("\n".join(lines), users, buttons=[_stop_button()])


def _stop_button() -> Button:
    return Button(_("Stop pinging me"), "pingme", ("off",))
