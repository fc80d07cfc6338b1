"""What every table's driver shares."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, TypeVar

import discord

from bot.channel.engine.activity import Activity
from bot.channel.engine.record import Record
from bot.channel.store.disk import Disk
from bot.platform.discord_clock import DiscordClock
from bot.platform.gate import Gate
from bot.platform.members import Members

T = TypeVar("T")


@dataclass(slots=True)
class Services:
    """The client, the clock, the gate and the disk, and the tasks that run in the background."""

    client: discord.Client
    clock: DiscordClock
    gate: Gate
    disk: Disk
    is_free: Callable[[int], bool]
    """Whether a channel has no game."""
    on_change: Callable[[int], None]
    """This is called with a table's id when it ends, reopens, moves or closes."""
    hears_words: bool
    pardonable: set[int] = field(default_factory=set)
    """The verdicts whose pardon button has yet to be taken off."""
    activity: Activity = field(default_factory=Activity)
    members: Members = field(init=False)
    _tasks: set[asyncio.Task[Any]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.members = Members(self.client, self.clock, self.spawn)

    @property
    def bot_id(self) -> int:
        assert self.client.user
        return self.client.user.id

    def channel(self, record: Record, channel_id: int = 0) -> discord.PartialMessageable:
        channel_id = channel_id or record.channel_id
        return self.client.get_partial_messageable(channel_id, guild_id=record.guild_id)

    def cached_channel(self, record: Record) -> discord.abc.GuildChannel | discord.Thread | None:
        guild = self.client.get_guild(record.guild_id)
        return guild.get_channel_or_thread(record.channel_id) if guild else None

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def shut(self) -> None:
        self.gate.shut()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.disk.shut()
