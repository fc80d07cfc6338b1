"""Gives Discord the commands' descriptions and choices in each language. Names stay as they are."""

from gettext import NullTranslations

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Place

from bot.platform.i18n import code_of, load_catalogue

_DESCRIPTIONS = (Place.command_description, Place.group_description, Place.parameter_description)


class Translator(app_commands.Translator):
    """Looks up each description while the commands are being registered."""

    def __init__(self) -> None:
        # Not the shared cache: this goes after the sync, so an English bot keeps none in memory.
        self._catalogues: dict[str, NullTranslations] = {}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        code, is_choice = code_of(locale), context.location is Place.choice_name
        if code == "en" or not (is_choice or context.location in _DESCRIPTIONS):
            return None
        if code not in self._catalogues:
            self._catalogues[code] = load_catalogue(code)
        text = self._catalogues[code].gettext(string.message)
        if text == string.message:
            return None
        # Answers and the docs name a choice by its value.
        return f"{text} ({string.message})" if is_choice else text
