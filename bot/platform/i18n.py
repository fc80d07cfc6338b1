"""Translates each sentence into the current locale, with gettext."""

import gettext
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import BinaryIO

from bot.platform.command_mentions import with_mentions
from referee.languages import LANGUAGES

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


def code_of(locale: object) -> str:
    """The language for one of Discord's locales."""
    code = str(locale).partition("-")[0]
    return code if code in LANGUAGES else "en"


@contextmanager
def use_locale(code: str) -> Iterator[None]:
    token = current_locale.set(code)
    try:
        yield
    finally:
        current_locale.reset(token)


def _(message: str, /, **values: object) -> str:
    text = with_mentions(_catalogue(current_locale.get()).gettext(message))
    return text.format_map(values) if values else text


def n_(one: str, many: str, number: int, /) -> str:
    digits = f"{number:,}" if current_locale.get() == "en" else str(number)
    return _catalogue(current_locale.get()).ngettext(one, many, number).format(n=digits)


def N_(message: str) -> str:
    """Marks a constant, which is translated where it is used."""
    return message
