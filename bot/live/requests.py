"""Makes the requests that a table asks for, and says how each went."""

import logging
from contextlib import suppress

import aiohttp
import discord

from bot.live import delivery, permissions, private_api
from bot.live.delivery import Failure
from bot.live.pardon_button import remove_later
from bot.live.services import Services
from bot.render import cards, replies, turns
from bot.render.drafts import render
from bot.render.events import PARDON
from bot.render.i18n import use_locale
from bot.render.messages import MAX_CONTENT, Content
from bot.table.inputs import (
    CardShown,
    Connection,
    Deleted,
    Input,
    Outcome,
    Page,
    Sent,
    Setback,
    Source,
    ThreadOpened,
)
from bot.table.outgoing import Draft, MessageKind, Request, Task
from bot.table.record import Record
from referee.events import Accepted, TurnOpened

log = logging.getLogger(__name__)

PAGE = 100


class Requests:
    """The requests of one game. An error that may pass, or that loses the channel, is raised."""

    def __init__(self, record: Record, services: Services) -> None:
        self._record = record
        self._services = services

    async def make(self, request: Request, time_left: float | None) -> Input:
        if request.task is Task.SAY:
            if request.draft.kind is MessageKind.REACTION:
                return await self._react(request)
            return await self._say(request, time_left)
        if request.task is Task.READ:
            return await self._read(request)
        if request.task is Task.DELETE:
            return await self._delete()
        return await (self._show_card if request.task is Task.SHOW_CARD else self._open_thread)(
            request
        )

    def must_be_flushed(self, request: Request) -> bool:
        """A verdict is flushed to disk before it is announced.

        A person's word is not, because it can be read from the channel again.
        """
        draft, is_computer = request.draft, self._record.game.is_computer
        return request.save_first and not (
            draft.kind is MessageKind.UPDATE
            and all(
                type(item) is TurnOpened or (type(item) is Accepted and not is_computer(item.seat))
                for item, *_ in draft.updates
            )
        )

    async def ask_for_permissions(self) -> None:
        """Say what a waiting chain lacks, if the bot may still speak there."""
        channel = self._services.cached_channel(self._record)
        if not (channel and (missing := permissions.lacking_in(channel))):
            return
        granted = channel.permissions_for(channel.guild.me)
        if permissions.may_speak(granted, in_thread=isinstance(channel, discord.Thread)):
            with use_locale(self._record.game.options.language):
                text = replies.missing_permissions(missing)
            with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
                await self._services.channel(self._record).send(f"⏸️ {text}", silent=True)

    async def _say(self, request: Request, time_left: float | None) -> Outcome:
        record, services, draft = self._record, self._services, request.draft
        if draft.kind is MessageKind.CARD:
            await services.members.name_players(record)
        try:
            if draft.kind is MessageKind.RECAP:
                content = await self._recap(draft)
            else:
                content = render(record, draft, time_left, services.clock.now())
        except Exception as error:
            return self._refused(error)
        if content and len(content.text) > MAX_CONTENT and len(draft.updates) > 3:
            return Setback.TOO_LONG
        if self.must_be_flushed(request):
            await services.disk.save_now(record)
        elif request.save_first:
            services.disk.store.games.save_bookmark(record)
        return await self._send(request, content) if content else Sent(0)

    async def _send(self, request: Request, content: Content) -> Outcome:
        client, kind, nonce = self._services.client, request.draft.kind, request.nonce
        try:
            if not (kind in delivery.FLAGS or content.embed or content.buttons):
                text, pings = content.text, content.pinged
                return Sent(
                    await private_api.send_text(client, request.channel_id, text, pings, nonce)
                )
            channel = self._services.channel(self._record, request.channel_id)
            arguments = content.for_send()
            arguments["suppress_embeds"] = kind is MessageKind.RECAP
            arguments["silent"] = kind is MessageKind.STALL
            message = await channel.send(**arguments, nonce=nonce)
            if any(button.action == PARDON for button in content.buttons):
                self._services.spawn(remove_later(self._services, message, content.buttons))
            return Sent(message.id)
        except discord.HTTPException as error:
            if error.code == delivery.MESSAGE_GONE:
                return Setback.ALREADY_SAID
            is_plain = not (content.embed or content.picture)
            failure = delivery.failure_of(error, is_send=True, is_plain=is_plain)
            is_lost = failure is Failure.LOST and request.channel_id == self._record.channel_id
            if failure is Failure.PASSING or is_lost:
                raise
            return self._refused(error)

    async def _recap(self, draft: Draft) -> Content | None:
        try:
            return await self._services.recap(self._record, wordless=bool(draft.refused_for))
        except Exception as error:
            log.warning("Game %d gets no recap: %r", self._record.id, error)
            return None

    async def _react(self, request: Request) -> Outcome:
        update = request.draft.updates[0]
        assert isinstance(update.item, Accepted)
        try:
            await self._message(request, update.message_id).add_reaction(turns.COUNTED)
        except discord.HTTPException as error:
            if delivery.failure_of(error) is not Failure.REFUSED:
                raise
            if error.code == delivery.BLOCKED_BY_USER:
                return Setback.BLOCKED_BY_USER
            if error.code != delivery.MESSAGE_GONE:
                return Setback.NO_REACTION
        if remark := update.item.replaces:
            await self._take_back_reaction(request, remark)
        return Sent(0)

    async def _take_back_reaction(self, request: Request, word: str) -> None:
        """A message says that the word no longer counts, so a failure here is only untidy."""
        said = (each.message_id for each in reversed(self._record.last_words) if each.word == word)
        if (message_id := next(said, 0)) and (me := self._services.client.user):
            with suppress(discord.HTTPException):
                await self._message(request, message_id).remove_reaction(turns.COUNTED, me)

    async def _read(self, request: Request) -> Page | Connection:
        record, services = self._record, self._services
        cached = services.cached_channel(record)
        if cached and permissions.lacking_in(cached):
            return Connection.UNREADABLE  # The history would only look empty.
        channel, after = services.channel(record, request.channel_id), discord.Object(request.after)
        page = [
            delivery.heard(delivery.payload_of(each), Source.HISTORY, record, services.bot_id)
            async for each in channel.history(limit=PAGE, after=after)
        ]
        return Page(sorted(page), is_last=len(page) < PAGE)

    async def _delete(self) -> Deleted:
        channel_id, message_id = self._record.bookmark.stale[0]
        self._services.pardonable.discard(message_id)
        try:
            await (
                self._services.channel(self._record, channel_id)
                .get_partial_message(message_id)
                .delete()
            )
        except discord.HTTPException as error:
            if delivery.failure_of(error) is Failure.PASSING:
                raise
            log.info("A message of game %d was not deleted: %s", self._record.id, error)
        return Deleted(message_id)

    async def _show_card(self, request: Request) -> CardShown:
        await self._services.members.name_players(self._record)
        record, state = self._record, self._record.card_state
        try:
            await self._message(request, record.card_id).edit(**cards.card(record).for_edit())
        except discord.HTTPException as error:
            if delivery.failure_of(error) is Failure.PASSING:
                raise
            log.info("The card of game %d stays as it is: %s", record.id, error)
        return CardShown(state)

    async def _open_thread(self, request: Request) -> ThreadOpened:
        # A thread takes the id of the message that it grows from.
        card = self._message(request, self._record.card_id)
        try:
            await card.create_thread(name=turns.thread_name(self._record))
        except discord.HTTPException as error:
            if delivery.failure_of(error) is Failure.PASSING:
                raise
            if error.code != delivery.THREAD_EXISTS:
                return ThreadOpened(0)
        return ThreadOpened(card.id if self._services.is_free(card.id) else 0)

    def _message(self, request: Request, message_id: int | None) -> discord.PartialMessage:
        channel = self._services.channel(self._record, request.channel_id)
        return channel.get_partial_message(message_id or 0)

    def _refused(self, error: Exception) -> Setback:
        log.error("A message of game %d was refused", self._record.id, exc_info=error)
        return (
            Setback.FILTERED if getattr(error, "code", 0) in delivery.AUTOMOD else Setback.REFUSED
        )
