"""What the cogs share."""

from typing import TYPE_CHECKING

from discord.ext import commands

if TYPE_CHECKING:
    from bot.client import WordChainBot


class Cog(commands.Cog):
    def __init__(self, bot: "WordChainBot") -> None:
        self.bot = bot
        self.hall = bot.hall
        self.store = bot.hall.store
