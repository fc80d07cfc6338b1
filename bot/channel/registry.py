"""Which tables are open, and where."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import discord

from bot.channel.driver import Driver
from bot.channel.engine.record import Record, Step
from bot.channel.engine.refusals import CATCHING_UP, OLD_GAME
from bot.channel.services import Services
from bot.channel.store.disk import PATIENCE, POLL, Disk
from bot.channel.store.tables import TableStore
from bot.db.jobs import Runner
from bot.errors import Refusal
from bot.platform.answers import defer_if_slow
from bot.platform.discord_clock import DiscordClock
from bot.platform.gate import Gate
from bot.platform.host import HostInfo
from bot.platform.i18n import code_of, current_locale
from bot.times import time_of

D = TypeVar("D", bound=Driver)
S = TypeVar("S", bound=Step | None)


class Registry:
    """Holds the driver of each open table, and finds it by game, channel or server."""

    def __init__(
        self,
        client: discord.Client,
        store: TableStore,
        clock: DiscordClock,
        gate: Gate,
        host: HostInfo,
    ) -> None:
        self.store = store
        self.host = host
        self.clock = clock
        self.disk = Disk(store, clock.sleep)
        self.tables: dict[int, Driver] = {}
        """Each driver by its game's id, until all has been said."""
        self.by_channel: dict[int, Driver] = {}
        """Each driver by its channel's id, until the game ends."""
        self.by_guild: dict[int, dict[Driver, None]] = {}
        self._shards_up: set[int] = set()
        self.services = Services(
            client,
            clock,
            gate,
            self.disk,
            self._is_free,
            self._place,
            client.intents.message_content,
        )
        self.members = self.services.members
        self.jobs = Runner(store.jobs, store.path, clock.sleep, self.services.spawn)

    @property
    def is_connected(self) -> bool:
        """discord.py's own `is_ready` stays true after a connection is lost."""
        return len(self._shards_up) >= (self.services.client.shard_count or 1)

    def note_shard(self, shard_id: int, *, is_up: bool) -> None:
        (self._shards_up.add if is_up else self._shards_up.discard)(shard_id)

    def add(self, driver: D) -> D:
        """Take in the driver of a table that is stored already."""
        self.tables[driver.record.id] = driver
        self.by_guild.setdefault(driver.record.guild_id, {})[driver] = None
        self._place(driver.record.id)
        return driver

    async def caught_up(self, driver: Driver) -> bool:
        """Wait a moment for this table to catch up, and say whether it did."""
        for _ in range(round(PATIENCE / POLL)):
            if not (driver.status.is_catching_up and driver.is_open and not driver.play.ended):
                return True
            driver.hurry()
            await asyncio.sleep(POLL)
        return False

    async def current(self, driver: D | None) -> D | None:
        """The table once it has caught up, unless that ended its game."""
        if driver and not driver.play.ended and not await self.caught_up(driver):
            raise Refusal(CATCHING_UP)
        return driver if driver and driver.is_open and not driver.play.ended else None

    async def act(self, driver: Driver, action: Callable[[], S]) -> S:
        """Take a command's step. It is decided afresh after any wait for the disk."""

        def commit() -> S:
            if driver.play.ended:
                raise Refusal(OLD_GAME)
            if isinstance(step := action(), Step):
                driver.take(step)
            return step

        return await self.disk.write(commit)

    def begin_answering(self, interaction: discord.Interaction) -> None:
        """This comes first for every command, button and form."""
        current_locale.set(code_of(interaction.locale))
        self.clock.catch_up(time_of(interaction.id))  # The computer may have slept.
        defer_if_slow(interaction)
        if driver := self.by_channel.get(interaction.channel_id or 0):
            driver.note_user(interaction)

    def language_in(self, interaction: discord.Interaction) -> str:
        """The language of the channel's game, or else the server's default."""
        if driver := self.by_channel.get(interaction.channel_id or 0):
            return driver.play.options.language
        return self.store.house_rules.defaults(interaction.guild_id or 0).language

    def in_threads_of(self, guild_id: int, channel_id: int) -> list[Record]:
        """The games that began in a channel, and went to threads of their own."""
        drivers = (driver for driver in self.in_guild(guild_id) if not driver.play.ended)
        return [d.record for d in drivers if d.record.home_id == channel_id != d.record.channel_id]

    def in_guild(self, guild_id: int) -> list[Driver]:
        return list(self.by_guild.get(guild_id, ()))

    async def shut(self) -> None:
        """Stop all work. Whatever was not yet said is stored, and is said after the next start."""
        for driver in self.tables.values():
            driver.shut()
        self.jobs.stop()
        await self.services.shut()

    def _is_free(self, channel_id: int) -> bool:
        return channel_id not in self.by_channel

    def _place(self, table_id: int) -> None:
        if not (driver := self.tables.get(table_id)):
            return
        record = driver.record
        for channel_id in (record.home_id or 0, record.channel_id):
            if self.by_channel.get(channel_id) is driver:
                del self.by_channel[channel_id]
        if driver.is_open and not driver.play.ended:
            self.by_channel[record.channel_id] = driver
        elif not driver.is_open:
            del self.tables[record.id]
            del self.by_guild[record.guild_id][driver]
            if not self.by_guild[record.guild_id]:
                del self.by_guild[record.guild_id]
