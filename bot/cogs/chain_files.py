"""The work behind /endless import and /endless export. It comes in slices, between games' words."""

import asyncio
import io
from collections.abc import Iterator, Sequence

import discord

from bot.live.driver import Driver
from bot.live.registry import Registry
from bot.render import chains as wording
from bot.store.standings import Row
from bot.table import chains
from bot.table.word_file import MOST_WORDS, WordFile
from referee.checkpoint import Run
from referee.dictionary import Vocabulary

# Discord takes ten files in a message, and one is for the standings.
MOST_PARTS = 9


async def in_turns(work: Iterator[None]) -> None:
    for _ in work:
        # A bare yield would let a word take only one of its several steps between two slices.
        await asyncio.sleep(0.001)


async def import_words(
    registry: Registry, driver: Driver, file: WordFile, interaction_id: int
) -> None:
    # Runs are numbered upwards as the chain goes on meanwhile, so this one cannot be among them.
    number, now = -interaction_id, registry.clock.now
    work = registry.store.runs.store_words(driver.record.id, number, file.words, now())
    await registry.disk.in_slices(work)
    await registry.act(driver, lambda record: chains.start_from(record, now(), number, file.words))


async def word_files(
    registry: Registry, game_id: int, run: Run, vocabulary: Vocabulary
) -> list[discord.File]:
    """A very long chain comes in parts, each small enough for Discord."""
    words: list[str] = []
    await in_turns(registry.store.runs.read_words(game_id, run, words))
    size = max(MOST_WORDS, -(-len(words) // MOST_PARTS))
    return [
        await _csv(
            f"words-{first // size + 1}.csv" if len(words) > size else "words.csv",
            wording.word_rows(words[first : first + size], first + 1, vocabulary),
        )
        for first in range(0, len(words), size)
    ]


async def standings_file(registry: Registry, guild_id: int) -> discord.File:
    rows: list[Row] = []
    await in_turns(registry.store.standings.read_all(guild_id, rows))
    return await _csv("standings.csv", wording.standing_rows(rows))


async def _csv(name: str, rows: Iterator[Sequence[object]]) -> discord.File:
    await in_turns(wording.write_csv(rows, file := io.BytesIO()))
    return discord.File(file, name)
