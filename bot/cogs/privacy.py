"""/forgetme, and erasing the servers that removed the bot."""

import asyncio
import logging
import sqlite3

import discord
from discord import app_commands

from bot.cogs.base import Cog
from bot.render import privacy
from bot.render.posts import Post, replace, whisper
from bot.table import lobby
from bot.table.clock import now

log = logging.getLogger(__name__)

SWEEP_EVERY = 3600


class Privacy(Cog):
    async def cog_load(self) -> None:
        self.bot.presses |= {"forget": self.forget, "cancel": self.cancel}
        self._sweeper: asyncio.Task[None] | None = None

    @app_commands.command(description="Erase your id and your figures from this bot, everywhere")
    async def forgetme(self, interaction: discord.Interaction) -> None:
        await whisper(interaction, privacy.confirm_forgetting())

    async def cancel(self, interaction: discord.Interaction) -> None:
        await replace(interaction, Post(privacy.CANCELLED))

    async def forget(self, interaction: discord.Interaction) -> None:
        user_id = interaction.user.id
        tables = [table for table in self.hall.tables.values() if user_id in table.record.users]
        await asyncio.gather(*map(self.hall.catch_up.hurry, tables))
        for table in list(self.hall.by_channel.values()):
            if table.record.seat_of(user_id):
                lobby.leave(table, user_id, interaction.id)
        self.store.erasure.forget(user_id)
        for table in self.hall.tables.values():
            table.record.users = [None if user == user_id else user for user in table.record.users]
        is_gone = self.store.erasure.truncate_log()
        await replace(interaction, Post(privacy.FORGOTTEN if is_gone else privacy.FORGOTTEN_SOON))

    @Cog.listener()
    async def on_ready(self) -> None:
        # Only now is it known which servers took the bot back while it was off.
        self._sweeper = self._sweeper or self.hall.spawn(self._sweep_forever())

    async def _sweep_forever(self) -> None:
        while True:
            try:
                await self._sweep()
            except sqlite3.Error as error:
                log.error("Could not erase old data, and will try again: %s", error)
            await self.hall.sleep(SWEEP_EVERY)

    async def _sweep(self) -> None:
        erasure = self.store.erasure
        while overdue := erasure.overdue_servers(now()):
            if not erasure.erase_some_of(overdue[0]):
                log.info("Erased the data of server %d", overdue[0])
            await asyncio.sleep(0)
        erasure.forget_the_unseated()
        erasure.truncate_log()
