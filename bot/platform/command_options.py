"""Gives slash commands their options, from the one declaration in `referee.options`."""

import inspect
from collections.abc import Callable, Container
from typing import Annotated, Any, Literal, Protocol, TypeVar, cast, get_args

import discord
from discord import app_commands
from discord.ext import commands

from referee.game.modes import MODES
from referee.languages import LANGUAGES
from referee.options import DECLARED, MAX_TOPIC, WITH_DEFAULTS

Callback = Callable[..., Any]
F = TypeVar("F", bound=Callback)
Code = Annotated[str, LANGUAGES]
"""A language, as a button names it."""


class ThemeNames(Protocol):
    """The cog that knows each server's themes."""

    def theme_named(self, interaction: discord.Interaction, text: str) -> str: ...

    def themes_matching(
        self, interaction: discord.Interaction, text: str
    ) -> list[app_commands.Choice[Any]]: ...


class ThemeOption(app_commands.Transformer):
    """A server has themes of its own, so they are completed as people type, and are no choices."""

    async def transform(self, interaction: discord.Interaction, text: str, /) -> str:
        return _theme_names(interaction).theme_named(interaction, text)

    async def autocomplete(
        self, interaction: discord.Interaction, text: int | float | str, /
    ) -> list[app_commands.Choice[Any]]:
        return _theme_names(interaction).themes_matching(interaction, str(text))


def _theme_names(interaction: discord.Interaction) -> ThemeNames:
    return cast(ThemeNames, cast(commands.Bot, interaction.client).get_cog("Words"))


def with_options(*names: str, without: Container[str] = ()) -> Callable[[Callback], Callback]:
    """Add these options, or else the defaults, less some choices. An untyped one comes as None."""

    def decorate(callback: Callback) -> Callback:
        signature, chosen = inspect.signature(callback), names or WITH_DEFAULTS
        parameters = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
        for name in chosen:
            kind, keyword = _type_of(name, without), inspect.Parameter.KEYWORD_ONLY
            parameters.append(inspect.Parameter(name, keyword, default=None, annotation=kind))
        callback.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        describe = app_commands.describe(**{name: DECLARED[name].help for name in chosen})
        return describe(with_language(callback) if "language" in chosen else callback)

    return decorate


def with_language(callback: F) -> F:
    """Offer the languages, each under its own name, for the option `language`."""
    choices = [app_commands.Choice(name=each.name, value=code) for code, each in LANGUAGES.items()]
    described = app_commands.describe(language=DECLARED["language"].help)(callback)
    return app_commands.choices(language=choices)(described)


def typed(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _type_of(name: str, without: Container[str]) -> Any:
    option = DECLARED[name]
    if name == "theme":
        return ThemeOption
    if name == "topic":
        return app_commands.Range[str, 1, MAX_TOPIC]
    if choices := MODES if name == "mode" else get_args(option.type):
        return Literal[tuple(choice for choice in choices if choice not in without)]
    return app_commands.Range[(int, *option.bounds)] if option.bounds else option.type
