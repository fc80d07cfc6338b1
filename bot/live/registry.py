"""Which tables are open, and where."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import discord

from bot.live.answers import defer_if_slow
from bot.live.discord_clock import DiscordClock
from bot.live.disk import PATIENCE, POLL, Disk
from bot.live.driver import Driver
from bot.live.gate import Gate
from bot.live.members import note_user
from bot.live.roles import RoleSync
from bot.live.services import Services
from bot.render.i18n import code_of, current_locale
from bot.render.privacy import HostInfo
from bot.store import Store
from bot.table.inputs import time_of
from bot.table.outgoing import Problem
from bot.table.record import Record, Step
from bot.table.refusals import Reason, Refusal
from referee.events import Ended, Ending

log = logging.getLogger(__name__)

RETRY = 60

S = TypeVar("S", bound=Step | None)


class Registry:
    """Holds the driver of each open table, and finds it by game, channel or server."""

    def __init__(
        self, client: discord.Client, store: Store, clock: DiscordClock, gate: Gate, host: HostInfo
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
        self.shards_up: set[int] = set()
        self.services = Services(
            client, clock, gate, self.disk, self._is_free, client.intents.message_content
        )
        self.members = self.services.members
        self.role_sync = RoleSync(self.services, self._tell_chain)

    @property
    def is_connected(self) -> bool:
        """discord.py's own `is_ready` stays true after a connection is lost."""
        return len(self.shards_up) >= (self.services.client.shard_count or 1)

    def note_if_connected(self) -> bool:
        """Streaks go by this to tell on which days the bot was down."""
        if self.is_connected:
            self.store.streaks.note_connected(self.clock.now())
        return self.is_connected

    def restore(self) -> None:
        for record in self.store.restore():
            self.add(record, restored=True)

    def open(self, record: Record) -> Driver:
        self.store.games.create(record)
        return self.add(record)

    def add(self, record: Record, *, restored: bool = False) -> Driver:
        """Begin to drive a game that is stored already."""
        driver = Driver(record, self.services, self._place, restored=restored)
        self.tables[record.id] = driver
        self.by_guild.setdefault(record.guild_id, {})[driver] = None
        self._place(driver)
        return driver

    async def caught_up(self, driver: Driver) -> bool:
        """Wait a moment for this table to catch up, and say whether it did."""
        for _ in range(round(PATIENCE / POLL)):
            if not (driver.status.is_catching_up and driver.is_open and not driver.game.ended):
                return True
            driver.hurry()
            await asyncio.sleep(POLL)
        return False

    async def current(self, driver: Driver | None) -> Driver | None:
        """The table once it has caught up, unless that ended its game."""
        if driver and not driver.game.ended and not await self.caught_up(driver):
            raise Refusal(Reason.CATCHING_UP)
        return driver if driver and driver.is_open and not driver.game.ended else None

    async def pressed(self, game_id: int) -> Driver:
        """The table that a button belongs to."""
        if driver := await self.current(self.tables.get(game_id)):
            return driver
        raise Refusal(Reason.OLD_GAME)

    async def act(self, driver: Driver, action: Callable[[Record], S]) -> S:
        """Take a command's step. It is decided afresh after any wait for the disk."""

        def commit() -> S:
            if driver.game.ended:
                raise Refusal(Reason.OLD_GAME)
            step = action(driver.record)
            if isinstance(step, Step):
                driver.commit(step)
                driver.advance()
            return step

        return await self.disk.write(commit)

    async def act_even_if_ended(self, game_id: int, action: Callable[[Record], Step]) -> None:
        """Take a step that may reopen a game, whose table may have been closed already."""
        await self.current(self.tables.get(game_id))
        for _ in range(round(PATIENCE / POLL)):
            if await self.disk.patiently(partial(self._reopen, game_id, action)):
                await self.disk.flush()
                return
            await asyncio.sleep(POLL)
        raise Refusal(Reason.CATCHING_UP)

    def begin_answering(self, interaction: discord.Interaction) -> None:
        """This comes first for every command, button and form."""
        current_locale.set(code_of(interaction.locale))
        self.clock.catch_up(time_of(interaction.id))  # The computer may have slept.
        defer_if_slow(interaction)
        if driver := self.by_channel.get(interaction.channel_id or 0):
            note_user(driver.record, interaction)

    def language_in(self, interaction: discord.Interaction) -> str:
        """The language of the channel's game, or else the server's default."""
        if driver := self.by_channel.get(interaction.channel_id or 0):
            return driver.game.options.language
        return self.store.house_rules.defaults(interaction.guild_id or 0).language

    async def tidy(self) -> None:
        """Finish the erasures and changes of roles that are under way, and put the roles right."""
        while True:
            try:
                await self.disk.in_slices(self.store.erasure.tidy())
                self.store.erasure.truncate_log()
                await self.disk.in_slices(self.store.karma.give_new_roles())
                break
            except sqlite3.Error as error:
                log.warning("Could not finish erasing, and will try again: %s", error)
                await self.clock.sleep(RETRY)
        for guild_id in self.store.roles.servers_due():
            self.role_sync.catch_up(guild_id)

    def in_threads_of(self, guild_id: int, channel_id: int) -> list[Record]:
        """The games that began in a channel, and went to threads of their own."""
        drivers = (driver for driver in self.in_guild(guild_id) if not driver.game.ended)
        return [d.record for d in drivers if d.record.home_id == channel_id != d.record.channel_id]

    def in_guild(self, guild_id: int) -> list[Driver]:
        return list(self.by_guild.get(guild_id, ()))

    async def shut(self) -> None:
        """Stop all work. Whatever was not yet said is stored, and is said after the next start."""
        for driver in self.tables.values():
            driver.is_open = False
        await self.services.shut()

    def _reopen(self, game_id: int, action: Callable[[Record], Step]) -> bool:
        """This gives False while a part of the ending is on its way, as its id is not known yet."""
        self.disk.save_or_raise()
        driver = self.tables.get(game_id)
        if not (driver or self.store.games.exists(game_id)):
            raise Refusal(Reason.OLD_GAME)
        record = driver.record if driver else self.store.games.load(game_id)
        step = action(record)
        if record.game.ended and self.store.has_moved_on(record):
            raise Refusal(Reason.MOVED_ON)
        if record.game.ended and driver and driver.status.is_sending:
            return False
        if record.game.ended:
            self._close_lobbies_after(record)
        driver = driver or self.add(record)
        with driver.held():
            driver.commit(step)
        return True

    def _close_lobbies_after(self, record: Record) -> None:
        """A game that goes on needs its channel back, and has no rematch yet."""
        for driver in self.in_guild(record.guild_id):
            lobby = driver.record
            is_after = lobby.rematch_of == record.id or lobby.channel_id == record.channel_id
            if is_after and not (driver.game.started or driver.game.ended):
                driver.commit(lobby.step_for([Ended(Ending.STOPPED)], None, self.clock.now()))
                driver.advance()

    def _tell_chain(self, guild_id: int, problem: Problem) -> None:
        for driver in [d for d in self.in_guild(guild_id) if d.game.mode.earns_karma][:1]:
            driver.receive(problem)

    def _is_free(self, channel_id: int) -> bool:
        return channel_id not in self.by_channel

    def _place(self, driver: Driver) -> None:
        record = driver.record
        if record.guild_id in self.store.roles.changed:
            self.role_sync.catch_up(record.guild_id)
        for channel_id in (record.home_id or 0, record.channel_id):
            if self.by_channel.get(channel_id) is driver:
                del self.by_channel[channel_id]
        if driver.is_open and not driver.game.ended:
            self.by_channel[record.channel_id] = driver
        elif not driver.is_open and record.id in self.tables:
            del self.tables[record.id]
            del self.by_guild[record.guild_id][driver]
            if not self.by_guild[record.guild_id]:
                del self.by_guild[record.guild_id]
