"""The long work of endless chains: taking karma back, changing roles, and dropping old runs."""

from collections.abc import Callable
from functools import partial

import discord
from discord.ext import tasks

from bot.channel.cog import Cog
from bot.db.jobs import Job, Slices
from bot.features.endless.role_sync import RoleSync
from bot.features.endless.store.chains import ChainStore
from bot.features.endless.store.karma import MOVE_KARMA
from bot.features.endless.store.old_runs import DROP_OLD_RUNS, drop_old_runs
from bot.features.endless.store.roles import CHANGE_ROLES, SYNC_ROLES


class ChainJobs(Cog):
    """Registers the handlers, and asks every hour for old runs to be dropped."""

    async def cog_load(self) -> None:
        jobs, chains = self.registry.jobs, ChainStore(self.store)
        self._roles, karma = chains.roles, chains.karma
        jobs.handle(SYNC_ROLES, RoleSync(self.registry).sync)
        jobs.handle(MOVE_KARMA, partial(self._run, karma.move_shares))
        jobs.handle(CHANGE_ROLES, partial(self._run, karma.change_roles))
        jobs.handle(DROP_OLD_RUNS, self._drop_old_runs)

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @Cog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()

    @tasks.loop(hours=1)
    async def sweep(self) -> None:
        self.add_hourly_job(DROP_OLD_RUNS)
        for guild_id in self._roles.servers_due():
            self.write_later(partial(self._roles.catch_up, guild_id))

    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_join")
    async def on_guild_present(self, guild: discord.Guild) -> None:
        self.write_later(partial(self._roles.catch_up, guild.id))

    async def _run(self, work: Callable[[Job], Slices], job: Job) -> None:
        await self.registry.jobs.write(work(job), job)
        self._roles.catch_up(job.guild_id)

    async def _drop_old_runs(self, job: Job) -> None:
        await self.registry.jobs.write(drop_old_runs(self.store.db, self.registry.clock.now()), job)
