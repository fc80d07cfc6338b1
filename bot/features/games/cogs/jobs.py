"""The long work of games: masking blocked words, and counting a result late."""

from functools import partial

from bot.db.database import transaction
from bot.db.jobs import Job
from bot.features.games import old_endings
from bot.features.games.cogs.base import GameCog
from bot.features.games.masking import MASK_WORDS
from bot.features.standings import Standings

COUNT = "count"


class GameJobs(GameCog):
    """Registers the handlers."""

    async def cog_load(self) -> None:
        jobs = self.registry.jobs
        jobs.handle(MASK_WORDS, partial(old_endings.mask, self.registry.services, jobs))
        jobs.handle(COUNT, self._count)

    async def _count(self, job: Job) -> None:
        """A restore or an upgrade can end a game, but only the running bot can rate it."""
        record = await self.registry.jobs.read(self.games.rebuild(job.details["game_id"]))
        with transaction(self.store.db):
            Standings(self.store.db).count(record, record.play, record.active_at)
            self.store.jobs.remove(job)
