"""How a theme is named."""

from bot.platform.i18n import N_, _
from referee.words.own_themes import name_of_theme, own_theme

_BUILT_IN = (N_("none"), N_("animals"), N_("food"), N_("places"), N_("cities"), N_("idioms"))


def theme_label(theme: str) -> str:
    """A server's own name is never translated. It has no mark that would need an escape."""
    return name_of_theme(theme) if own_theme(theme) else _(theme)
