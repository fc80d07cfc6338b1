"""What an endless chain adds to a driver: waiting for a channel that it has lost."""

from bot.channel.driver import Driver
from bot.channel.engine.record import Step
from bot.db import erased
from bot.features.endless.engine.record import ChainRecord
from bot.features.endless.engine.table import ChainTable
from bot.features.endless.store.chains import ChainStore
from bot.features.endless.wording.table import ChainWording
from bot.times import time_of
from referee.endless.endless import Endless


class ChainDriver(Driver):
    """Does the I/O of one endless chain."""

    record: ChainRecord
    play: Endless
    table_type = ChainTable
    waits_for_channel = True

    @property
    def wording(self) -> ChainWording:
        return ChainWording(self.record)

    def commit(self, step: Step) -> None:
        """A word from before its author was erased still counts, under a seat with no owner."""
        if step.newcomers and self.status.is_catching_up:
            since = erased.since(self._services.disk.store.path, time_of(step.cursor))
            if erased.fingerprint(step.newcomers[0] or 0) in since:
                step = step._replace(newcomers=[None])
        super().commit(step)

    def _save(self, step: Step) -> None:
        ChainStore(self._services.disk.store).append(self.record, step)
