"""The pieces that messages share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

import discord

from bot.render.buttons import Button
from bot.table.record import Record
from referee.events import Accepted
from referee.game import Game

BLURPLE = discord.Colour.blurple()
MASK = "·····"

_mask_all = ContextVar("mask_all", default=False)


def who(record: Record, seat: int) -> str:
    game = record.game
    if game.started and game.is_computer(seat):
        return "🤖 Computer" + (f" {seat - game.people}" if game.options.computers > 1 else "")
    return mention(record.user_in(seat))


def mention(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else "someone"


def player(record: Record, seat: int) -> str:
    return f"**Player {seat}** {who(record, seat)}"


def shown(game: Game, word: str) -> str:
    return MASK if game.vocabulary.refuses(word) or _mask_all.get() else word


@contextmanager
def masking(every_word: bool) -> Iterator[None]:
    """For a second try at a message that AutoMod stopped."""
    token = _mask_all.set(every_word)
    try:
        yield
    finally:
        _mask_all.reset(token)


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listing(items: Iterable[str], conjunction: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def letters(text: str) -> str:
    return listing((f"**{letter}**" for letter in text.upper()), "or")


def numbered(game: Game, words: Sequence[Accepted], most: int = 6) -> str:
    """The last few words, each with its position."""
    recent = [
        f"**{shown(game, move.word)}** ({move.position})"
        + (f" +{move.points}" if move.points else "")
        for move in words[-most:]
    ]
    return " → ".join(["…", *recent] if len(words) > most else recent)


def page_buttons(turner: Button, number: int, pages: int) -> list[Button]:
    """Copies of `turner` with the page that each leads to as their last number."""
    return [
        turner._replace(label=label, numbers=(*turner.numbers, to), disabled=not 1 <= to <= pages)
        for label, to in (("Previous", number - 1), ("Next", number + 1))
        if pages > 1
    ]
