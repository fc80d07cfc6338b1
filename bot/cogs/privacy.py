"""/forgetme, and erasing the servers that removed the bot."""

import asyncio
import logging
import sqlite3

import discord
from discord import app_commands

from bot.cogs.base import Cog, Presses
from bot.render import privacy
from bot.render.i18n import _
from bot.render.messages import Content, replace, reply_privately
from bot.table import lobby

log = logging.getLogger(__name__)

SWEEP_EVERY = 3600


class Privacy(Cog):
    _sweeper: asyncio.Task[None] | None = None

    def presses(self) -> Presses:
        return {"forget": self.forget, "cancel": self.cancel}

    @app_commands.command(description="Erase your id and your figures from this bot, everywhere")
    async def forgetme(self, interaction: discord.Interaction) -> None:
        await reply_privately(interaction, privacy.confirm_forgetting())

    async def cancel(self, interaction: discord.Interaction) -> None:
        await replace(interaction, Content(_(privacy.CANCELLED)))

    async def forget(self, interaction: discord.Interaction) -> None:
        user_id = interaction.user.id
        drivers = [
            driver for driver in self.registry.tables.values() if driver.record.has_sat(user_id)
        ]
        await asyncio.gather(*map(self.registry.caught_up, drivers))
        await self.write(self._erase, self.actor_of(interaction))
        is_gone = self.store.erasure.truncate_log()
        await replace(interaction, privacy.forgotten(is_gone))

    def _erase(self, actor: lobby.Actor) -> None:
        for driver in list(self.registry.by_channel.values()):
            driver.unseat(actor)
        self.store.erasure.forget(actor.user)
        for driver in self.registry.tables.values():
            driver.record.forget(actor.user)

    @Cog.listener()
    async def on_ready(self) -> None:
        # Only now is it known which servers took the bot back while it was off.
        self._sweeper = self._sweeper or self.registry.services.spawn(self._sweep_forever())

    async def _sweep_forever(self) -> None:
        while True:
            try:
                await self._sweep()
            except sqlite3.Error as error:
                log.warning("Could not erase old data, and will try again: %s", error)
            await self.registry.clock.sleep(SWEEP_EVERY)

    async def _sweep(self) -> None:
        erasure = self.store.erasure
        while overdue := erasure.overdue_servers(self.registry.clock.now()):
            if not erasure.erase_some_of(overdue[0]):
                log.info("Erased the data of server %d", overdue[0])
            await asyncio.sleep(0)
        erasure.forget_the_unseated()
        erasure.truncate_log()
