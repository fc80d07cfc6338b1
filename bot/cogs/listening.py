"""Hands a channel's messages, edits and deletions to its table."""

import discord

from bot.cogs.base import Cog
from bot.live.delivery import heard
from bot.table.states import Via


class Listening(Cog):
    async def cog_load(self) -> None:
        # A listener would run beside the search for prefix commands; this takes its place.
        self.bot.event(self.on_message)

    async def on_message(self, message: discord.Message) -> None:
        if driver := self.hall.by_channel.get(message.channel.id):
            driver.hear(heard(message, Via.LIVE, driver.record, self.hall.services.bot_id))

    @Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        driver = self.hall.by_channel.get(event.channel_id)
        if driver and not driver.table.inbox.outage:
            bot_id = self.hall.services.bot_id
            driver.table.judge.edited(heard(event.message, Via.LIVE, driver.record, bot_id))
            driver.pump()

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
