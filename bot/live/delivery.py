"""Requests that ride out Discord's failures."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from itertools import chain, repeat
from typing import TypeVar

import aiohttp
import discord

from bot.render.posts import Post

log = logging.getLogger(__name__)

T = TypeVar("T")
Sleep = Callable[[float], Awaitable[object]]

_UNKNOWN_MESSAGE = 10008
THREAD_EXISTS = 160004
_THREAD_CLOSED = (50083, 160005)
_AUTOMOD = (200000, 200001)


def is_transient(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        # A 401 is a reset token, which is no reason to end anybody's game.
        return error.status >= 500 or error.status in (401, 429)
    return isinstance(error, OSError | aiohttp.ClientError)


def is_filtered(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in _AUTOMOD


def is_unreachable(error: Exception) -> bool:
    if not isinstance(error, discord.HTTPException) or is_filtered(error):
        return False
    return error.status in (403, 404) or error.code in _THREAD_CLOSED


def backoff() -> Iterator[int]:
    """The seconds to wait before each retry."""
    return chain((1, 2, 4, 8, 16, 32), repeat(60))


async def persist(request: Callable[[], Awaitable[T]], sleep: Sleep) -> T:
    """Repeat a request, ever more slowly, until it works or is refused for good."""
    delays = backoff()
    while True:
        try:
            return await request()
        except Exception as error:
            if not is_transient(error):
                raise
            delay = next(delays)
            log.warning("A request to Discord failed, and is retried in %d s: %s", delay, error)
        await sleep(delay)


async def edit(
    channel: discord.PartialMessageable, message_id: int, post: Post, sleep: Sleep
) -> None:
    """Change a message, unless someone has deleted it."""
    message = channel.get_partial_message(message_id)
    try:
        await persist(lambda: message.edit(**post.for_edit()), sleep)
    except discord.HTTPException as error:
        if error.code != _UNKNOWN_MESSAGE:
            raise


async def messages_after(
    channel: discord.PartialMessageable,
    message_id: int,
    before_next_page: Callable[[], Awaitable[None]] | None = None,
    limit: int | None = None,
) -> AsyncIterator[discord.Message]:
    """A channel's history, oldest first."""
    read = 0
    async for message in channel.history(limit=limit, after=discord.Object(message_id)):
        yield message
        read += 1
        if before_next_page and read % 100 == 0:
            await before_next_page()


def is_copy(message: discord.Message, post: Post, bot_id: int) -> bool:
    """Whether this message is that post. An ending is known by its button, as its text can vary."""
    if message.author.id != bot_id:
        return False
    if post.buttons:
        return post.buttons[0].is_on(message)
    return bool(post.content) and message.content == post.content
