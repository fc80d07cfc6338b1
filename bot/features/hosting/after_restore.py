"""Finishes what `wordchain restore` could not do without Discord."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

import discord

from bot.channel.cog import RETRY, Cog
from bot.channel.wording import replies
from bot.db import erased
from bot.db.carry_over import LostGame, latest_time
from bot.db.database import is_disk_trouble, transaction
from bot.features.hosting import restored
from bot.features.privacy import actor_now, forget
from bot.platform.failures import is_passing
from bot.platform.i18n import _, use_locale
from bot.retrying import keep_trying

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
        if self._chores and self._chores.jobs:
            self.write_later(partial(self._add_jobs, self._chores))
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
        for user in due:
            erase = partial(self._erase, user, wanted[erased.fingerprint(user)])
            problem = "Could not erase someone again"
            await keep_trying(erase, problem, is_disk_trouble, clock.sleep, [RETRY])
        chores.erased = {}
        self._save(chores)

    async def _erase(self, user: int, erased_at: float) -> None:
        """Whoever has come back has started afresh, and has not asked to lose that."""
        if not restored.has_played_since(self.store.db, user, _id_at(erased_at)):
            await forget(self.registry, actor_now(self.registry, user))

    def _add_jobs(self, chores: restored.Chores) -> None:
        with transaction(self.store.db):
            for job in chores.jobs:
                self.store.jobs.add(job.kind, job.guild_id, **job.details)
        chores.jobs = []
        self._save(chores)

    async def _tell_channels(self, chores: restored.Chores) -> None:
        for channel_id, game in {game.channel_id: game for game in chores.lost}.items():
            tell = partial(self._tell, game, chores.made_at)
            problem = f"Could not tell channel {channel_id} of the restore"
            try:
                await keep_trying(tell, problem, is_passing, self.registry.clock.sleep, [RETRY])
            except discord.HTTPException as error:
                log.info("%s: %r", problem, error)
            chores.lost = [other for other in chores.lost if other.channel_id != channel_id]
            self._save(chores)

    async def _tell(self, game: LostGame, made_at: float) -> None:
        with use_locale(game.language):
            text = _(
                "My host had to restore a backup from {time}. Games and chains that were started "
                "here after that are lost, with their results. Sorry!",
                time=f"<t:{made_at or self.registry.clock.now():.0f}:f>",
            )
            if game.is_open and game.channel_id not in self.registry.by_channel:
                text += f"\n{_(replies.NO_CHAIN if game.is_chain else replies.NO_GAME)}"
        nonce = f"{hash((game.channel_id, made_at)):x}"
        channel = self.bot.get_partial_messageable(game.channel_id)
        await channel.send(f"🗄️ {text}", nonce=nonce, silent=True)

    def _save(self, chores: restored.Chores) -> None:
        with suppress(OSError):  # At worst, the next start does a chore once more.
            restored.save(self.store.path, chores)


def _id_at(moment: float) -> int:
    return discord.utils.time_snowflake(datetime.fromtimestamp(moment, UTC), high=True)
