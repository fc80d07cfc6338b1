"""People's names as plain text, for where a mention might show as an unknown user."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from discord.utils import escape_markdown

from bot.platform.i18n import _

Names = Mapping[int, str]
# With 25 seats, a message has this much room for each.
ROOM = 32
_TURNS_TEXT_ROUND = re.compile("[\u202a-\u202e\u2066-\u2069]")


def name_of(user_id: int | None, names: Names) -> str:
    """Someone who has left is `someone`, and a name that could not be found is a mention."""
    if not user_id or not (name := names.get(user_id)):
        return mention(None if user_id in names else user_id)
    name = _TURNS_TEXT_ROUND.sub("", " ".join(name.split()))
    while len(text := as_text(name)) > ROOM:
        name = name[:-2] + "…"
    # A name that is written from right to left would pull the figures beside it along.
    is_reversed = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{text}\u2069" if is_reversed else text


def as_text(name: str) -> str:
    """An invisible space after each of these marks keeps it from opening a mention or a link."""
    return re.sub(r"[<@/\]]", "\\g<0>\u200b", escape_markdown(name, ignore_links=False))


def mention(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else _("someone")


def listing(items: Iterable[str]) -> str:
    *others, last = items
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last
