"""What Discord's errors mean for a request."""

from enum import Enum, auto

import aiohttp
import discord

THREAD_EXISTS = 160004
TOO_LATE = 10062
ALREADY_ANSWERED = 40060
CHANNEL_GONE = 10003
MESSAGE_GONE = 10008
THREAD_ARCHIVED = 50083
BLOCKED_BY_USER = 90001
AUTOMOD = (200000, 200001)
_NO_PERMISSION = 50013
# The channel or server is gone, we have no access, or the thread is locked.
_LOST = (CHANNEL_GONE, 10004, 50001, 160005)
_CLOUDFLARE = (0, 40333)


class Failure(Enum):
    """Whether an error may pass, refuses one request, or means that the channel is lost."""

    PASSING = auto()
    REFUSED = auto()
    LOST = auto()


def failure_of(error: Exception, *, is_send: bool = False, is_plain: bool = True) -> Failure:
    """A send is plain if it has no embed or picture, which need permissions of their own."""
    if not isinstance(error, discord.HTTPException):
        is_network = isinstance(error, OSError | aiohttp.ClientError)
        return Failure.PASSING if is_network else Failure.REFUSED
    # A send reopens an archived thread, unless that is locked too.
    is_locked = is_send and error.code == THREAD_ARCHIVED
    if error.code in _LOST or is_locked or (is_send and is_plain and error.code == _NO_PERMISSION):
        return Failure.LOST
    # A 401 is a reset token, which is no reason to end anybody's game.
    if error.status >= 500 or error.status in (401, 408, 429):
        return Failure.PASSING
    is_cloudflare = error.status in (403, 404) and error.code in _CLOUDFLARE
    return Failure.PASSING if is_cloudflare else Failure.REFUSED


def is_passing(error: Exception) -> bool:
    return failure_of(error) is Failure.PASSING
