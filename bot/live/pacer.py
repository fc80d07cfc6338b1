"""Keeps catching up under Discord's global limit, which discord.py only reacts to."""

from bot.live.delivery import Sleep
from bot.table.clock import now

# Of Discord's 50 requests a second, the rest are left for games that are live.
PER_SECOND = 30
BURST = 8


class Pacer:
    def __init__(self, sleep: Sleep) -> None:
        self._sleep = sleep
        self._last_slot = 0.0

    async def wait(self) -> None:
        moment = now()
        self._last_slot = max(self._last_slot, moment - BURST / PER_SECOND) + 1 / PER_SECOND
        if self._last_slot > moment:
            await self._sleep(self._last_slot - moment)
