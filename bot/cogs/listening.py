"""Hands a channel's messages, edits and deletions to its table."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from functools import partial

import discord

from bot.cogs.base import Cog
from bot.live.delivery import Payload, heard
from bot.table.inputs import Message, Source

log = logging.getLogger(__name__)


class Listening(Cog):
    async def cog_load(self) -> None:
        self._waiting: deque[Payload | None] = deque()
        parsers = self.bot._connection.parsers
        # In place of discord.py's own parser, which has no raw event for new messages.
        parsers["MESSAGE_CREATE"] = self._take
        for event in ("READY", "INTERACTION_CREATE"):
            parsers[event] = partial(self._keep_ahead, parsers[event])

    def _keep_ahead(self, parse: Callable[[Payload], None], payload: Payload) -> None:
        """A new session or a /play is handled a turn of the loop later, so what follows waits."""
        parse(payload)
        self._wait(None)

    def _take(self, payload: Payload) -> None:
        if self._waiting:
            self._wait(payload)
        else:
            self.on_raw_message(payload)

    def _wait(self, payload: Payload | None) -> None:
        self._waiting.append(payload)
        asyncio.get_running_loop().call_soon(self._take_next)

    def _take_next(self) -> None:
        if payload := self._waiting.popleft():
            self.on_raw_message(payload)

    def on_raw_message(self, payload: Payload) -> None:
        services = self.registry.services
        try:
            if driver := self.registry.by_channel.get(int(payload["channel_id"])):
                driver.receive(heard(payload, Source.LIVE, driver.record, services.bot_id))
        except Exception:  # or it would end the gateway's connection
            log.exception("Could not take in a message")

    @Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if driver := self.registry.by_channel.get(event.channel_id):
            message = heard(event.data, Source.EDIT, driver.record, self.registry.services.bot_id)
            if message.author:
                driver.receive(message)

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, {event.message_id})

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, event.message_ids)

    def _deleted(self, channel_id: int, message_ids: set[int]) -> None:
        if driver := self.registry.by_channel.get(channel_id):
            for message_id in message_ids:
                driver.receive(Message(message_id, Source.DELETION))
