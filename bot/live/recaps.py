"""Puts old endings and recaps right when a word is blocked."""

import asyncio
import logging

import discord

from bot.live.delivery import Failure, failure_of
from bot.live.services import Services
from bot.render import endings
from bot.render.messages import Content
from bot.table.record import Record

log = logging.getLogger(__name__)

# A channel allows about one edit a second.
SECONDS_PER_GAME = 2
RETRY = 30


async def mask(services: Services, guild_id: int, words: set[str]) -> None:
    """Redraw the endings and recaps that show these words, newest first."""
    games = services.disk.store.games
    unreachable: set[int] = set()
    for game_ids in games.finished_with(guild_id, words):
        for record in map(games.load, game_ids):
            if record.channel_id in unreachable:
                continue
            try:
                if record.ending_id:
                    await _edit(services, record, record.ending_id, endings.retold(record))
                if record.recap_id:
                    await _edit(services, record, record.recap_id, await services.recap(record))
            except Exception as error:
                log.warning("Could not mask a word in game %d: %s", record.id, error)
                unreachable.add(record.channel_id)
            await services.clock.sleep(SECONDS_PER_GAME)
        await asyncio.sleep(0)


async def _edit(services: Services, record: Record, message_id: int, content: Content) -> None:
    message = services.channel(record).get_partial_message(message_id)
    while True:
        try:
            await message.edit(**content.for_edit())
            return
        except Exception as error:
            if isinstance(error, discord.NotFound) and failure_of(error) is Failure.REFUSED:
                return  # someone has deleted it
            if failure_of(error) is not Failure.PASSING:
                raise
        await services.clock.sleep(RETRY)
