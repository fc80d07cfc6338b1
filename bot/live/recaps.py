"""Posts recaps, and puts old ones right when a word is blocked."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from bot.live import delivery
from bot.record import Record
from bot.render import endings
from bot.render.posts import Post
from bot.render.recap import recap

if TYPE_CHECKING:
    from bot.live.hall import Hall

log = logging.getLogger(__name__)

# A channel allows about one edit a second.
SECONDS_PER_GAME = 2


class Recaps:
    def __init__(self, hall: "Hall") -> None:
        self._hall = hall
        # One picture at a time, so that many endings at once cannot starve the live games.
        self._painter = ThreadPoolExecutor(1, "recap")

    async def post(self, record: Record, *, paced: bool) -> None:
        hall = self._hall
        channel = hall.channel(record)
        try:
            post = await self._render(record)
            if paced:
                await hall.pacer.wait()
            message = await delivery.persist(
                lambda: channel.send(**post.for_send(), nonce=f"recap{record.id}"), hall.sleep
            )
            record.recap_id = message.id
            hall.store.games.save_place(record)
        except Exception as error:
            log.warning("Game %d gets no recap: %r", record.id, error)

    async def mask(self, guild_id: int, words: set[str]) -> None:
        """Redraw the endings and recaps that show these words, newest first."""
        hall = self._hall
        unreachable: set[int] = set()
        for game_ids in hall.store.games.finished_with(guild_id, words):
            for game_id in game_ids:
                record = hall.store.games.load(game_id)
                if record.channel_id in unreachable:
                    continue
                try:
                    await self._redraw(record)
                except Exception as error:
                    log.warning("Could not mask a word in game %d: %s", record.id, error)
                    unreachable.add(record.channel_id)
                await hall.sleep(SECONDS_PER_GAME)
            await asyncio.sleep(0)

    async def _redraw(self, record: Record) -> None:
        hall = self._hall
        if record.ending_id:
            await hall.pacer.wait()
            ending = endings.retold(record)
            await delivery.edit(hall.channel(record), record.ending_id, ending, hall.sleep)
        if record.recap_id:
            post = await self._render(record)
            await hall.pacer.wait()
            await delivery.edit(hall.channel(record), record.recap_id, post, hall.sleep)

    async def _render(self, record: Record) -> Post:
        channel = self._hall.cached_channel(record)
        with_picture = not channel or channel.permissions_for(channel.guild.me).attach_files
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._painter, recap, record, with_picture)
