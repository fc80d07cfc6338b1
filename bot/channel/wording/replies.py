"""Private answers to commands and buttons."""

from collections.abc import Iterable

from bot.channel.engine.record import Record
from bot.channel.wording import signs
from bot.platform.content import Content
from bot.platform.i18n import N_, _
from bot.platform.names import listing, mention

APOLOGY = N_("Sorry, something went wrong on my side. Nothing was lost: please try again.")
UNSAVED = N_(
    "I could not save that, so nothing changed. The bot's disk may be full: tell its host."
)
BUSY = N_("Another program has locked my database, so nothing changed. Try again in a moment.")
NO_GAME = N_("There is no game in this channel. Start one with `/startgame`.")
NO_CHAIN = N_("There is no endless chain in this channel. `/endless start` begins one.")
NEEDS_MODERATOR = N_("Only a moderator, with Manage Messages or Manage Server, can do that.")
NEEDS_MANAGE_SERVER = N_("Only someone with Manage Server can do that.")
MUTED = N_("You may not send messages there, so you could not play. Ask a moderator.")
PRIVATE_THREAD = N_("I am not in this private thread. Mention me here to add me, then try again.")
STOPPED = N_("Stopped.")


def played(user_id: int, word: str) -> Content:
    return Content(f"{signs.PLAYED} {mention(user_id)}: **{word}**")


def too_late(user_id: int) -> Content:
    text = _("I answered too late, so Discord showed an error. It may have worked: see `/status`.")
    return Content(f"⌛ {mention(user_id)} {text}", [user_id])


def not_a_member(link: str) -> str:
    return _(
        "I was added with my commands only, so I cannot see this server's messages. "
        "Someone with Manage Server can invite me properly: {link}",
        link=f"<{link}>",
    )


def in_threads(games: list[Record]) -> str:
    threads = ", ".join(f"<#{record.channel_id}>" for record in games[:10])
    return _("That game is played in its thread. Use the command there: {thread}", thread=threads)


def missing_permissions(names: Iterable[str]) -> str:
    return _(
        "I need {permissions} here. Ask a moderator to give my role that, or use another channel.",
        permissions=listing(f"**{_(name)}**" for name in names),
    )
