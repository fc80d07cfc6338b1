"""Gives a day's puzzle, which is chosen when it is first asked for."""

import asyncio
from weakref import WeakKeyDictionary

from bot.channel.registry import Registry
from bot.features.daily.store import DailyStore
from referee.daily.puzzle import Puzzle, puzzle_for

_choosing: WeakKeyDictionary[Registry, asyncio.Lock] = WeakKeyDictionary()


async def puzzle_of(registry: Registry, day: int, language: str) -> Puzzle | None:
    """It is chosen once, however many callers wait for it. A language may have none."""
    daily = DailyStore(registry.store)
    if puzzle := daily.puzzle(day, language):
        return puzzle
    async with _choosing.setdefault(registry, asyncio.Lock()):
        if puzzle := daily.puzzle(day, language):
            return puzzle
        if chosen := await asyncio.to_thread(puzzle_for, day, language):
            await registry.disk.write(lambda: daily.keep(chosen))
        return chosen
