"""Translates each sentence into the current locale, with gettext."""

import gettext
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from pathlib import Path
from typing import BinaryIO, Concatenate, ParamSpec, TypeVar

import discord

from bot.render.command_mentions import with_mentions
from bot.table.record import Record
from referee.languages import LANGUAGES

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound=Record)

LOCALES = Path(__file__).with_name("locales")

current_locale = ContextVar("spoken", default="en")
"""In a command or a button press it starts as the person's own, for private answers."""


class _Catalogue(gettext.GNUTranslations):
    """Shares its English keys with the other languages', which saves a third of its memory."""

    _catalog: dict[object, str]

    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file)
        self._catalog = {_shared(key): text for key, text in self._catalog.items()}


def _shared(key: object) -> object:
    return sys.intern(key) if isinstance(key, str) else key


def load_catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    with (LOCALES / f"{code}.mo").open("rb") as file:
        return _Catalogue(file)


_catalogue = cache(load_catalogue)


def code_of(locale: discord.Locale) -> str:
    code = locale.value.partition("-")[0]
    return code if code in LANGUAGES else "en"


@contextmanager
def use_locale(code: str) -> Iterator[None]:
    token = current_locale.set(code)
    try:
        yield
    finally:
        current_locale.reset(token)


def in_game_language(
    render: Callable[Concatenate[R, P], T],
) -> Callable[Concatenate[R, P], T]:
    """All that a channel reads is in its game's language."""

    @wraps(render)
    def in_its_language(record: R, /, *args: P.args, **kwargs: P.kwargs) -> T:
        token = current_locale.set(record.play.options.language)
        try:
            return render(record, *args, **kwargs)
        finally:
            current_locale.reset(token)

    return in_its_language


def _(message: str, /, **values: object) -> str:
    text = with_mentions(_catalogue(current_locale.get()).gettext(message))
    return text.format_map(values) if values else text


def n_(one: str, many: str, number: int, /) -> str:
    digits = f"{number:,}" if current_locale.get() == "en" else str(number)
    return _catalogue(current_locale.get()).ngettext(one, many, number).format(n=digits)
