"""/help and its menu."""

from typing import Any

import discord
from discord import app_commands

from bot.channel.cog import Cog, Presses, is_moderator
from bot.db.days import Days
from bot.features.help.wording import START, Reader, page
from bot.features.standings import Boards, Offers
from bot.platform.answers import replace, reply_privately
from bot.platform.content import Content


class Help(Cog):
    """Shows the guide, one topic at a time."""

    def presses(self) -> Presses:
        return {"help": self.pick}

    @app_commands.command(description="How to play")
    async def help(self, interaction: discord.Interaction) -> None:
        await reply_privately(interaction, self._page(interaction, START))

    async def pick(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        await replace(interaction, self._page(interaction, data["values"][0]))

    def _page(self, interaction: discord.Interaction, name: str) -> Content:
        commands = self.bot.tree.get_commands(type=discord.AppCommandType.chat_input)
        db, guild_id = self.store.db, interaction.guild_id or 0
        language = self.registry.language_in(interaction)
        today = Days(db).of(guild_id, self.registry.clock.now())
        pastimes = Offers(Boards(db), guild_id, language, today).pastimes
        may_set_up = interaction.permissions.manage_guild
        reader = Reader(language, pastimes, is_moderator(interaction), may_set_up)
        return page(name, commands, self.registry.host, reader)
