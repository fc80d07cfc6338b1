"""Outages, and channels and servers that go away."""

import logging

import discord

from bot.cogs.base import Cog
from bot.render import turns
from bot.table import Table
from bot.table.clock import now

log = logging.getLogger(__name__)


class Connection(Cog):
    async def cog_load(self) -> None:
        # discord.py keeps a server cached even if it removed the bot between two sessions. But
        # a new session rebuilds the servers that it lists, so the very same object gives it away.
        self._at_disconnect: dict[int, list[discord.Guild]] = {}
        self._stale: set[int] = set()

    @Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._at_disconnect[shard_id] = [g for g in self.bot.guilds if g.shard_id == shard_id]
        for table in self._tables_on(shard_id):
            table.deaf = True

    @Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        for table in self._tables_on(shard_id):
            table.deaf = False
            if table.clock.time_left() == 0 and not table.behind:
                table.announcer.prompt(*turns.caught_up(table.game, [], []))
            table.clock.arm()

    @Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """A new session, which replays nothing."""
        known = self._at_disconnect.pop(shard_id, [])
        self._stale |= {guild.id for guild in known if self.bot.get_guild(guild.id) is guild}
        for table in self._tables_on(shard_id):
            self.hall.catch_up.suspend(table)

    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_join")
    async def on_guild_present(self, guild: discord.Guild) -> None:
        self._stale.discard(guild.id)
        for table in self.hall.in_guild(guild.id):
            self.hall.catch_up.add(table)
        self.store.erasure.note_presence(guild.id)

    @Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        for table in self.hall.in_guild(guild.id):
            self.hall.catch_up.suspend(table)

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        for guild_id in self.store.erasure.known_servers():
            if self._shard_of(guild_id) != shard_id:
                continue
            # A server in an outage is listed as unavailable; one that removed us is not listed.
            guild = self.bot.get_guild(guild_id)
            if not guild or guild_id in self._stale:
                self._removed(guild_id)
            elif guild.unavailable:
                self.store.erasure.note_presence(guild_id)
            else:
                await self.on_guild_present(guild)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._removed(guild.id)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        if table := self.hall.by_channel.get(channel.id):
            table.abandon()

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        if table := self.hall.by_channel.get(event.thread_id):
            table.abandon()

    def _removed(self, guild_id: int) -> None:
        for table in self.hall.in_guild(guild_id):
            table.abandon()
        self.store.erasure.note_departure(guild_id, now())
        log.info("The bot is no longer in server %d", guild_id)

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self.bot.shard_count or 1)

    def _tables_on(self, shard_id: int) -> list[Table]:
        tables = self.hall.tables.values()
        return [table for table in tables if self._shard_of(table.record.guild_id) == shard_id]
