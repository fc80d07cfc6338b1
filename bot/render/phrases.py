"""The pieces that messages share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

import discord

from bot.render.buttons import Button
from bot.render.i18n import _
from referee.events import Accepted, Slipped
from referee.languages import Language
from referee.play import Play

BLURPLE = discord.Colour.blurple()
MASK = "·····"

_mask_all = ContextVar("mask_all", default=False)


def mention(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else _("someone")


def shown(play: Play, word: str | Accepted | Slipped) -> str:
    """As it was typed, unless it must not be repeated. Kanji come with the reading taken."""
    key = word if isinstance(word, str) else word.word
    if play.vocabulary.refuses(key) or _mask_all.get():
        return MASK
    return spelled(play.language, key, play.spelling(key) if isinstance(word, str) else word.typed)


def spelled(language: Language, key: str, typed: str) -> str:
    if typed and language.readings and language.name_key(typed) != key:
        return f"{typed}（{key}）"
    return typed or key


@contextmanager
def masking() -> Iterator[None]:
    """Hide every player's word, for a second try at a message that AutoMod stopped."""
    token = _mask_all.set(True)
    try:
        yield
    finally:
        _mask_all.reset(token)


def listing(items: Iterable[str]) -> str:
    *others, last = items
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last


def any_of(language: Language, starts: Iterable[str]) -> str:
    *others, last = (f"**{language.capital(start)}**" for start in starts)
    return _("{others} or {last}", others=", ".join(others), last=last) if others else last


def numbered(play: Play, words: Sequence[Accepted], most: int = 6) -> str:
    """The last few words, each with its position."""
    recent = [
        f"**{shown(play, move)}** ({move.position})" + (f" +{move.points}" if move.points else "")
        for move in words[-most:]
    ]
    return " → ".join(["…", *recent] if len(words) > most else recent)


def recent_words(play: Play) -> list[str]:
    """One line with the latest words, or no line if there are none."""
    words = [move for move in play.moves[-200:] if isinstance(move, Accepted)]
    return [_("Recent words: {words}", words=numbered(play, words, most=8))] if words else []


def page_of(number: int, pages: int) -> str:
    return _("page {number} of {pages}", number=number, pages=pages)


def page_buttons(turner: Button, number: int, pages: int) -> list[Button]:
    """Copies of `turner` with the page that each leads to as their last value."""
    return [
        turner._replace(label=label, values=(*turner.values, to), disabled=not 1 <= to <= pages)
        for label, to in ((_("Previous"), number - 1), (_("Next"), number + 1))
        if pages > 1
    ]
