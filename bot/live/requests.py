"""The requests that a table can ask for. A failure that may pass is left to the driver."""

import logging

import discord

from bot.live import delivery, permissions
from bot.live.delivery import Failure
from bot.live.services import Services
from bot.render import cards, turns
from bot.render.drafts import render
from bot.render.messages import MAX_CONTENT, Content
from bot.table.inputs import Source
from bot.table.outgoing import Draft, MessageKind, Problem, Task
from bot.table.table import Table
from referee.events import Accepted, TurnOpened

log = logging.getLogger(__name__)

PAGE = 100


class Requests:
    def __init__(self, table: Table, services: Services) -> None:
        self._table = table
        self._record = table.record
        self._services = services

    async def say(self) -> None:
        table, disk, now = self._table, self._services.disk, self._services.clock.now
        if table.game.options.endless:
            cached = self._services.cached_channel(self._record)
            table.outbox.may_react = (
                not cached or cached.permissions_for(cached.guild.me).add_reactions
            )
        draft = table.compose()
        if draft.kind is MessageKind.REACTION:
            await self._react(draft)
            return
        try:
            content = (
                await self._recap(draft) if draft.kind is MessageKind.RECAP else self._render(draft)
            )
            while content and len(content.text) > MAX_CONTENT and len(draft.updates) > 3:
                draft = table.compose(most=len(draft.updates) // 2)
                content = self._render(draft)
        except Exception as error:
            table.begin_send(draft, now())
            self._refused(draft, error)
            return
        is_lasting = False
        if table.begin_send(draft, now()):
            is_lasting = not self._is_in_the_channel(draft)
            if is_lasting:
                await disk.save_now(self._record)
            else:
                disk.store.games.save_bookmark(self._record)
        if not content:
            table.sent(0, now())
        elif message_id := await self._send(draft, content):
            table.sent(message_id, now())
        disk.save_soon(self._record, at_once=is_lasting)

    async def read(self) -> bool:
        """One page of history. False if we may not read it: it would only look empty."""
        table, record = self._table, self._record
        channel_id, after = table.begin_read()
        cached = self._services.cached_channel(record)
        may_read = not cached or not permissions.lacking_in(cached)
        page = []
        if may_read:
            payloads = await self._services.client.http.logs_from(channel_id, PAGE, after=after)
            bot_id = self._services.bot_id
            page = sorted(delivery.heard(each, Source.FOUND, record, bot_id) for each in payloads)
        table.done(Task.READ)
        table.read(page, is_last=len(page) < PAGE)
        return may_read

    async def show_card(self) -> None:
        table, record = self._table, self._record
        state, home = (
            table.card_state,
            self._services.channel(record, table.place_of(MessageKind.CARD)),
        )
        try:
            await home.get_partial_message(record.card_id or 0).edit(
                **cards.card(record).for_edit()
            )
        except discord.HTTPException as error:
            if delivery.failure_of(error) is Failure.PASSING:
                raise
            log.info("The card of game %d stays as it is: %s", record.id, error)
        table.show_card(state)
        self._services.disk.save_soon(record)

    async def open_thread(self) -> None:
        record = self._record
        # A thread takes the id of the message that it grows from.
        thread_id = record.card_id or 0
        card = self._services.channel(record).get_partial_message(thread_id)
        try:
            await card.create_thread(name=turns.thread_name(record))
        except discord.HTTPException as error:
            if delivery.failure_of(error) is Failure.PASSING:
                raise
            if error.code != delivery.THREAD_EXISTS:
                thread_id = 0
        self._table.move_to(thread_id if self._services.is_free(thread_id) else 0)
        self._services.disk.save_soon(record, at_once=True)

    def _render(self, draft: Draft) -> Content | None:
        now = self._services.clock.now()
        time_left = self._table.timer.time_left(now)
        return render(self._record, draft, time_left, now, self._services.hears_words)

    async def _recap(self, draft: Draft) -> Content | None:
        try:
            return await self._services.recap(self._record, wordless=bool(draft.excuse))
        except Exception as error:
            log.warning("Game %d gets no recap: %r", self._record.id, error)
            return None

    def _is_in_the_channel(self, draft: Draft) -> bool:
        """Whether it tells only of people's words, which a power cut cannot take from us."""
        is_computer = self._record.game.is_computer
        return draft.kind is MessageKind.UPDATE and all(
            type(item) is TurnOpened or (type(item) is Accepted and not is_computer(item.seat))
            for item, *_ in draft.updates
        )

    async def _react(self, draft: Draft) -> None:
        table, (update,), now = self._table, draft.updates, self._services.clock.now
        assert isinstance(update.item, Accepted)
        table.begin_send(draft, now())
        try:
            http = self._services.client.http
            await http.add_reaction(self._record.channel_id, update.message_id, turns.COUNTED)
        except discord.HTTPException as error:
            if delivery.failure_of(error) is not Failure.REFUSED:
                raise
            if error.code != delivery.MESSAGE_GONE:
                has_blocked_us = error.code == delivery.BLOCKED_BY_USER
                table.outbox.use_words(update.item.seat if has_blocked_us else update.message_id)
                table.outbox.failed()
                return
        table.sent(0, now())
        self._services.disk.save_soon(self._record)

    async def _send(self, draft: Draft, content: Content) -> int:
        table = self._table
        channel_id, flags = table.place_of(draft.kind), delivery.FLAGS.get(draft.kind, 0)
        try:
            with content.as_request(table.outbox.nonce, flags) as message:
                sent = await self._services.client.http.send_message(channel_id, params=message)
        except discord.HTTPException as error:
            failure = delivery.failure_of(error, plain_send=not (content.embed or content.picture))
            if failure is Failure.PASSING or (
                failure is Failure.LOST and channel_id == self._record.channel_id
            ):
                raise
            self._refused(draft, error)
            return 0
        return int(sent["id"])

    def _refused(self, draft: Draft, error: Exception) -> None:
        log.error("A message of game %d was refused", self._record.id, exc_info=error)
        is_filtered = getattr(error, "code", 0) in delivery.AUTOMOD
        excuse = Problem.FILTERED if is_filtered else Problem.APOLOGY
        self._table.refused(draft, excuse, self._services.clock.now())
