"""The work behind /endless import and /endless export. It comes in slices, between games' words."""

import asyncio
import io
from collections.abc import Iterator, Sequence
from typing import Any

import discord

from bot.cogs.chain_arrivals import import_options, place_of
from bot.cogs.options import typed
from bot.errors import Refusal
from bot.live.answers import acknowledge
from bot.live.registry import Registry
from bot.render import chains as wording
from bot.store.imports import Import
from bot.store.standings import Row
from bot.table.chain_refusals import FILE_TOO_LARGE
from bot.table.file_rows import MOST_WORDS
from bot.table.word_file import MOST_BYTES, WordFile, read_file
from referee.checkpoint import SavedRun
from referee.dictionary import Vocabulary

# Discord takes ten files in a message, and one is for the standings.
MOST_PARTS = 9


async def in_turns(work: Iterator[None]) -> None:
    for _ in work:
        # A bare yield would let a word take only one of its several steps between two slices.
        await asyncio.sleep(0.001)


async def store_import(
    registry: Registry,
    interaction: discord.Interaction,
    file: discord.Attachment,
    chosen: dict[str, Any],
) -> WordFile:
    """Read a file and store its words. The channel's chain goes on as it was."""
    place, store = place_of(interaction), registry.store
    if file.size > MOST_BYTES:
        raise Refusal(FILE_TOO_LARGE)
    await acknowledge(interaction)
    await registry.current(registry.by_channel.get(place[1]))
    options = import_options(registry, interaction, chosen)
    data, own = await file.read(), store.house_rules.vocabulary(place[0], options.language)
    read = await asyncio.to_thread(read_file, data, options, {*own.allowed}, {*own.blocked})
    # Runs are numbered upwards as the chain goes on meanwhile, so this one cannot be among them.
    run = SavedRun(-interaction.id, length=len(read.words), last=read.words[-1])
    it = Import(run, typed(chosen) | {"language": options.language}, wording.imported(read))
    imports, now = store.chains.imports, registry.clock.now()
    await registry.disk.in_slices(imports.store(place, options, read.words, it, now))
    return read


async def word_files(
    registry: Registry, game_id: int, run: SavedRun, vocabulary: Vocabulary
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
