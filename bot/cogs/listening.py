"""Hands a channel's messages, edits and deletions to its table."""

import asyncio

import discord

from bot.cogs.base import Cog
from bot.live.delivery import Payload, heard
from bot.table.states import Via


class Listening(Cog):
    async def cog_load(self) -> None:
        loop = asyncio.get_running_loop()

        # A command starts one turn of the loop later, so a message does too, to keep their order.
        def parse(payload: Payload) -> None:
            loop.call_soon(self.on_raw_message, payload)

        # In place of discord.py's own parser, which has no raw event for new messages.
        self.bot._connection.parsers["MESSAGE_CREATE"] = parse

    def on_raw_message(self, payload: Payload) -> None:
        if driver := self.hall.by_channel.get(int(payload["channel_id"])):
            message = heard(payload, Via.LIVE, driver.record, self.hall.services.bot_id)
            if not self.hall.services.hears_words and message.author and driver.game.started:
                driver.table.judge.unreadable(message)
            driver.hear(message)

    @Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        driver = self.hall.by_channel.get(event.channel_id)
        if driver and not driver.table.inbox.outage:
            message = heard(event.data, Via.EDIT, driver.record, self.hall.services.bot_id)
            if message.author:
                driver.hear(message)

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, {event.message_id})

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, event.message_ids)

    def _deleted(self, channel_id: int, message_ids: set[int]) -> None:
        driver = self.hall.by_channel.get(channel_id)
        if driver and not driver.table.inbox.outage:
            driver.table.judge.deleted(message_ids)
            driver.pump()
