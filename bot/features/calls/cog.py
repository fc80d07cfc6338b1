"""/pingme and its two buttons."""

from typing import Literal

import discord
from discord import app_commands

from bot.channel.cog import Cog, Presses, guild_of
from bot.channel.engine.refusals import BANNED
from bot.errors import Refusal
from bot.features.calls import wording
from bot.features.calls.store import Subscribers
from bot.platform.answers import reply_privately


class Calls(Cog):
    """Lets each member choose whether to be called to this server's lobbies."""

    def presses(self) -> Presses:
        return {"pingme": self.switch}

    @app_commands.command(description="Be notified when someone opens a lobby here, or stop that")
    async def pingme(self, interaction: discord.Interaction) -> None:
        is_on = Subscribers(self.store.db, guild_of(interaction)).is_on(interaction.user.id)
        await self.switch(interaction, "off" if is_on else "on")

    async def switch(self, interaction: discord.Interaction, to: Literal["on", "off"]) -> None:
        guild_id, user_id = guild_of(interaction), interaction.user.id
        subscribers = Subscribers(self.store.db, guild_id)
        if to == "off":
            await self.write(subscribers.remove, [user_id])
            await reply_privately(interaction, wording.switched_off())
            return
        if user_id in self.store.bans.of(guild_id):
            raise Refusal(BANNED)
        was_dropped = subscribers.was_dropped(user_id)
        await self.write(subscribers.add, user_id)
        await reply_privately(interaction, wording.switched_on(was_dropped=was_dropped))
