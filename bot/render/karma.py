"""Karma and the roles that an endless chain gives."""

from bot.render import counts
from bot.render.i18n import N_, _
from bot.store.karma import RELIABLE_ACCURACY, RELIABLE_WORDS

EXPLAINED = N_(
    "Karma rewards a word that starts with a hard letter, and one that leaves an easy letter.\n"
    "It shrinks if you keep leaving the same letter, and breaking the chain costs some."
)
NO_ROLE = N_(
    "I may not give that role. A moderator can give me **Manage Roles**, move my own role above "
    "it, and then use `/endless roles` again."
)
NOT_YOUR_ROLE = N_("You need **Manage Roles**, and two different roles that are below your own.")


def roles(reliable_id: int | None, breaker_id: int | None) -> str:
    reliable, breaker = (f"<@&{role}>" if role else "–" for role in (reliable_id, breaker_id))
    return _(
        "For {words} at {accuracy} accuracy: {reliable}\nFor whoever last broke a chain: {breaker}",
        words=counts.words(RELIABLE_WORDS),
        accuracy=f"{RELIABLE_ACCURACY:.0%}",
        reliable=reliable,
        breaker=breaker,
    )
