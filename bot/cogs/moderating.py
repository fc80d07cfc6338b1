"""/moderate."""

import asyncio

import discord
from discord import app_commands

from bot.cogs.base import Cog, moderated_guild
from bot.live.driver import Driver
from bot.render import moderating
from bot.render.i18n import _
from bot.render.messages import reply_privately
from bot.table.refusals import Refusal

whom = app_commands.describe(member="Who")


class Moderating(Cog):
    """Lets moderators remove, ban and reset members."""

    moderate = app_commands.Group(name="moderate", description="Tools for moderators")

    @moderate.command(description="Take someone out of this channel's lobby or game")
    @whom
    async def remove(self, interaction: discord.Interaction, member: discord.User) -> None:
        moderated_guild(interaction)
        driver = await self.here(interaction)
        if not await self.write(self._unseat, [driver], interaction, member.id):
            raise Refusal(_(moderating.NOT_SEATED, name=member.mention))
        await reply_privately(interaction, _(moderating.REMOVED, name=member.mention))

    @moderate.command(description="Keep someone out of this server's games and chains")
    @whom
    async def ban(self, interaction: discord.Interaction, member: discord.User) -> None:
        guild_id = moderated_guild(interaction)
        drivers = [d for d in self.registry.in_guild(guild_id) if d.record.has_sat(member.id)]
        await asyncio.gather(*map(self.registry.caught_up, drivers))

        def change() -> None:
            self.store.bans.add(guild_id, member.id)
            self._unseat(self.registry.in_guild(guild_id), interaction, member.id)

        await self.write(change)
        await reply_privately(interaction, _(moderating.BANNED, name=member.mention))

    @moderate.command(description="Let someone play again")
    @whom
    async def unban(self, interaction: discord.Interaction, member: discord.User) -> None:
        await self.write(self.store.bans.lift, moderated_guild(interaction), member.id)
        await reply_privately(interaction, _(moderating.UNBANNED, name=member.mention))

    @moderate.command(description="Clear someone's figures, rating and karma in this server")
    @whom
    async def reset(self, interaction: discord.Interaction, member: discord.User) -> None:
        guild_id = moderated_guild(interaction)
        await self.write(self.store.reset_figures, guild_id, member.id)
        self.registry.role_sync.catch_up(guild_id)
        await reply_privately(interaction, _(moderating.RESET, name=member.mention))

    def _unseat(self, drivers: list[Driver], interaction: discord.Interaction, user: int) -> bool:
        actor = self.actor_of(interaction)._replace(user=user)
        return sum(driver.unseat(actor, removed=True) for driver in drivers) > 0
