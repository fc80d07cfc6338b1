"""/endless, for moderators."""

from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.cogs.base import Cog, moderated_guild
from bot.cogs.opening import open_table
from bot.cogs.options import typed, with_options
from bot.live import permissions
from bot.live.driver import Driver
from bot.render import karma, replies
from bot.render.messages import reply_privately
from bot.table import actions, lobby
from bot.table.refusals import Refusal
from referee.events import Ended, Ending
from referee.modes.mode import Action
from referee.option_rules import choose
from referee.options import Options


class EndlessChains(Cog):
    """Starts, stops and restores endless chains, and chooses the roles that they give."""

    endless = app_commands.Group(name="endless", description="A chain that anyone may add to")

    @endless.command(description="Make this channel an endless chain")
    @app_commands.describe(dictionary="Real words only; on if left out")
    @with_options(
        "dictionary", "twist", "theme", "language", without=["faster"]
    )  # It has no clock.
    async def start(self, interaction: discord.Interaction, **chosen: Any) -> None:
        language = self.store.house_rules.defaults(moderated_guild(interaction)).language
        defaults = Options(0, dictionary=True, language=language, endless=True)
        options = choose(0, typed(chosen), defaults)
        await open_table(self.registry, interaction, options)

    @endless.command(description="End this channel's chain; its record is kept")
    async def stop(self, interaction: discord.Interaction) -> None:
        driver, actor = self._chain(interaction, Action.CLOSE), self.actor_of(interaction)
        await self.registry.act(driver, lambda r: lobby.step_by(r, [Ended(Ending.STOPPED)], actor))
        await reply_privately(interaction, replies.STOPPED)

    @endless.command(description="Bring back the chain that was last broken")
    async def restore(self, interaction: discord.Interaction) -> None:
        driver = self._chain(interaction, Action.RESTORE)
        await self.registry.current(driver)
        await self.registry.act(driver, partial(actions.restore, actor=self.actor_of(interaction)))
        await reply_privately(interaction, replies.DONE)

    @endless.command(description="Choose the roles that chains give; one left out is switched off")
    @app_commands.describe(
        reliable="For those with many words and few mistakes",
        breaker="For whoever last broke a chain",
    )
    async def roles(
        self,
        interaction: discord.Interaction,
        reliable: discord.Role | None = None,
        breaker: discord.Role | None = None,
    ) -> None:
        guild_id, member = moderated_guild(interaction), interaction.user
        assert isinstance(member, discord.Member)
        for role in filter(None, (reliable, breaker)):
            # Or a moderator could earn, through the bot, a role that they may not give.
            outranks = member.top_role > role or member.id == member.guild.owner_id
            if not (interaction.permissions.manage_roles and outranks) or reliable == breaker:
                raise Refusal(karma.NOT_YOUR_ROLE)
            if not permissions.may_give(role):
                raise Refusal(karma.NO_ROLE)
        ids = [role.id if role else None for role in (reliable, breaker)]
        actor = self.actor_of(interaction)
        await self.write(self.store.roles.choose, guild_id, *ids)
        await self.tidy(actor)
        await reply_privately(interaction, karma.roles(*ids))

    def _chain(self, interaction: discord.Interaction, action: Action) -> Driver:
        moderated_guild(interaction)
        driver = self.registry.by_channel.get(interaction.channel_id or 0)
        if not driver or action not in driver.game.mode.actions:
            raise Refusal(replies.NO_CHAIN)
        return driver
