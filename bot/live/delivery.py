"""Discord's messages and errors, as a table understands them."""

from enum import Enum, auto

import aiohttp
import discord

from bot.render.buttons import game_of
from bot.table.record import Record
from bot.table.states import Message, Part, Via

THREAD_EXISTS = 160004
AUTOMOD = (200000, 200001)
_NO_PERMISSION = 50013
# The channel or server is gone, we have no access, or the thread is locked.
_LOST = (10003, 10004, 50001, 160005)
_CLOUDFLARE = (0, 40333)
_SPOKEN = (discord.MessageType.default, discord.MessageType.reply)


class Failure(Enum):
    PASSING = auto()
    REFUSED = auto()
    LOST = auto()


def failure_of(error: Exception, *, plain_send: bool = False) -> Failure:
    if not isinstance(error, discord.HTTPException):
        is_network = isinstance(error, OSError | aiohttp.ClientError)
        return Failure.PASSING if is_network else Failure.REFUSED
    if error.code in _LOST or (plain_send and error.code == _NO_PERMISSION):
        return Failure.LOST
    # A 401 is a reset token, which is no reason to end anybody's game.
    if error.status >= 500 or error.status in (401, 408, 429):
        return Failure.PASSING
    is_cloudflare = error.status in (403, 404) and error.code in _CLOUDFLARE
    return Failure.PASSING if is_cloudflare else Failure.REFUSED


def heard(message: discord.Message, via: Via, record: Record, bot_id: int) -> Message:
    author = message.author
    if author.id == bot_id:
        return Message(message.id, via, part=_part_of(message, record))
    if author.bot or message.webhook_id or message.message_snapshots or message.type not in _SPOKEN:
        return Message(message.id, via)
    return Message(message.id, via, author.id, message.content, bool(message.edited_at))


def _part_of(message: discord.Message, record: Record) -> Part | None:
    """Told by its buttons and flags, never by its sentences."""
    if message.interaction_metadata:
        return Part.CARD if message.interaction_metadata.id == record.id else None
    if message.components:
        action, game_id = game_of(message)
        if game_id != record.id:
            return None
        if action == "rematch":
            return Part.ENDING if message.channel.id == record.channel_id else Part.RESULT
        return Part.CARD if action == "join" else Part.NEWS
    if message.type not in _SPOKEN or message.id == record.card_id:
        return None
    return Part.RECAP if message.flags.suppress_embeds else Part.NEWS
