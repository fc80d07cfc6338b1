"""Discord's messages and errors, as a table understands them."""

from enum import Enum, auto

import aiohttp
import discord

from bot.render.signs import played_in, signs_in
from bot.table.inputs import Message, Sign, Source
from bot.table.outgoing import MessageKind
from bot.table.record import Record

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
_SPOKEN = (discord.MessageType.default, discord.MessageType.reply)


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


def heard(message: discord.Message, source: Source, record: Record, bot_id: int) -> Message:
    if message.author.id == bot_id:
        return _our_own(message, source, record)
    if message.webhook_id and source is Source.LIVE:
        return Message(message.id, Source.REPOST, text=message.content)
    if message.type not in _SPOKEN:
        return Message(message.id, source)
    if message.author.bot or message.webhook_id or message.message_snapshots:
        return Message(message.id, source, text=message.content)
    return Message(message.id, source, message.author.id, message.content, bool(message.edited_at))


def _our_own(message: discord.Message, source: Source, record: Record) -> Message:
    """Only in the history does its text matter, as the database may be behind the channel."""
    kind = _kind_of(message, record)
    if source is not Source.HISTORY:
        return Message(message.id, source, kind=kind)
    if (answered := message.interaction_metadata) and (played := played_in(message.content)):
        # Under the command's own id, it is passed over if it was judged at the time.
        return Message(answered.id, Source.COMMAND, *played)
    signs = signs_in(message.content) if kind else ()
    ending = ((Sign.ENDED, 0),) if kind is MessageKind.ENDING else ()
    return Message(message.id, source, kind=kind, signs=signs + ending)


def _kind_of(message: discord.Message, record: Record) -> MessageKind | None:
    """Which of this table's messages it is. Its buttons and flags tell, never its sentences."""
    if answered := message.interaction_metadata:
        is_card = answered.id == record.id and not message.flags.ephemeral
        return MessageKind.CARD if is_card else None
    if message.components and isinstance(row := message.components[0], discord.ActionRow):
        _, action, *numbers = (row.children[0].custom_id or ":").split(":")
        if numbers[:1] != [str(record.id)]:
            return None
        if action == "rematch":
            is_here = message.channel.id == record.channel_id
            return MessageKind.ENDING if is_here else MessageKind.RESULT
        return MessageKind.CARD if action == "join" else MessageKind.UPDATE
    if message.type not in _SPOKEN or message.id == record.card_id:
        return None
    if message.flags.suppress_embeds:
        return MessageKind.RECAP
    return MessageKind.STALL if message.flags.suppress_notifications else MessageKind.UPDATE
