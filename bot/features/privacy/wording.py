"""/forgetme, and the short version of docs/privacy.md."""

import re

import discord

from bot.db.copies import USUAL_DAYS
from bot.features.privacy.erasure import KEPT_DAYS
from bot.platform import counts
from bot.platform.buttons import Button
from bot.platform.content import Content
from bot.platform.host import HostInfo
from bot.platform.i18n import N_, _

CANCELLED = N_("Nothing was changed.")


def privacy_summary(host: HostInfo) -> list[str]:
    text = _(
        "I store your Discord id, the words that you play, your figures, where you last played the "
        "puzzle and your choice in `/pingme`; never chat or names. "
        "`/forgetme` erases your id, figures and choices, but lifts no ban. "
        "A server's data is erased {days} days after it removes me.",
        days=KEPT_DAYS,
    )
    return [text, _("`/forgetme` also works in a direct message to me."), _in_backups(host)]


def host_links(host: HostInfo) -> list[str]:
    """A line for the host's privacy policy, and one for their contact, if they have set them."""
    lines = [f"🔒 {_('Privacy policy')}: <{host.privacy_url}>"] if host.privacy_url else []
    if contact := host.contact:
        is_link = re.fullmatch(r"(?i)https?://[^\s<>]+", contact)
        shown = f"<{contact}>" if is_link else discord.utils.escape_markdown(contact)
        lines.append(f"✉️ {_('Report a problem')}: {shown}")
    return lines


def confirm_forgetting(host: HostInfo) -> Content:
    text = _(
        "This erases your id, stats, rating, puzzles, streaks and choice in `/pingme` in "
        "**every server**, and cannot be undone. If you are in a game, you leave it first. "
        "The words that you played stay in their chains, with no name."
    )
    buttons = [
        Button(_("Forget me"), "forget", style=discord.ButtonStyle.danger),
        Button(_("Cancel"), "cancel"),
    ]
    return Content("\n".join([text, *host_links(host)]), buttons=buttons)


def forgotten(is_gone: bool, has_no_role: bool, host: HostInfo) -> Content:
    sentences = [_("Done: your id and your figures are erased.")]
    if not is_gone:
        sentences.append(_("A last copy in the database's log goes within the hour."))
    if not has_no_role:
        sentences.append(
            _("I could not take back a role that a chain gave you. A moderator can remove it.")
        )
    return Content(" ".join([*sentences, _in_backups(host)]))


def _in_backups(host: HostInfo) -> str:
    days = counts.days(host.backups or USUAL_DAYS)
    return _("Erased data stays in my backups for up to {days}.", days=days)
