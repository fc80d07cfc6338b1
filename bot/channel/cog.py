"""What the cogs share."""

import logging
import sqlite3
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.channel.driver import Driver
from bot.channel.engine.record import Actor
from bot.channel.engine.refusals import OLD_GAME
from bot.channel.registry import Registry
from bot.channel.store.disk import PATIENCE
from bot.channel.wording import replies
from bot.db.database import is_disk_trouble
from bot.errors import Refusal
from bot.platform import permissions
from bot.retrying import keep_trying

log = logging.getLogger(__name__)

RETRY = 10
MODERATORS = discord.Permissions(manage_messages=True)
MANAGERS = discord.Permissions(manage_guild=True)

T = TypeVar("T")
Presses = dict[str, Callable[..., Awaitable[None]]]


class Cog(commands.Cog):
    """Gives every cog the store, the open tables, and ways to find the table that is meant."""

    def __init__(self, bot: commands.AutoShardedBot, registry: Registry) -> None:
        self.bot = bot
        self.registry = registry
        self.store = registry.store

    def presses(self) -> Presses:
        """What each kind of this cog's buttons does."""
        return {}

    async def interaction_check(self, interaction: discord.Interaction) -> bool:
        self.registry.begin_answering(interaction)
        return True

    def actor_of(self, interaction: discord.Interaction) -> Actor:
        return Actor(interaction.user.id, interaction.id, self.registry.clock.now())

    async def write(self, change: Callable[..., T], *arguments: object) -> T:
        return await self.registry.disk.write(lambda: change(*arguments))

    def write_later(self, change: Callable[[], object]) -> None:
        """A write that nobody waits for, so it can outlast a locked or full disk."""

        async def attempt() -> None:
            change()

        try:
            change()
        except sqlite3.Error:
            sleep = self.registry.clock.sleep
            later = keep_trying(attempt, "Could not save a change", is_disk_trouble, sleep, [RETRY])
            self.registry.services.spawn(later)

    def add_hourly_job(self, kind: str) -> None:
        try:
            self.store.jobs.add(kind)
        except sqlite3.Error as error:
            log.warning("Could not begin a job (%s), and will try again: %s", kind, error)

    async def wait_for_job(self, kind: str, guild_id: int, actor: Actor) -> bool:
        """This gives False if the command has to be answered before the job is done."""
        seconds = actor.now + PATIENCE - self.registry.clock.now()
        return await self.registry.jobs.wait(kind, guild_id, seconds)

    async def table_of(self, interaction: discord.Interaction, table_id: int = 0) -> Driver:
        """The table that a button names, or else the channel's, once it has caught up."""
        registry, channel_id = self.registry, interaction.channel_id or 0
        found = registry.tables.get(table_id) if table_id else registry.by_channel.get(channel_id)
        if driver := await registry.current(found):
            return driver
        raise Refusal(OLD_GAME) if table_id else self.no_game(interaction)

    def no_game(self, interaction: discord.Interaction) -> Refusal:
        games = self.registry.in_threads_of(guild_of(interaction), interaction.channel_id or 0)
        own = [record for record in games if record.seat_of(interaction.user.id)]
        return Refusal(replies.in_threads(own or games) if games else replies.NO_GAME)


def anywhere(command: T) -> T:
    """Open a command to direct messages, and to people who have the app on their own account."""
    installed = app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(installed)


def guild_of(interaction: discord.Interaction) -> int:
    assert interaction.guild_id, "this command is for servers only"
    if not interaction.client.get_guild(interaction.guild_id):
        raise Refusal(replies.not_a_member(permissions.invite_link(interaction.client)))
    return interaction.guild_id


def check_may_speak(interaction: discord.Interaction, *, new_thread: bool = False) -> None:
    """Buttons and commands work for a member who is muted, and who could then never play."""
    in_thread = new_thread or isinstance(interaction.channel, discord.Thread)
    if not permissions.may_speak(interaction.permissions, in_thread=in_thread):
        raise Refusal(replies.MUTED)


def managed_guild(interaction: discord.Interaction) -> int:
    # A server can show a command to anyone, and a button outlives its user's role.
    if not interaction.permissions.manage_guild:
        raise Refusal(replies.NEEDS_MANAGE_SERVER)
    return guild_of(interaction)


def is_moderator(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_messages or interaction.permissions.manage_guild


def moderated_guild(interaction: discord.Interaction) -> int:
    # Discord hides these commands behind Manage Messages, but a server can show them to anyone.
    if not is_moderator(interaction):
        raise Refusal(replies.NEEDS_MODERATOR)
    return guild_of(interaction)
