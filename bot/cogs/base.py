"""What the cogs share."""

from typing import TYPE_CHECKING, Any, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.render.help import OPTIONS
from referee.options import MAX_LIVES, MAX_SEATS, MAX_TIMER

if TYPE_CHECKING:
    from bot.client import WordChainBot

Lives: TypeAlias = app_commands.Range[int, 1, MAX_LIVES]
Timer: TypeAlias = app_commands.Range[int, 0, MAX_TIMER]
Computers: TypeAlias = app_commands.Range[int, 0, MAX_SEATS - 1]


class Cog(commands.Cog):
    def __init__(self, bot: "WordChainBot") -> None:
        self.bot = bot
        self.hall = bot.hall
        self.store = bot.hall.store


def guild_of(interaction: discord.Interaction) -> int:
    assert interaction.guild_id, "every command is for servers only"
    return interaction.guild_id


def typed_options(interaction: discord.Interaction) -> dict[str, Any]:
    return {name: value for name, value in interaction.namespace if name in OPTIONS}
