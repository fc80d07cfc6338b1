"""/settings and /words, for people with Manage Server."""

from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.cogs.base import Cog, Presses, guild_of, typed, with_options
from bot.live import recaps
from bot.render import house_rules
from bot.render.posts import Post, replace, whisper
from bot.store.house_rules import MAX_WORDS
from bot.table.notices import Refusal
from referee.chain import MIN_LETTERS
from referee.options import NO_DEFAULTS, change_defaults
from referee.words import Kind, read

MANAGERS = discord.Permissions(manage_guild=True)
WORD_HELP = "One word, or several with commas between them"


def managed_guild(interaction: discord.Interaction) -> int:
    # A server can show a command to anyone, and a button outlives its user's role.
    if not interaction.permissions.manage_guild:
        raise Refusal(house_rules.NEEDS_MANAGE_SERVER)
    return guild_of(interaction)


def words_in(text: str) -> set[str]:
    readings = [read(part) for part in text.split(",") if part.strip()]
    if not readings or any(reading.kind is not Kind.WORD for reading in readings):
        raise Refusal(house_rules.NOT_A_WORD)
    return {reading.word for reading in readings}


class Settings(Cog):
    def presses(self) -> Presses:
        return {"reset": self.reset, "ask-clear": self.ask_clear, "clear": self.clear}

    @app_commands.command(description="See or change this server's defaults for /startgame")
    @app_commands.default_permissions(MANAGERS)
    @app_commands.describe(
        locked="Make the defaults binding, so that /startgame cannot change them"
    )
    @with_options
    async def settings(
        self, interaction: discord.Interaction, locked: bool | None = None, **options: Any
    ) -> None:
        guild_id, rules = managed_guild(interaction), self.store.house_rules
        defaults = rules.defaults(guild_id)
        is_locked = rules.is_locked(guild_id) if locked is None else locked
        if typed(options) or locked is not None:
            defaults = change_defaults(defaults, typed(options))
            await self.write(rules.set_defaults, guild_id, defaults, is_locked)
        await whisper(interaction, house_rules.settings(defaults, is_locked))

    async def reset(self, interaction: discord.Interaction) -> None:
        await self.write(
            self.store.house_rules.set_defaults, managed_guild(interaction), NO_DEFAULTS
        )
        await replace(interaction, house_rules.settings(NO_DEFAULTS))

    async def ask_clear(self, interaction: discord.Interaction) -> None:
        await replace(interaction, house_rules.confirm_clearing())

    async def clear(self, interaction: discord.Interaction) -> None:
        await self.write(self.store.standings.clear, managed_guild(interaction))
        await replace(interaction, Post(house_rules.CLEARED))


class Words(Cog):
    words = app_commands.Group(
        name="words", description="This server's own words", default_permissions=MANAGERS
    )

    def presses(self) -> Presses:
        return {"words": self.turn_page}

    @words.command(description="Add words to this server's dictionary")
    @app_commands.describe(word=WORD_HELP)
    async def allow(self, interaction: discord.Interaction, word: str) -> None:
        guild_id, words = managed_guild(interaction), words_in(word)
        if min(map(len, words)) < MIN_LETTERS:
            raise Refusal(house_rules.TOO_SHORT)
        await self._set(guild_id, words, blocked=False)
        await whisper(interaction, house_rules.allowed(words))

    @words.command(description="Refuse words, with no penalty, and mask them")
    @app_commands.describe(word=WORD_HELP)
    async def block(self, interaction: discord.Interaction, word: str) -> None:
        guild_id, words = managed_guild(interaction), words_in(word)
        await self._set(guild_id, words, blocked=True)
        self.hall.services.spawn(recaps.mask(self.hall.services, guild_id, words))
        await whisper(interaction, house_rules.blocked(words))

    @words.command(description="Take words off this server's list")
    @app_commands.describe(word=WORD_HELP)
    async def remove(self, interaction: discord.Interaction, word: str) -> None:
        guild_id = managed_guild(interaction)
        words = words_in(word) & self._listed(guild_id)
        if not words:
            raise Refusal(house_rules.NOT_LISTED)
        await self.write(self.store.house_rules.remove_words, guild_id, words)
        await whisper(interaction, house_rules.removed(words))

    @words.command(name="list", description="Show this server's words, only to you")
    async def show(self, interaction: discord.Interaction) -> None:
        await whisper(interaction, self._page(interaction, 1))

    async def turn_page(self, interaction: discord.Interaction, number: int) -> None:
        await replace(interaction, self._page(interaction, number))

    def _page(self, interaction: discord.Interaction, number: int) -> Post:
        vocabulary = self.store.house_rules.vocabulary(managed_guild(interaction))
        return house_rules.word_list(vocabulary, number)

    def _listed(self, guild_id: int) -> set[str]:
        vocabulary = self.store.house_rules.vocabulary(guild_id)
        return vocabulary.allowed | vocabulary.blocked

    async def _set(self, guild_id: int, words: set[str], *, blocked: bool) -> None:
        if len(self._listed(guild_id) | words) > MAX_WORDS:
            raise Refusal(house_rules.FULL)
        await self.write(
            partial(self.store.house_rules.set_words, blocked=blocked), guild_id, words
        )
