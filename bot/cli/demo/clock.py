"""The demo's time, which runs by itself, and can be paused or moved ahead."""

import asyncio
import time
from contextlib import suppress

import simcord

from bot.features.home import Home
from bot.times import MINUTE

TICK = 0.1


class Clock:
    """SimCord's clock stands still unless it is moved. Each timer on the way rings at its time."""

    def __init__(self, env: simcord.Env) -> None:
        self._env = env
        self.is_paused = False

    def now(self) -> float:
        return self._env.now().timestamp()

    async def run(self, acting: asyncio.Lock) -> None:
        before = time.perf_counter()
        while True:
            await asyncio.sleep(TICK)
            async with acting:
                passed, before = time.perf_counter() - before, time.perf_counter()
                await self._advance(0 if self.is_paused else passed)

    async def skip_to(self, moment: float) -> None:
        give_up_at = time.perf_counter() + MINUTE
        while (left := moment - self.now()) > TICK:
            if time.perf_counter() > give_up_at:
                raise ValueError("The bot is busy, so the clock has moved only part of the way.")
            await self._advance(left)

    async def skip_to_morning(self, home: Home) -> None:
        await self.skip_to(home.morning_of(home.day_of(self.now()) + 1) + MINUTE)

    async def _advance(self, seconds: float) -> None:
        # SimCord gives up after five seconds of work, and keeps the time that it has reached.
        with suppress(TimeoutError):
            await self._env.advance_time(seconds)
