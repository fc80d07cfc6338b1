"""Makes the requests that a table asks for, and says how each went."""

import logging
from contextlib import suppress
from typing import Protocol

import aiohttp
import discord

from bot.channel.engine.inputs import (
    CardShown,
    Connection,
    Deleted,
    HistoryPage,
    Input,
    Response,
    Sent,
    Setback,
    Source,
    ThreadOpened,
)
from bot.channel.engine.outgoing import Draft, MessageKind, Request, Task
from bot.channel.engine.record import Record
from bot.channel.fleeting_buttons import remove_later
from bot.channel.hearing import heard
from bot.channel.services import Services
from bot.channel.wording import replies, turns
from bot.channel.wording.base import Wording
from bot.platform import failures, permissions
from bot.platform.content import MAX_CONTENT, Content
from bot.platform.failures import Failure
from bot.platform.i18n import use_locale
from referee.play.events import Accepted, TurnOpened

log = logging.getLogger(__name__)

PAGE = 100


class Speaker(Protocol):
    """The driver, as far as it makes the messages."""

    @property
    def wording(self) -> Wording: ...

    async def learn_names(self) -> None: ...

    async def content_for(self, draft: Draft) -> Content | None: ...


class Requests:
    """The requests of one table. An error that may pass, or that loses the channel, is raised."""

    def __init__(self, record: Record, services: Services, speaker: Speaker) -> None:
        self._record, self._services, self._speaker = record, services, speaker

    async def make(self, request: Request) -> Input:
        match request.task:
            case Task.SAY if request.draft.kind is MessageKind.REACTION:
                return await self._react(request)
            case Task.SAY:
                return await self._say(request)
            case Task.READ:
                return await self._read(request)
            case Task.DELETE:
                return await self._delete()
            case Task.SHOW_CARD:
                return await self._show_card(request)
        return await self._open_thread(request)

    def must_be_flushed(self, request: Request) -> bool:
        """A verdict is flushed to disk before it is announced.

        A person's word is not, because it can be read from the channel again.
        """
        draft, is_computer = request.draft, self._record.play.is_computer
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
            with use_locale(self._record.play.options.language):
                text = replies.missing_permissions(missing)
            with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
                await self._services.channel(self._record).send(f"⏸️ {text}", silent=True)

    async def _say(self, request: Request) -> Response:
        record, services, draft = self._record, self._services, request.draft
        try:
            content = await self._speaker.content_for(draft)
        except Exception as error:
            return self._refused(error)
        if content and len(content.text) > MAX_CONTENT and len(draft.updates) > 3:
            return Setback.TOO_LONG
        if self.must_be_flushed(request):
            await services.disk.save_now(record)
        elif request.save_first:
            services.disk.store.save_bookmark(record)
        return await self._send(request, content) if content else Sent(0)

    async def _send(self, request: Request, content: Content) -> Response:
        kind, nonce = request.draft.kind, request.nonce
        try:
            channel = self._services.channel(self._record, request.channel_id)
            arguments = content.for_send()
            # These flags also tell the kind in the history, as `hearing.py` explains.
            is_marked = kind is MessageKind.RECAP or (content.silent and not content.embed)
            arguments["suppress_embeds"] = is_marked
            arguments["silent"] = content.silent or kind is MessageKind.STALL
            message = await channel.send(**arguments, nonce=nonce)
            if any(button.lasts for button in content.buttons):
                self._services.spawn(remove_later(self._services, message, content.buttons))
            return Sent(message.id)
        except discord.HTTPException as error:
            if error.code == failures.MESSAGE_GONE:
                return Setback.ALREADY_SAID
            is_plain = not (content.embed or content.picture)
            failure = failures.failure_of(error, is_send=True, is_plain=is_plain)
            is_lost = failure is Failure.LOST and request.channel_id == self._record.channel_id
            if failure is Failure.PASSING or is_lost:
                raise
            return self._refused(error)

    async def _react(self, request: Request) -> Response:
        update = request.draft.updates[0]
        assert isinstance(update.item, Accepted)
        try:
            await self._message(request, update.message_id).add_reaction(turns.COUNTED)
        except discord.HTTPException as error:
            if failures.failure_of(error) is not Failure.REFUSED:
                raise
            if error.code == failures.BLOCKED_BY_USER:
                return Setback.BLOCKED_BY_USER
            if error.code != failures.MESSAGE_GONE:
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

    async def _read(self, request: Request) -> HistoryPage | Connection:
        record, services = self._record, self._services
        cached = services.cached_channel(record)
        if cached and permissions.lacking_in(cached):
            return Connection.UNREADABLE  # The history would only look empty.
        channel, after = services.channel(record, request.channel_id), discord.Object(request.after)
        page = [
            heard(each, Source.HISTORY, record, services.bot_id)
            async for each in channel.history(limit=PAGE, after=after)
        ]
        return HistoryPage(sorted(page), is_last=len(page) < PAGE)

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
            if failures.failure_of(error) is Failure.PASSING:
                raise
            log.info("A message of game %d was not deleted: %s", self._record.id, error)
        return Deleted(message_id)

    async def _show_card(self, request: Request) -> CardShown:
        await self._speaker.learn_names()
        record, state = self._record, self._record.card_state
        try:
            await self._message(request, record.card_id).edit(
                **self._speaker.wording.card().for_edit()
            )
        except discord.HTTPException as error:
            if failures.failure_of(error) is Failure.PASSING:
                raise
            log.info("The card of game %d stays as it is: %s", record.id, error)
        return CardShown(state)

    async def _open_thread(self, request: Request, *, with_host: bool = True) -> ThreadOpened:
        # A thread takes the id of the message that it grows from.
        card = self._message(request, self._record.card_id)
        await self._speaker.learn_names()
        try:
            await card.create_thread(name=self._speaker.wording.thread_name(with_host=with_host))
        except discord.HTTPException as error:
            if failures.failure_of(error) is Failure.PASSING:
                raise
            if with_host and error.code in failures.AUTOMOD:
                return await self._open_thread(request, with_host=False)
            if error.code != failures.THREAD_EXISTS:
                return ThreadOpened(0)
        return ThreadOpened(card.id if self._services.is_free(card.id) else 0)

    def _message(self, request: Request, message_id: int | None) -> discord.PartialMessage:
        channel = self._services.channel(self._record, request.channel_id)
        return channel.get_partial_message(message_id or 0)

    def _refused(self, error: Exception) -> Setback:
        log.error("A message of game %d was refused", self._record.id, exc_info=error)
        return (
            Setback.FILTERED if getattr(error, "code", 0) in failures.AUTOMOD else Setback.REFUSED
        )
