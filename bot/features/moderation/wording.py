"""Private answers to /moderate."""

import math

from bot.channel.store.bans import Ban
from bot.platform.buttons import Button
from bot.platform.content import Content
from bot.platform.i18n import N_, _
from bot.platform.names import Names, mention, name_of
from bot.platform.pages import page_buttons, page_of

BANS_PER_PAGE = 20

REMOVED = N_("{name} is out of this game.")
NOT_SEATED = N_("{name} has no seat here. `/moderate ban` keeps someone out of a chain.")
BANNED = N_("{name} is banned from this server's games and chains.")
UNBANNED = N_("{name} may play.")
RESET = N_("The figures of {name} are cleared.")


def banned(ban: Ban) -> str:
    return f"{_(BANNED, name=mention(ban.user_id))} ({_until(ban)})"


def on_page(listed: list[Ban], number: int) -> tuple[list[Ban], int, int]:
    """The bans of the page that is nearest to this number, its number, and how many there are."""
    pages = math.ceil(len(listed) / BANS_PER_PAGE)
    number = max(min(number, pages), 1)
    return listed[(number - 1) * BANS_PER_PAGE :][:BANS_PER_PAGE], number, pages


def bans(shown: list[Ban], number: int, pages: int, names: Names) -> Content:
    if not shown:
        return Content(_("Nobody is banned."))
    # Someone who has left stays a mention, so that a moderator can still find their id.
    names = {user: name for user, name in names.items() if name}
    unnamed = _("Someone whose id is not stored")
    lines = [
        f"{name_of(ban.user_id, names) if ban.user_id else unnamed} · {_until(ban)}"
        for ban in shown
    ]
    text = "\n".join([f"🚷 **{_('Bans')}** · {page_of(number, pages)}", *lines])
    return Content(text, buttons=page_buttons(Button("", "bans"), number, pages))


def _until(ban: Ban) -> str:
    if ban.ends_at is None:
        return _("until it is lifted")
    return _("until {when}", when=f"<t:{round(ban.ends_at)}:f>")
