"""Outages, and channels and servers that go away."""

import logging
from functools import partial

import discord

from bot.channel.cog import Cog
from bot.channel.driver import Driver
from bot.channel.engine.inputs import Connection, Present
from bot.features.hosting.application import Application
from bot.features.privacy import KEPT_DAYS, Erasure
from bot.platform import permissions

log = logging.getLogger(__name__)


class Connections(Cog):
    """Tells each table when its messages can and cannot reach the bot."""

    async def cog_load(self) -> None:
        self._erasure = Erasure(self.store.db, self.store.jobs)
        self._application = Application(self.store.db, self.store.path)
        # discord.py keeps a server cached even if it removed the bot between two sessions. But
        # a new session rebuilds the servers that it lists, so the very same object gives it away.
        self._at_disconnect: dict[int, list[discord.Guild]] = {}
        self._stale: set[int] = set()
        self._claim()

    @Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.registry.note_shard(shard_id, is_up=False)
        self._at_disconnect[shard_id] = [g for g in self.bot.guilds if g.shard_id == shard_id]
        for driver in self._tables_on(shard_id):
            driver.receive(Connection.DROPPED)

    @Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self._note_connected(shard_id)
        for driver in self._tables_on(shard_id):
            driver.receive(Connection.RESUMED)
            guild = self.bot.get_guild(driver.record.guild_id)
            if guild and not guild.unavailable:
                driver.receive(Present(None))

    @Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """A new session, which replays nothing."""
        self._note_connected(shard_id)
        known = self._at_disconnect.pop(shard_id, [])
        self._stale |= {guild.id for guild in known if self.bot.get_guild(guild.id) is guild}
        for driver in self._tables_on(shard_id):
            driver.receive(Connection.AWAY)

    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_join")
    async def on_guild_present(self, guild: discord.Guild) -> None:
        self._stale.discard(guild.id)
        self._claim()
        for driver in self.registry.in_guild(guild.id):
            channel = guild.get_channel_or_thread(driver.record.channel_id)
            usable = channel if channel and not permissions.lacking_in(channel) else None
            driver.receive(Present(getattr(usable, "last_message_id", None)))
        self.write_later(lambda: self._erasure.note_presence(guild.id))

    @Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        for driver in self.registry.in_guild(guild.id):
            driver.receive(Connection.AWAY)

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        for guild_id in self._erasure.known_servers():
            if self._shard_of(guild_id) != shard_id:
                continue
            # A server in an outage is listed as unavailable; one that removed us is not listed.
            guild = self.bot.get_guild(guild_id)
            if not guild or guild_id in self._stale:
                # After `wordchain adopt`, the new bot has yet to be invited.
                self._removed(guild_id, is_sure=self._application.id is not None)
            elif guild.unavailable:
                self.write_later(partial(self._erasure.note_presence, guild_id))
            else:
                await self.on_guild_present(guild)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._removed(guild.id)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        if driver := self.registry.by_channel.get(channel.id):
            driver.receive(Connection.LOST)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        if driver := self.registry.by_channel.get(event.thread_id):
            driver.receive(Connection.LOST)

    @Cog.listener("on_guild_channel_update")
    @Cog.listener("on_guild_role_update")
    @Cog.listener("on_member_update")
    @Cog.listener("on_thread_update")
    async def on_permissions_change(self, _: object, after: discord.Role) -> None:
        for driver in self.registry.in_guild(after.guild.id):
            driver.try_channel_again()

    @Cog.listener()
    async def on_ready(self) -> None:
        if self._application.id is None:
            log.warning(
                "The bot is in none of the servers that have games yet. Invite it to each: the "
                "games wait, and nothing is erased for %d days.",
                KEPT_DAYS,
            )

    def _claim(self) -> None:
        if self._application.id is None:
            present, application_id = {g.id for g in self.bot.guilds}, self.bot.application_id or 0
            self.write_later(partial(self._application.claim, application_id, present))

    def _note_connected(self, shard_id: int) -> None:
        self.registry.note_shard(shard_id, is_up=True)
        self.bot.dispatch("shard_up")

    def _removed(self, guild_id: int, *, is_sure: bool = True) -> None:
        for driver in self.registry.in_guild(guild_id) if is_sure else ():
            driver.cut_off()
        self.write_later(partial(self._erasure.note_departure, guild_id, self.registry.clock.now()))
        log.info("The bot is no longer in server %d", guild_id)

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self.bot.shard_count or 1)

    def _tables_on(self, shard_id: int) -> list[Driver]:
        tables = self.registry.tables.values()
        return [table for table in tables if self._shard_of(table.record.guild_id) == shard_id]
