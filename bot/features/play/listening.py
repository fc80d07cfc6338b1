"""Hands a channel's messages, edits and deletions to its table."""

import discord

from bot.channel.cog import Cog
from bot.channel.engine.inputs import Message, Source
from bot.channel.hearing import heard


class Listening(Cog):
    """The way in for every typed word."""

    async def cog_load(self) -> None:
        # A listener would run beside the bot's own `on_message`, which looks for prefix commands.
        self.bot.event(self.on_message)

    async def on_message(self, message: discord.Message) -> None:
        services, author = self.registry.services, message.author
        if not author.bot:
            services.activity.note(message.channel.id, author.id, services.clock.now())
        if driver := self.registry.by_channel.get(message.channel.id):
            record = driver.record
            channel = services.cached_channel(record) if record.channel.slow_mode else None
            if channel and isinstance(author, discord.Member):
                driver.note_permissions(author.id, channel.permissions_for(author))
            driver.receive(heard(message, Source.LIVE, record, services.bot_id))

    @Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if driver := self.registry.by_channel.get(event.channel_id):
            bot_id = self.registry.services.bot_id
            message = heard(event.message, Source.EDIT, driver.record, bot_id)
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
