"""Numbers of things."""

from bot.platform.i18n import n_


def saves(number: int) -> str:
    return n_("{n} save", "{n} saves", number)


def words(number: int) -> str:
    return n_("{n} word", "{n} words", number)


def letters(number: int) -> str:
    return n_("{n} letter", "{n} letters", number)


def lives(number: int) -> str:
    return n_("{n} life", "{n} lives", number)


def points(number: int) -> str:
    return n_("{n} point", "{n} points", number)


def days(number: int) -> str:
    return n_("{n} day", "{n} days", number)
