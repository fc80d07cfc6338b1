"""/stats and /leaderboard."""

from typing import get_args

import discord
from discord import app_commands

from bot.cogs.base import Cog, Presses, guild_of
from bot.render import standings
from bot.render.posts import Post, replace, whisper
from bot.store.standings import Board


class Standings(Cog):
    def presses(self) -> Presses:
        return {"board": self.turn_page}

    @app_commands.command(description="A player's games, wins, words and rating in this server")
    @app_commands.describe(member="Whose figures to show; yours if left out")
    async def stats(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        guild_id, user_id = guild_of(interaction), (member or interaction.user).id
        standing = self.store.standings.of(guild_id, user_id)
        post = standings.stats(user_id, standing, self.store.house_rules.vocabulary(guild_id))
        await interaction.response.send_message(**post.for_send())

    @app_commands.command(description="This server's best players and longest chains")
    @app_commands.describe(by="What to rank by; rating if left out")
    async def leaderboard(self, interaction: discord.Interaction, by: Board = "rating") -> None:
        await interaction.response.send_message(**self._page(interaction, by, 1).for_send())

    async def turn_page(
        self, interaction: discord.Interaction, board: int, caller: int, number: int
    ) -> None:
        post = self._page(interaction, get_args(Board)[board], number)
        if interaction.user.id == caller:
            await replace(interaction, post)
        else:
            await whisper(interaction, post)

    def _page(self, interaction: discord.Interaction, board: Board, number: int) -> Post:
        page = self.store.standings.page(guild_of(interaction), board, number, interaction.user.id)
        return standings.leaderboard(board, page, interaction.user.id)
