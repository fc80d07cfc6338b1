"""Hands a channel's messages, edits and deletions to its table."""

import discord

from bot.cogs.base import Cog
from bot.live import private_api
from bot.live.delivery import heard
from bot.live.private_api import Payload
from bot.table.inputs import Message, Source


class Listening(Cog):
    """The way in for every typed word."""

    async def cog_load(self) -> None:
        private_api.listen(self.bot, self.on_raw_message)

    def on_raw_message(self, payload: Payload) -> None:
        services = self.registry.services
        if driver := self.registry.by_channel.get(int(payload["channel_id"])):
            record = driver.record
            message = heard(payload, Source.LIVE, record, services.bot_id)
            is_slow = record.channel.slow_mode and record.play.asked
            if is_slow and record.seat_of(message.author) and "member" in payload:
                channel = services.cached_channel(record)
                granted = channel and private_api.authors_permissions(channel, payload)
                driver.note_permissions(message.author, granted or discord.Permissions())
            driver.receive(message)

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
