"""/moderate."""

import asyncio

import discord
from discord import app_commands

from bot.channel.cog import MODERATORS, Cog, Presses, moderated_guild
from bot.channel.driver import Driver
from bot.channel.store.bans import Ban
from bot.db.database import transaction
from bot.errors import Refusal
from bot.features.endless import ChainStore
from bot.features.games import GameDriver
from bot.features.moderation import wording
from bot.features.standings import Standings
from bot.platform.answers import replace, reply_privately
from bot.platform.content import Content
from bot.platform.i18n import _
from bot.times import DAY

MOST_DAYS = 3650
whom = app_commands.describe(member="Who")


class Moderating(Cog):
    """Lets moderators remove, ban and reset members."""

    moderate = app_commands.Group(
        name="moderate", description="Tools for moderators", default_permissions=MODERATORS
    )

    async def cog_load(self) -> None:
        self._alarm: asyncio.Task[None] | None = None
        self._lift_ended_bans()

    def presses(self) -> Presses:
        return {"bans": self.turn_page}

    @moderate.command(description="Take someone out of this channel's lobby or game")
    @whom
    async def remove(self, interaction: discord.Interaction, member: discord.User) -> None:
        moderated_guild(interaction)
        driver = await self.table_of(interaction)
        if not await self.write(self._unseat, [driver], interaction, member.id):
            raise Refusal(_(wording.NOT_SEATED, name=member.mention))
        await reply_privately(interaction, _(wording.REMOVED, name=member.mention))

    @moderate.command(description="Keep someone out of this server's games and chains")
    @whom
    @app_commands.describe(days="For how many days; until it is lifted if left out")
    async def ban(
        self,
        interaction: discord.Interaction,
        member: discord.User,
        days: app_commands.Range[int, 1, MOST_DAYS] | None = None,
    ) -> None:
        guild_id = moderated_guild(interaction)
        ban = Ban(member.id, self.registry.clock.now() + days * DAY if days else None)
        drivers = [d for d in self.registry.in_guild(guild_id) if d.record.has_sat(member.id)]
        await asyncio.gather(*map(self.registry.caught_up, drivers))

        def change() -> None:
            self.store.bans.add(guild_id, member.id, ban.ends_at)
            self._unseat(self.registry.in_guild(guild_id), interaction, member.id)

        await self.write(change)
        self._lift_ended_bans()
        await reply_privately(interaction, wording.banned(ban))

    @moderate.command(description="List who is banned, and until when")
    async def bans(self, interaction: discord.Interaction) -> None:
        await reply_privately(interaction, await self._bans(interaction, 1))

    async def turn_page(self, interaction: discord.Interaction, number: int) -> None:
        await replace(interaction, await self._bans(interaction, number))

    @moderate.command(description="Let someone play again")
    @whom
    async def unban(self, interaction: discord.Interaction, member: discord.User) -> None:
        await self.write(self.store.bans.lift, moderated_guild(interaction), member.id)
        await reply_privately(interaction, _(wording.UNBANNED, name=member.mention))

    @moderate.command(description="Clear someone's figures, rating and karma in this server")
    @whom
    async def reset(self, interaction: discord.Interaction, member: discord.User) -> None:
        guild_id = moderated_guild(interaction)
        await self.write(self._reset, guild_id, member.id)
        await reply_privately(interaction, _(wording.RESET, name=member.mention))

    async def _bans(self, interaction: discord.Interaction, number: int) -> Content:
        guild_id = moderated_guild(interaction)
        shown, number, pages = wording.on_page(self.store.bans.listed(guild_id), number)
        names = await self.registry.members.names(guild_id, (ban.user_id for ban in shown))
        return wording.bans(shown, number, pages, names)

    def _reset(self, guild_id: int, user_id: int) -> None:
        roles = ChainStore(self.store).roles
        with transaction(self.store.db):
            Standings(self.store.db).reset(guild_id, user_id)
            roles.withdraw_from(guild_id, user_id)
            roles.crown_leader(guild_id)

    def _lift_ended_bans(self) -> None:
        """Tables ask only who is banned, so each ban is taken off when its time comes."""
        clock, bans = self.registry.clock, self.store.bans

        async def wake_at(moment: float) -> None:
            await clock.sleep(moment - clock.now())
            self._lift_ended_bans()

        def lift() -> None:
            bans.lift_ended(clock.now())
            if self._alarm:
                self._alarm.cancel()
            if moment := bans.next_end():
                self._alarm = self.registry.services.spawn(wake_at(moment))

        self.write_later(lift)

    def _unseat(self, drivers: list[Driver], interaction: discord.Interaction, user: int) -> bool:
        actor = self.actor_of(interaction)._replace(user=user)
        games = GameDriver.among(drivers)
        return sum(driver.unseat(actor, moderator=interaction.user.id) for driver in games) > 0
