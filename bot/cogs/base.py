"""What the cogs share."""

import inspect
import sqlite3
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.live import permissions
from bot.live.driver import Driver
from bot.live.registry import Registry
from bot.render import house_rules, replies
from bot.render.i18n import code_of, current_locale
from bot.table.lobby import Actor
from bot.table.outgoing import Refusal
from referee.languages import LANGUAGES
from referee.options import DECLARED

RETRY = 10
MANAGERS = discord.Permissions(manage_guild=True)

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
Presses = dict[str, Callable[..., Awaitable[None]]]


class Cog(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot, registry: Registry) -> None:
        self.bot = bot
        self.registry = registry
        self.store = registry.store

    def presses(self) -> Presses:
        """What each kind of this cog's buttons does."""
        return {}

    async def interaction_check(self, interaction: discord.Interaction) -> bool:
        current_locale.set(code_of(interaction.locale))
        return True

    def actor_of(self, interaction: discord.Interaction) -> Actor:
        return Actor(interaction.user.id, interaction.id, self.registry.clock.now())

    async def write(self, change: Callable[..., T], *arguments: object) -> T:
        return await self.registry.disk.write(lambda: change(*arguments))

    def write_later(self, change: Callable[[], None]) -> None:
        """A write that nobody waits for, so it can outlast a locked or full disk."""

        async def try_again() -> None:
            await self.registry.clock.sleep(RETRY)
            self.write_later(change)

        try:
            change()
        except sqlite3.Error:
            self.registry.services.spawn(try_again())

    async def here(self, interaction: discord.Interaction, *, or_chain: bool = False) -> Driver:
        driver = await self.registry.current(
            self.registry.by_channel.get(interaction.channel_id or 0)
        )
        if not driver:
            raise self.no_game(interaction)
        if driver.game.options.endless and not or_chain:
            raise Refusal(replies.CHAIN_HERE)
        return driver

    async def table_of(self, interaction: discord.Interaction, game_id: int) -> Driver:
        """A button names its game, and a command means the channel's."""
        return await (self.registry.pressed(game_id) if game_id else self.here(interaction))

    def no_game(self, interaction: discord.Interaction) -> Refusal:
        games = self.registry.in_threads_of(guild_of(interaction), interaction.channel_id or 0)
        own = [record for record in games if record.seat_of(interaction.user.id)]
        return Refusal(replies.in_threads(own or games) if games else replies.NO_GAME)


def guild_of(interaction: discord.Interaction) -> int:
    assert interaction.guild_id, "every command is for servers only"
    return interaction.guild_id


def check_may_speak(interaction: discord.Interaction, *, new_thread: bool = False) -> None:
    """Buttons and commands work for a member who is muted, and who could then never play."""
    in_thread = new_thread or isinstance(interaction.channel, discord.Thread)
    if not permissions.may_speak(interaction.permissions, in_thread=in_thread):
        raise Refusal(replies.MUTED)


def managed_guild(interaction: discord.Interaction) -> int:
    # A server can show a command to anyone, and a button outlives its user's role.
    if not interaction.permissions.manage_guild:
        raise Refusal(house_rules.NEEDS_MANAGE_SERVER)
    return guild_of(interaction)


def moderated_guild(interaction: discord.Interaction) -> int:
    # Discord cannot hide a command behind either of two permissions, so all may see these.
    if not (interaction.permissions.manage_messages or interaction.permissions.manage_guild):
        raise Refusal(replies.NEEDS_MODERATOR)
    return guild_of(interaction)


def with_options(callback: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command the declared options, which it gets as keywords that are None if not typed."""
    signature = inspect.signature(callback)
    own = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
    added = []
    for name, option in DECLARED.items():
        kind: Any = app_commands.Range[(int, *option.bounds)] if option.bounds else option.type
        added.append(
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        )
    callback.__signature__ = signature.replace(parameters=[*own, *added])  # type: ignore[attr-defined]
    return app_commands.describe(**{n: o.help for n, o in DECLARED.items()})(
        with_language(callback)
    )


def with_language(callback: F) -> F:
    """Offer the languages, each under its own name, for the option `language`."""
    choices = [app_commands.Choice(name=each.name, value=code) for code, each in LANGUAGES.items()]
    described = app_commands.describe(language=DECLARED["language"].help)(callback)
    return app_commands.choices(language=choices)(described)


def language_named(numbers: tuple[int, ...]) -> str:
    """A button from before there were languages names none."""
    return list(LANGUAGES)[numbers[0]] if numbers else "en"


def typed(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
