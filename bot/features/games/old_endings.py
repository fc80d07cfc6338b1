"""Puts old endings and recaps right when a word is blocked."""

import logging
import re
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.channel.engine.outgoing import MessageKind
from bot.channel.services import Services
from bot.db.jobs import Job, Runner
from bot.features.games import masking
from bot.features.games.driver import draw_recap
from bot.features.games.engine.record import GameRecord
from bot.features.games.store import GameStore
from bot.features.games.wording import endings
from bot.features.games.wording.recap import TRAP
from bot.platform.failures import Failure, failure_of, is_passing
from bot.retrying import keep_trying

log = logging.getLogger(__name__)

# A channel allows about one edit a second.
SECONDS_PER_GAME = 2
_TRAP_LINE = re.compile(f"^{TRAP}.*", re.MULTILINE)


async def mask(services: Services, runner: Runner, job: Job) -> None:
    """Mask the job's words in the endings and recaps that show them, newest first."""
    store = services.disk.store
    unreachable: set[int] = set()
    while game_id := await runner.read(masking.next_game(store.db, job)):
        record = await runner.read(GameStore(store).rebuild(game_id))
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
        await runner.save(job)
        await services.clock.sleep(SECONDS_PER_GAME)


async def _mask_ending(services: Services, record: GameRecord) -> None:
    """An ending also holds whatever happened just before it, so it is edited and not redrawn."""
    message = await services.channel(record).fetch_message(
        record.bookmark.posted.get(MessageKind.ENDING) or 0
    )
    content = endings.masked(record, message.content, next(iter(message.embeds), None))
    if content.embed or content.text != message.content:
        await message.edit(content=content.text, embed=content.embed)


async def _redraw_recap(services: Services, record: GameRecord) -> None:
    """The best trap is kept, because the replies that it left were not blocked at the time."""
    message = await services.channel(record).fetch_message(
        record.bookmark.posted.get(MessageKind.RECAP) or 0
    )
    record.note_names(await services.members.names(record.guild_id, record.users))
    content = await draw_recap(services, record)
    if (old := _TRAP_LINE.search(message.content)) and (new := _TRAP_LINE.search(content.text)):
        content.text = content.text.replace(new[0], endings.masked(record, old[0], None).text)
    await message.edit(**content.for_edit())


async def _patiently(services: Services, edit: Callable[[], Awaitable[None]]) -> None:
    try:
        await keep_trying(edit, "Could not mask a word", is_passing, services.clock.sleep)
    except discord.NotFound as error:
        if failure_of(error) is not Failure.REFUSED:  # Otherwise someone has deleted the message.
            raise
