"""Discord's messages, as a table understands them."""

import discord

from bot.channel.engine.inputs import Message, Sign, Source
from bot.channel.engine.outgoing import MessageKind
from bot.channel.engine.record import Record
from bot.channel.wording.signs import played_in, signs_in

_SPOKEN = (discord.MessageType.default, discord.MessageType.reply)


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
        return record.kind_with(action, message.channel.id)
    if message.type not in _SPOKEN or message.id == record.card_id:
        return None
    # With only its embeds suppressed it is a recap, and if it is only silent it is a stall or a
    # notice. An update has both flags or neither.
    if message.flags.suppress_embeds == message.flags.suppress_notifications:
        return MessageKind.UPDATE
    return MessageKind.RECAP if message.flags.suppress_embeds else MessageKind.STALL
