"""Every open table, and what the tables share."""

import asyncio
from collections.abc import Coroutine
from typing import Any

import discord

from bot.errors import Refusal
from bot.live.catch_up import CatchUp
from bot.live.delivery import Sleep
from bot.live.pacer import Pacer
from bot.live.recaps import Recaps
from bot.record import Record
from bot.render import replies
from bot.store import Store
from bot.table import Table


class Hall:
    def __init__(self, client: discord.Client, store: Store, sleep: Sleep) -> None:
        self.client = client
        self.store = store
        self.sleep = sleep
        self.pacer = Pacer(sleep)
        self.catch_up = CatchUp(self)
        self.recaps = Recaps(self)
        self.tables: dict[int, Table] = {}
        """By game id, until the ending has been posted."""
        self.by_channel: dict[int, Table] = {}
        """Until the game ends."""
        self.by_guild: dict[int, set[Table]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def bot_id(self) -> int:
        assert self.client.user
        return self.client.user.id

    async def restore(self) -> None:
        records = self.store.restore()
        for record in records:
            self._seat(Table(self, record, restored=True))

    def open(self, record: Record) -> Table:
        self.store.games.create(record)
        table = self._seat(Table(self, record))
        table.clock.arm()
        return table

    async def current(self, table: Table | None) -> Table | None:
        """The table once it has caught up, unless that ended its game."""
        if table and table.behind:
            await self.catch_up.hurry(table)
            if table.behind and table.is_open:
                raise Refusal(replies.CATCHING_UP)
        return table if table and table.is_open and not table.game.ended else None

    async def pressed(self, game_id: int) -> Table:
        """The table that a button belongs to."""
        table = await self.current(self.tables.get(game_id))
        if not table:
            raise Refusal(replies.OLD_GAME)
        return table

    def move(self, table: Table, thread_id: int) -> bool:
        """Settle where a game is played. It stays put if that thread is not free."""
        record = table.record
        record.home_id = record.channel_id
        moves = thread_id not in self.by_channel and not table.game.ended
        if moves:
            self.vacate(table)
            record.channel_id = thread_id
            self.by_channel[thread_id] = table
        table.save_place()
        return moves

    def vacate(self, table: Table) -> None:
        if self.by_channel.get(table.record.channel_id) is table:
            del self.by_channel[table.record.channel_id]

    def release(self, table: Table) -> None:
        self.vacate(table)
        table.clock.cancel()
        if self.tables.pop(table.record.id, None):
            neighbours = self.by_guild[table.record.guild_id]
            neighbours.remove(table)
            if not neighbours:
                del self.by_guild[table.record.guild_id]

    def in_guild(self, guild_id: int) -> list[Table]:
        return list(self.by_guild.get(guild_id, ()))

    def channel(self, record: Record, channel_id: int = 0) -> discord.PartialMessageable:
        channel_id = channel_id or record.channel_id
        return self.client.get_partial_messageable(channel_id, guild_id=record.guild_id)

    def cached_channel(self, record: Record) -> discord.abc.GuildChannel | discord.Thread | None:
        guild = self.client.get_guild(record.guild_id)
        return guild.get_channel_or_thread(record.channel_id) if guild else None

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def shut(self) -> None:
        """Stop all work. Whatever was not yet said is stored, and is said after the next start."""
        self.by_channel.clear()
        self.tables.clear()
        self.by_guild.clear()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _seat(self, table: Table) -> Table:
        record = table.record
        self.tables[record.id] = table
        self.by_guild.setdefault(record.guild_id, set()).add(table)
        if not table.game.ended:
            self.by_channel[record.channel_id] = table
        return table
