"""/words, for people with Manage Server."""

import re
from functools import cached_property, partial
from typing import Any

import discord
from discord import app_commands

from bot.channel.cog import MANAGERS, Cog, Presses, managed_guild
from bot.channel.store.house_rules import MAX_WORDS
from bot.db.database import transaction
from bot.errors import Refusal
from bot.features.games import begin_masking
from bot.features.settings import theme_wording, wording
from bot.features.settings.themes import Themes
from bot.platform.answers import replace, reply_privately
from bot.platform.command_options import Code, ThemeOption, with_language
from bot.platform.content import Content
from bot.platform.i18n import _
from referee.endless.word_files.theme_lists import ThemeList, pasted
from referee.languages import LANGUAGES
from referee.options import BUILT_IN_THEMES
from referee.word_lists import word_list
from referee.words.dictionary import Vocabulary
from referee.words.entries import Unplayable
from referee.words.reading import Kind, read
from referee.words.word_tiers import has_theme

some_words = app_commands.describe(word="One word, or several with commas between them")


def words_in(text: str, vocabulary: Vocabulary) -> set[str]:
    """The keys of the words between the commas, each read as /play reads it."""
    language, words = LANGUAGES[vocabulary.language], set()
    is_name = partial(_is_on_a_theme, language.code)
    for part in filter(str.strip, re.split("[,，、]", text)):
        kind, word = read(part, language, as_word=True, is_name=is_name)[:2]
        readings = language.readings(word) if language.readings else []
        if kind is not Kind.WORD and not readings:
            raise Refusal(wording.NOT_A_WORD)
        words.update([word] if kind is Kind.WORD else readings)
    if not words:
        raise Refusal(wording.NOT_A_WORD)
    return words


def words_to_allow(text: str, vocabulary: Vocabulary) -> tuple[set[str], ThemeList]:
    """The keys of the words that can be played, and an account of the others."""
    language, words, others = LANGUAGES[vocabulary.language], set(), ThemeList()
    for part in pasted(text):
        kind, word = read(part, language, as_word=True)[:2]
        readings = language.readings(word) if language.readings else []
        keys = [word] if kind is Kind.WORD else readings
        if long_enough := [key for key in keys if len(key) >= language.min_letters]:
            words.update(long_enough)
        else:
            why = Unplayable.TOO_SHORT if keys else Unplayable.NOT_ONE_WORD
            others.leave_out(part, why, vocabulary)
    return words, others


def _is_on_a_theme(code: str, key: str) -> bool:
    """Any other phrase is more likely two words with the comma left out."""
    themes = (theme for theme in BUILT_IN_THEMES if theme != "none" and has_theme(code, theme))
    return any(key in word_list(f"{code}-{theme}") for theme in themes)


class Words(Cog):
    """Keeps a server's own allowed and blocked words, and its themes."""

    words = app_commands.Group(
        name="words", description="This server's own words", default_permissions=MANAGERS
    )

    @cached_property
    def _themes(self) -> Themes:
        return Themes(self.registry)

    def presses(self) -> Presses:
        return {"words": self.turn_page, **self._themes.presses()}

    def theme_named(self, interaction: discord.Interaction, text: str) -> str:
        return self._themes.named(interaction, text)

    def themes_matching(
        self, interaction: discord.Interaction, text: str
    ) -> list[app_commands.Choice[Any]]:
        return self._themes.matching(interaction, text)

    @words.command(description="Add words to this server's dictionary")
    @some_words
    @with_language
    async def allow(
        self, interaction: discord.Interaction, word: str, language: str | None = None
    ) -> None:
        vocabulary = self._vocabulary(interaction, language)
        words, others = words_to_allow(word, vocabulary)
        lines = theme_wording.left_out(others, vocabulary.language)
        if not words:
            raise Refusal("\n".join(lines) or wording.NOT_A_WORD)
        await self._set(managed_guild(interaction), vocabulary, words, blocked=False)
        await reply_privately(interaction, Content("\n".join([wording.allowed(words), *lines])))

    @words.command(description="Refuse words, with no penalty, and mask them")
    @some_words
    @with_language
    async def block(
        self, interaction: discord.Interaction, word: str, language: str | None = None
    ) -> None:
        guild_id, vocabulary = managed_guild(interaction), self._vocabulary(interaction, language)
        await self._set(guild_id, vocabulary, words := words_in(word, vocabulary), blocked=True)
        await reply_privately(interaction, wording.blocked(words))

    @words.command(description="Take words off this server's list")
    @some_words
    @app_commands.describe(theme="Take them off this theme instead")
    @with_language
    async def remove(
        self,
        interaction: discord.Interaction,
        word: str,
        language: str | None = None,
        theme: app_commands.Transform[str, ThemeOption] = "none",
    ) -> None:
        if theme != "none":
            await self._themes.remove_entries(interaction, theme, word, language)
            return
        guild_id, vocabulary = managed_guild(interaction), self._vocabulary(interaction, language)
        if not (words := words_in(word, vocabulary) & (vocabulary.allowed | vocabulary.blocked)):
            raise Refusal(wording.NOT_LISTED)
        await self.write(self.store.house_rules.remove_words, guild_id, vocabulary.language, words)
        await reply_privately(interaction, wording.removed(words))

    @words.command(name="list", description="Show this server's words, only to you")
    @with_language
    async def show(self, interaction: discord.Interaction, language: str | None = None) -> None:
        await reply_privately(
            interaction, wording.word_list(self._vocabulary(interaction, language), 1)
        )

    @words.command(description="Make a theme of your own, add to a theme, or show one")
    @app_commands.describe(
        name="The theme's name",
        words="Words or names, with commas between them",
        file="An entry on each line, or a CSV with a column of them",
    )
    @with_language
    async def theme(
        self,
        interaction: discord.Interaction,
        name: str,
        words: str = "",
        file: discord.Attachment | None = None,
        language: str | None = None,
    ) -> None:
        if words or file:
            await self._themes.add(interaction, name, words, file, language)
        else:
            await self._themes.show(interaction, name, language)

    @theme.autocomplete("name")
    async def complete_name(
        self, interaction: discord.Interaction, text: str
    ) -> list[app_commands.Choice[Any]]:
        return [each for each in self._themes.matching(interaction, text) if each.value != "none"]

    async def turn_page(
        self, interaction: discord.Interaction, language: Code, number: int
    ) -> None:
        vocabulary = self._vocabulary(interaction, language)
        await replace(interaction, wording.word_list(vocabulary, number))

    def _vocabulary(self, interaction: discord.Interaction, language: str | None) -> Vocabulary:
        language = language or self.registry.language_in(interaction)
        return self.store.house_rules.vocabulary(managed_guild(interaction), language)

    async def _set(
        self, guild_id: int, vocabulary: Vocabulary, words: set[str], *, blocked: bool
    ) -> None:
        if len(vocabulary.allowed | vocabulary.blocked | words) > MAX_WORDS:
            raise Refusal(_(wording.FULL, number=MAX_WORDS))

        def change() -> None:
            with transaction(self.store.db):
                if blocked:
                    begin_masking(self.store.jobs, guild_id, words)
                self.store.house_rules.set_words(guild_id, vocabulary.language, words, blocked)

        try:
            await self.write(change)
        finally:  # The open games must not keep a change that could not be committed.
            self.store.house_rules.read_words(guild_id, vocabulary)
