"""Wakes when a morning post is due."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import aiohttp
import discord

from bot.channel.cog import Cog
from bot.db.database import is_disk_trouble
from bot.db.jobs import Job
from bot.features.daily import LATE_SCORE
from bot.features.home.poster import Poster
from bot.features.home.store import Homes
from bot.platform import failures
from bot.platform.gate import Ticket, ticket
from bot.platform.urgency import Urgency
from bot.retrying import keep_trying
from bot.times import HOUR, MINUTE

log = logging.getLogger(__name__)

# Thousands of servers may share an hour. Making all their posts at once would hold up the games.
AT_ONCE = 16
# The clock may be corrected meanwhile.
LONGEST_SLEEP = HOUR
RETRIES = (10, 30, MINUTE, 5 * MINUTE)


class Mornings(Cog):
    """Keeps one alarm for all servers. The times are in the database, so a restart loses none."""

    async def cog_load(self) -> None:
        self._homes, self._poster = Homes(self.store.db), Poster(self.registry)
        self._under_way: dict[int, asyncio.Task[None]] = {}
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._alarm: asyncio.Task[None] | None = None
        self._alarm_at = math.inf
        self.registry.jobs.handle(LATE_SCORE, self._correct)

    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_join")
    async def on_guild_present(self, guild: discord.Guild) -> None:
        if self._homes.of(guild.id).is_due(self.registry.clock.now()):
            self._begin(guild.id)

    @Cog.listener()
    async def on_ready(self) -> None:
        # If the computer has slept, its clock has stood still. Any answer of Discord's corrects it.
        if self._alarm:
            with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
                await self.bot.application_info()
        self._look()

    @Cog.listener()
    async def on_home_changed(self) -> None:
        self._look()

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.write_later(partial(self._homes.note_lost, channel.guild.id, channel.id))

    def _look(self) -> None:
        now = self.registry.clock.now()
        for guild_id in self._homes.due(now):
            self._begin(guild_id)
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_at = None, math.inf
        self._wake_at(self._homes.next_due(now))

    def _wake_at(self, moment: float) -> None:
        async def ring() -> None:
            # This task gets cancelled, so it must never make a request: that can hang discord.py.
            clock = self.registry.clock
            await clock.sleep(min(max(moment - clock.now(), 0), LONGEST_SLEEP))
            self._alarm = None
            self._look()

        if moment < self._alarm_at:
            if self._alarm:
                self._alarm.cancel()
            self._alarm, self._alarm_at = self.registry.services.spawn(ring()), moment

    def _begin(self, guild_id: int) -> None:
        guild = self.bot.get_guild(guild_id)
        if guild and not guild.unavailable and guild_id not in self._under_way:
            self._under_way[guild_id] = self.registry.services.spawn(self._see_to(guild_id))

    async def _see_to(self, guild_id: int) -> None:
        try:
            await self._in_turn(guild_id, partial(self._poster.post_if_due, guild_id))
        except Exception:
            log.exception("The morning post of server %d failed", guild_id)
        finally:
            del self._under_way[guild_id]
        now = self.registry.clock.now()
        self._wake_at(max(self._homes.of(guild_id).due_at or math.inf, now + RETRIES[-1]))

    async def _correct(self, job: Job) -> None:
        if posting := self._under_way.get(job.guild_id):
            await asyncio.wait([posting])
        correct = partial(self._poster.correct, job.guild_id, job.details["day"])
        await self._in_turn(job.guild_id, correct)

    async def _in_turn(self, guild_id: int, work: Callable[[], Awaitable[None]]) -> None:
        async def attempt() -> None:
            async with self._turns:
                await work()

        def is_passing(error: Exception) -> bool:
            return is_disk_trouble(error) or failures.is_passing(error)

        ticket.set(Ticket(Urgency.LAST))
        problem = f"Could not send the morning post of server {guild_id}"
        await keep_trying(attempt, problem, is_passing, self.registry.clock.sleep, RETRIES)
