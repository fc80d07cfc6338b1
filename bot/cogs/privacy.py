"""/forgetme, and the hourly sweep, which notes that the bot is up and erases old data."""

import logging
import sqlite3

import discord
from discord import app_commands
from discord.ext import tasks

from bot.cogs.base import Cog, Presses, anywhere
from bot.live.answers import replace, reply_privately
from bot.live.forgetting import forget, note_erasure
from bot.render import privacy
from bot.render.i18n import _
from bot.render.messages import Content
from bot.store.seasons import day_of
from bot.table.inputs import Connection

log = logging.getLogger(__name__)


class Privacy(Cog):
    """Erases people who ask for it, and servers that removed the bot."""

    def presses(self) -> Presses:
        return {"forget": self.forget, "cancel": self.cancel}

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @app_commands.command(description="Erase your id and your figures from this bot, everywhere")
    @anywhere
    async def forgetme(self, interaction: discord.Interaction) -> None:
        await reply_privately(interaction, privacy.confirm_forgetting(self.registry.host))

    async def cancel(self, interaction: discord.Interaction) -> None:
        await replace(interaction, Content(_(privacy.CANCELLED)))

    async def forget(self, interaction: discord.Interaction) -> None:
        actor = self.actor_of(interaction)
        has_no_role = await forget(self.registry, actor)
        is_gone = await self.tidy(actor) and self.store.erasure.truncate_log()
        await replace(interaction, privacy.forgotten(is_gone, has_no_role, self.registry.host))

    @Cog.listener()
    async def on_ready(self) -> None:
        # Only now is it known which servers took the bot back while it was off.
        if not self.sweep.is_running():
            self.sweep.start()

    @tasks.loop(hours=1)
    async def sweep(self) -> None:
        erasure, disk = self.store.erasure, self.registry.disk
        try:
            # A ban has its own alarm, but that is late if the computer has slept.
            self.store.bans.lift_ended(self.registry.clock.now())
            # The days on which the bot was down must be known before any streak is dropped.
            if self.registry.note_if_connected():
                yesterday = day_of(self.registry.clock.now()) - 1
                streaks_from = self.store.streaks.day_before(yesterday)
                await disk.in_slices(erasure.drop_old_days(yesterday, streaks_from))
            for guild_id in erasure.overdue_servers(self.registry.clock.now()):
                for driver in self.registry.in_guild(guild_id):
                    driver.receive(Connection.LOST)  # Its chains have waited until now.
                await disk.in_slices(erasure.erase_server(guild_id))
                await note_erasure(self.registry, guild_id)
                log.info("Erased the data of server %d", guild_id)
            await disk.in_slices(erasure.drop_old_runs(self.registry.clock.now()))
            await disk.in_slices(erasure.drop_old_meetings(self.registry.clock.now()))
            await disk.in_slices(erasure.forget_the_unseated())
        except sqlite3.Error as error:
            log.warning("Could not erase old data, and will try again: %s", error)
        await self.registry.tidy()
