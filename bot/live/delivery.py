"""Discord's messages and errors, as a table understands them."""

from enum import Enum, auto

import aiohttp
import discord

from bot.live.private_api import Payload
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
_PRIVATE = discord.MessageFlags(ephemeral=True).value
_SPOKEN = (discord.MessageType.default.value, discord.MessageType.reply.value)
# These change nothing that a reader sees, and tell such a message from others in the history.
FLAGS = {
    MessageKind.RECAP: discord.MessageFlags(suppress_embeds=True).value,
    MessageKind.STALL: discord.MessageFlags(suppress_notifications=True).value,
}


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


def payload_of(message: discord.Message) -> Payload:
    """What `heard` reads of a message, in the form that the gateway gives it."""
    answered = message.interaction_metadata
    return {
        "id": message.id,
        "channel_id": message.channel.id,
        "author": {"id": message.author.id, "bot": message.author.bot},
        "webhook_id": message.webhook_id,
        "type": message.type.value,
        "flags": message.flags.value,
        "content": message.content,
        "edited_timestamp": message.edited_at,
        "message_snapshots": message.message_snapshots,
        "interaction_metadata": answered and {"id": answered.id},
        "components": [row.to_dict() for row in message.components],
    }


def heard(payload: Payload, source: Source, record: Record, bot_id: int) -> Message:
    message_id, author = int(payload["id"]), payload["author"]
    if int(author["id"]) == bot_id:
        answered = source is Source.HISTORY and payload.get("interaction_metadata")
        if answered and (played := played_in(payload["content"])):
            # Under the command's own id, it is passed over if it was judged at the time.
            return Message(int(answered["id"]), Source.COMMAND, *played)
        kind = _kind_of(payload, record)
        signs = signs_in(payload["content"]) if source is Source.HISTORY and kind else ()
        ending = (
            ((Sign.ENDED, 0),) if source is Source.HISTORY and kind is MessageKind.ENDING else ()
        )
        return Message(message_id, source, kind=kind, signs=signs + ending)
    if payload.get("webhook_id") and source is Source.LIVE:
        return Message(message_id, Source.REPOST, text=payload["content"])
    is_relayed = author.get("bot") or payload.get("webhook_id") or payload.get("message_snapshots")
    if payload["type"] not in _SPOKEN:
        return Message(message_id, source)
    if is_relayed:
        return Message(message_id, source, text=payload["content"])
    edited = bool(payload.get("edited_timestamp"))
    return Message(message_id, source, int(author["id"]), payload["content"], edited)


def _kind_of(payload: Payload, record: Record) -> MessageKind | None:
    """Which of this table's messages it is. Its buttons and flags tell, never its sentences."""
    if answered := payload.get("interaction_metadata"):
        is_public = not payload.get("flags", 0) & _PRIVATE
        return MessageKind.CARD if int(answered["id"]) == record.id and is_public else None
    if rows := payload.get("components"):
        _, action, *numbers = rows[0]["components"][0]["custom_id"].split(":")
        if numbers[:1] != [str(record.id)]:
            return None
        if action == "rematch":
            return (
                MessageKind.ENDING
                if int(payload["channel_id"]) == record.channel_id
                else MessageKind.RESULT
            )
        return MessageKind.CARD if action == "join" else MessageKind.UPDATE
    if payload["type"] not in _SPOKEN or int(payload["id"]) == record.card_id:
        return None
    return next(
        (kind for kind, flag in FLAGS.items() if payload.get("flags", 0) & flag), MessageKind.UPDATE
    )
