"""Private answers to /moderate."""

from bot.render.i18n import N_

REMOVED = N_("{name} is out of this game.")
NOT_SEATED = N_("{name} has no seat here. `/moderate ban` keeps someone out of a chain.")
BANNED = N_("{name} is banned from this server's games and chains.")
UNBANNED = N_("{name} may play.")
RESET = N_("The figures of {name} are cleared.")
