"""Turns the pages of a long list."""

from bot.platform.buttons import Button
from bot.platform.i18n import _


def page_of(number: int, pages: int) -> str:
    return _("page {number} of {pages}", number=number, pages=pages)


def page_buttons(turner: Button, number: int, pages: int) -> list[Button]:
    """Copies of `turner` with the page that each leads to as their last value."""
    return [
        turner._replace(label=label, values=(*turner.values, to), disabled=not 1 <= to <= pages)
        for label, to in ((_("Previous"), number - 1), (_("Next"), number + 1))
        if pages > 1
    ]
