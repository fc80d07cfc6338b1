"""/forgetme, and the hourly sweep, which notes that the bot is up and erases old data."""

import logging
from functools import partial
from itertools import chain

import discord
from discord import app_commands
from discord.ext import tasks

from bot.channel.cog import Cog, Presses, anywhere
from bot.channel.engine.inputs import Connection
from bot.db.jobs import Job
from bot.features.daily import Uptime
from bot.features.privacy import wording
from bot.features.privacy.erasure import ERASE_OLD_DATA, ERASE_PERSON, REWRITE_PEOPLE, Erasure
from bot.features.privacy.forgetting import erase_person, forget, note_erasure
from bot.platform.answers import replace, reply_privately
from bot.platform.content import Content
from bot.platform.i18n import _

log = logging.getLogger(__name__)


class Privacy(Cog):
    """Erases people who ask for it, and servers that removed the bot."""

    def presses(self) -> Presses:
        return {"forget": self.forget, "cancel": self.cancel}

    async def cog_load(self) -> None:
        self._erasure = Erasure(self.store.db, self.store.jobs)
        self.registry.jobs.handle(ERASE_PERSON, partial(erase_person, self.registry))
        self.registry.jobs.handle(REWRITE_PEOPLE, self._rewrite_people)

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @app_commands.command(description="Erase your id and your figures from this bot, everywhere")
    @anywhere
    async def forgetme(self, interaction: discord.Interaction) -> None:
        await reply_privately(interaction, wording.confirm_forgetting(self.registry.host))

    async def cancel(self, interaction: discord.Interaction) -> None:
        await replace(interaction, Content(_(wording.CANCELLED)))

    async def forget(self, interaction: discord.Interaction) -> None:
        actor = self.actor_of(interaction)
        has_no_role = await forget(self.registry, actor)
        is_rewritten = await self.wait_for_job(REWRITE_PEOPLE, 0, actor)
        is_gone = is_rewritten and self._erasure.truncate_log()
        await replace(interaction, wording.forgotten(is_gone, has_no_role, self.registry.host))

    @Cog.listener()
    async def on_ready(self) -> None:
        # Only now is it known which servers took the bot back while it was off.
        if not self.sweep.is_running():
            self.registry.jobs.handle(ERASE_OLD_DATA, self._erase_old_data)
            self.sweep.start()

    @tasks.loop(hours=1)
    async def sweep(self) -> None:
        self.add_hourly_job(ERASE_OLD_DATA)

    async def _rewrite_people(self, job: Job) -> None:
        await self.registry.jobs.write(self._erasure.rewrite_people(), job)
        self._erasure.truncate_log()

    async def _erase_old_data(self, job: Job) -> None:
        erasure, now = self._erasure, self.registry.clock.now()
        write = partial(self.registry.jobs.write, job=job)
        # A ban has its own alarm, but that is late if the computer has slept.
        self.store.bans.lift_ended(now)
        if self.registry.is_connected:
            Uptime(self.store.db).note_connected(now)
        await write(erasure.drop_old_days(now))
        for guild_id in erasure.overdue_servers(now):
            for driver in self.registry.in_guild(guild_id):
                driver.receive(Connection.LOST)  # Its chains have waited until now.
            await write(erasure.erase_server(guild_id))
            await note_erasure(self.registry, guild_id)
            log.info("Erased the data of server %d", guild_id)
        await write(chain(erasure.drop_old_meetings(now), erasure.drop_old_evenings(now)))
        await write(self.store.house_rules.themes.drop_deleted(now))
        await write(erasure.forget_the_unseated())
        erasure.truncate_log()
