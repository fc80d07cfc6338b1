"""The pieces that messages share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

import discord

from bot.render.buttons import Button
from bot.render.i18n import _
from bot.table.record import Record
from referee.events import Accepted, Slipped
from referee.game import Game
from referee.languages import Language

BLURPLE = discord.Colour.blurple()
MASK = "·····"
MOST_IN_A_SCORE = 8

_mask_all = ContextVar("mask_all", default=False)


def who(record: Record, seat: int) -> str:
    game = record.game
    if game.started and game.is_computer(seat):
        return computer() + (f" {seat - game.people}" if game.options.computers > 1 else "")
    return mention(record.user_in(seat))


def computer() -> str:
    return f"🤖 {_('Computer')}"


def mention(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else _("someone")


def evening_score(record: Record, name: Callable[[int], str] = mention) -> list[str]:
    """For a rematch, one line with each player's wins so far. For any other game, no line."""
    if not record.earlier_wins:
        return []
    wins = record.wins().most_common(MOST_IN_A_SCORE)
    score = ", ".join(f"{name(user) if user else computer()} {count}" for user, count in wins)
    return ["🏅 " + _("Wins so far: {score}", score=score)]


def player(record: Record, seat: int) -> str:
    return f"**{_('Player {seat}', seat=seat)}** {who(record, seat)}"


def shown(game: Game, word: str | Accepted | Slipped) -> str:
    """As it was typed, unless it must not be repeated. Kanji come with the reading taken."""
    key = word if isinstance(word, str) else word.word
    if game.vocabulary.refuses(key) or _mask_all.get():
        return MASK
    return spelled(game.language, key, game.spelling(key) if isinstance(word, str) else word.typed)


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


def numbered(game: Game, words: Sequence[Accepted], most: int = 6) -> str:
    """The last few words, each with its position."""
    recent = [
        f"**{shown(game, move)}** ({move.position})" + (f" +{move.points}" if move.points else "")
        for move in words[-most:]
    ]
    return " → ".join(["…", *recent] if len(words) > most else recent)


def recent_words(game: Game) -> list[str]:
    """One line with the latest words, or no line if there are none."""
    words = [move for move in game.moves[-200:] if isinstance(move, Accepted)]
    return [_("Recent words: {words}", words=numbered(game, words, most=8))] if words else []


def page_of(number: int, pages: int) -> str:
    return _("page {number} of {pages}", number=number, pages=pages)


def page_buttons(turner: Button, number: int, pages: int) -> list[Button]:
    """Copies of `turner` with the page that each leads to as their last value."""
    return [
        turner._replace(label=label, values=(*turner.values, to), disabled=not 1 <= to <= pages)
        for label, to in ((_("Previous"), number - 1), (_("Next"), number + 1))
        if pages > 1
    ]
