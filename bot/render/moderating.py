"""Private answers to /moderate."""

import math

from bot.render.buttons import Button
from bot.render.i18n import N_, _
from bot.render.messages import Content
from bot.render.phrases import mention, page_buttons, page_of
from bot.store.bans import Ban

BANS_PER_PAGE = 20

REMOVED = N_("{name} is out of this game.")
NOT_SEATED = N_("{name} has no seat here. `/moderate ban` keeps someone out of a chain.")
BANNED = N_("{name} is banned from this server's games and chains.")
UNBANNED = N_("{name} may play.")
RESET = N_("The figures of {name} are cleared.")


def banned(ban: Ban) -> str:
    return f"{_(BANNED, name=mention(ban.user_id))} ({_until(ban)})"


def bans(listed: list[Ban], number: int) -> Content:
    if not listed:
        return Content(_("Nobody is banned."))
    pages = math.ceil(len(listed) / BANS_PER_PAGE)
    number = min(max(number, 1), pages)
    unnamed = _("Someone whose id is not stored")
    lines = [
        f"{mention(ban.user_id) if ban.user_id else unnamed} · {_until(ban)}"
        for ban in listed[(number - 1) * BANS_PER_PAGE :][:BANS_PER_PAGE]
    ]
    text = "\n".join([f"🚷 **{_('Bans')}** · {page_of(number, pages)}", *lines])
    return Content(text, buttons=page_buttons(Button("", "bans"), number, pages))


def _until(ban: Ban) -> str:
    if ban.ends_at is None:
        return _("until it is lifted")
    return _("until {when}", when=f"<t:{round(ban.ends_at)}:f>")
