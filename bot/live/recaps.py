"""Puts old endings and recaps right when a word is blocked."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.live.delivery import Failure, failure_of
from bot.live.game_driver import draw_recap
from bot.live.services import Services
from bot.render import endings
from bot.table.game_record import GameRecord
from bot.table.outgoing import MessageKind

log = logging.getLogger(__name__)

# A channel allows about one edit a second.
SECONDS_PER_GAME = 2
RETRY = 30


async def mask(services: Services, guild_id: int, words: set[str]) -> None:
    """Mask these words in the endings and recaps that show them, newest first."""
    games = services.disk.store.games
    unreachable: set[int] = set()
    for game_ids in games.finished_with(guild_id, words):
        for record in map(games.load, game_ids):
            if record.channel_id in unreachable:
                continue
            try:
                if record.bookmark.posted.get(MessageKind.ENDING):
                    await _patiently(services, partial(_mask_ending, services, record))
                if record.bookmark.posted.get(MessageKind.RECAP):
                    await _patiently(services, partial(_redraw_recap, services, record))
            except Exception as error:
                log.warning("Could not mask a word in game %d: %s", record.id, error)
                unreachable.add(record.channel_id)
            await services.clock.sleep(SECONDS_PER_GAME)
        await asyncio.sleep(0)


async def _mask_ending(services: Services, record: GameRecord) -> None:
    """An ending also holds whatever happened just before it, so it is edited and not redrawn."""
    message = await services.channel(record).fetch_message(
        record.bookmark.posted.get(MessageKind.ENDING) or 0
    )
    content = endings.masked(record, message.content, next(iter(message.embeds), None))
    if content.embed or content.text != message.content:
        await message.edit(content=content.text, embed=content.embed)


async def _redraw_recap(services: Services, record: GameRecord) -> None:
    message = services.channel(record).get_partial_message(
        record.bookmark.posted.get(MessageKind.RECAP) or 0
    )
    await message.edit(**(await draw_recap(services, record)).for_edit())


async def _patiently(services: Services, edit: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await edit()
            return
        except Exception as error:
            if isinstance(error, discord.NotFound) and failure_of(error) is Failure.REFUSED:
                return  # someone has deleted it
            if failure_of(error) is not Failure.PASSING:
                raise
        await services.clock.sleep(RETRY)
