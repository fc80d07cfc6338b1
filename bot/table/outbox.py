"""One table's requests to Discord, in order. Only this waits, so a slow channel delays no other."""

import asyncio
import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import discord

from bot.live import delivery
from bot.render import cards, endings, notices, recap, turns
from bot.render.posts import Post
from bot.table.announcer import Announcement
from bot.table.clock import now

if TYPE_CHECKING:
    from bot.table import Table

log = logging.getLogger(__name__)

# Discord drops a repeated nonce only for a few minutes; after this long we look for ourselves.
NONCE_TRUSTED = 60
LOOK_LIMIT = 2000
STALE_COUNTDOWN = 5


class Outbox:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._record = table.record
        self._hall = table.hall
        self._task: asyncio.Task[None] | None = None
        self._holds = 0
        self._unconfirmed: tuple[str, int] | None = None
        self._retried_since: float | None = None
        self.paced = False
        """Its sends come from catching up, and so wait their turn under the global limit."""
        self.card_shown: object = self.card_state() if table.game.started else None

    def card_state(self) -> object:
        game = self._record.game
        return game.started or (game.ended, *self._record.users)

    @property
    def is_busy(self) -> bool:
        return self._task is not None

    def wake(self) -> None:
        if not self._task and not self._holds:
            self._task = self._hall.spawn(self._drain())

    @contextmanager
    def held(self) -> Iterator[None]:
        """Let the answer to a command or button reach the channel first."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self.wake()

    def hear_own(self, message: discord.Message) -> None:
        # The send that empties a rate-limit bucket returns seconds after its message shows.
        if self._unconfirmed and message.nonce == self._unconfirmed[0]:
            self._confirm(message.id)

    async def _drain(self) -> None:
        table, record = self._table, self._record
        try:
            while table.is_open and not self._holds:
                if record.home_id is None and table.game.started and not table.game.ended:
                    await self._move_to_thread()
                elif await self._announce():
                    pass
                elif self.card_shown != self.card_state():
                    await self._show_card()
                elif table.game.ended:
                    await self._finish()
                else:
                    break
        except Exception as error:
            if delivery.is_unreachable(error):
                log.info("Game %d is closed, as its channel is out of reach: %s", record.id, error)
            else:
                log.exception("Game %d is closed, as nothing can be sent for it", record.id)
            table.abandon()
        finally:
            self._task, self.paced = None, False

    async def _announce(self) -> bool:
        """Send the next announcement, or a plain one in its place if it fails."""
        try:
            announcement = self._table.announcer.next()
            if announcement:
                await self._post(announcement)
            return bool(announcement)
        except Exception as error:
            if delivery.is_unreachable(error):
                raise
            log.exception("An announcement of game %d failed", self._record.id)
            excuse = notices.FILTERED if delivery.is_filtered(error) else notices.APOLOGY
            await self._post(self._table.announcer.instead(excuse))
            return True

    async def _post(self, announcement: Announcement) -> None:
        nonce = f"end{self._record.id}" if announcement.is_ending else secrets.token_hex(8)
        self._unconfirmed = (nonce, announcement.prompt) if announcement.prompt else None
        message = await self._send(self._record.channel_id, announcement.post, nonce)
        if self._unconfirmed:
            self._confirm(message.id)
        elif announcement.is_ending:
            self._record.ending_id = message.id

    def _confirm(self, message_id: int) -> None:
        assert self._unconfirmed
        table, prompt = self._table, self._unconfirmed[1]
        self._unconfirmed, self.paced = None, False
        if prompt == table.announcer.prompts and not table.game.ended:
            if self._record.awaiting_prompt:
                table.open_turn(message_id)
            delayed = self._retried_since and now() - self._retried_since > STALE_COUNTDOWN
            if delayed and table.game.is_timed:
                table.announcer.prompt()
            else:
                table.clock.start(message_id)
        table.judge.prompted(prompt, message_id)

    async def _send(self, channel_id: int, post: Post, nonce: str) -> discord.Message:
        channel = self._hall.channel(self._record, channel_id)
        since, first_try, tries = self._record.cursor, now(), 0

        async def attempt() -> discord.Message:
            nonlocal tries
            self._retried_since = first_try if tries else None
            tries += 1
            if self._table.restored or (tries > 1 and now() - first_try > NONCE_TRUSTED):
                pause = self._hall.pacer.wait
                async for message in delivery.messages_after(channel, since, pause, LOOK_LIMIT):
                    if delivery.is_copy(message, post, self._hall.bot_id):
                        return message
            return await channel.send(**post.for_send(), nonce=nonce)

        await self._pace()
        return await delivery.persist(attempt, self._hall.sleep)

    async def _pace(self) -> None:
        if self.paced:
            await self._hall.pacer.wait()

    async def _show_card(self) -> None:
        record, state, post = self._record, self.card_state(), cards.card(self._record)
        home_id = record.home_id or record.channel_id
        if record.card_id:
            await self._pace()
            home = self._hall.channel(record, home_id)
            await delivery.edit(home, record.card_id, post, self._hall.sleep)
        elif not record.game.started and not record.game.ended:
            record.card_id = (await self._send(home_id, post, f"card{record.id}")).id
            self._table.save_place()
        self.card_shown = state

    async def _move_to_thread(self) -> None:
        record, hall = self._record, self._hall
        # A thread takes the id of the message that it grows from.
        thread_id = record.card_id or 0
        card = self._hall.channel(record).get_partial_message(thread_id)
        try:
            await delivery.persist(partial(card.create_thread, name=turns.THREAD_NAME), hall.sleep)
        except discord.HTTPException as error:
            if error.code != delivery.THREAD_EXISTS:
                thread_id = record.channel_id
        if not self._hall.move(self._table, thread_id):
            self._table.announcer.tell(notices.NO_THREAD)

    async def _finish(self) -> None:
        record = self._record
        if record.game.started and record.home_id and record.in_own_thread:
            await self._send(record.home_id, endings.result(record), f"result{record.id}")
        self._table.close()
        if recap.deserves_one(record.game):
            await self._hall.recaps.post(record, paced=self.paced)
