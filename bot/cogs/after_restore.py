"""Finishes what `wordchain restore` could not do without Discord."""

import asyncio
import logging
import sqlite3
from contextlib import suppress
from datetime import UTC, datetime

import aiohttp
import discord

from bot.cogs.base import RETRY, Cog
from bot.live.delivery import Failure, failure_of
from bot.live.forgetting import forget
from bot.render import replies
from bot.render.i18n import _, use_locale
from bot.store import erased, restored
from bot.store.carry_over import LostGame, latest_time
from bot.table.record import Actor

log = logging.getLogger(__name__)

# A channel that is out of reach does not hold up an erasure for longer than this many seconds.
LONGEST_CATCHING_UP = 600


class AfterRestore(Cog):
    """Tells the channels whose games are lost, and erases again those who had been erased."""

    async def cog_load(self) -> None:
        self._chores = restored.load(self.store.path)
        if self._chores and self._chores.left_at is not None:
            self._chores.drop_stale_news(latest_time(self.store.db))
            self._save(self._chores)
        # A game may end as it catches up, and so leave the registry with its players.
        self._drivers = list(self.registry.tables.values()) if self._chores else []

    @Cog.listener()
    async def on_ready(self) -> None:
        if chores := self._chores:
            self._chores = None
            self.registry.services.spawn(self._erase_again(chores))
            self.registry.services.spawn(self._tell_channels(chores))

    async def _erase_again(self, chores: restored.Chores) -> None:
        """Catching up reads their later words in the channels, which gives them figures again."""
        drivers, self._drivers, clock = self._drivers, [], self.registry.clock
        if not chores.erased:
            return
        deadline, wanted = clock.now() + LONGEST_CATCHING_UP, chores.erased
        while clock.now() < deadline and any(
            d.is_open and d.status.is_catching_up and not d.is_cut_off for d in drivers
        ):
            await clock.sleep(0.1)
        users = {user for driver in drivers for user in driver.record.users if user}
        due = await asyncio.to_thread(lambda: [u for u in users if erased.fingerprint(u) in wanted])
        while due:
            try:
                # Whoever has come back has started afresh, and has not asked to lose that.
                erased_at = wanted[erased.fingerprint(user := due[-1])]
                if not restored.has_played_since(self.store.db, user, _id_at(erased_at)):
                    await forget(self.registry, Actor(user, _id_of_now(), clock.now()))
                due.pop()
            except sqlite3.Error as error:
                log.warning("Could not erase someone again, and will try later: %s", error)
                await clock.sleep(RETRY)
        await self.registry.tidy()
        chores.erased = {}
        self._save(chores)

    async def _tell_channels(self, chores: restored.Chores) -> None:
        for channel_id, game in {game.channel_id: game for game in chores.lost}.items():
            while not await self._tell(game, chores.made_at):
                await self.registry.clock.sleep(RETRY)
            chores.lost = [other for other in chores.lost if other.channel_id != channel_id]
            self._save(chores)

    async def _tell(self, game: LostGame, made_at: float) -> bool:
        """This gives False if it is worth trying again."""
        with use_locale(game.language):
            text = _(
                "My host had to restore a backup from {time}. Games and chains that were started "
                "here after that are lost, with their results. Sorry!",
                time=f"<t:{made_at or self.registry.clock.now():.0f}:f>",
            )
            if game.is_open and game.channel_id not in self.registry.by_channel:
                text += f"\n{_(replies.NO_CHAIN if game.is_chain else replies.NO_GAME)}"
        nonce = f"{hash((game.channel_id, made_at)):x}"
        try:
            channel = self.bot.get_partial_messageable(game.channel_id)
            await channel.send(f"🗄️ {text}", nonce=nonce, silent=True)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            log.info("Could not tell channel %d of the restore: %r", game.channel_id, error)
            return failure_of(error) is not Failure.PASSING
        return True

    def _save(self, chores: restored.Chores) -> None:
        with suppress(OSError):  # At worst, the next start does a chore once more.
            restored.save(self.store.path, chores)


def _id_at(moment: float) -> int:
    return discord.utils.time_snowflake(datetime.fromtimestamp(moment, UTC), high=True)


def _id_of_now() -> int:
    return discord.utils.time_snowflake(discord.utils.utcnow())
