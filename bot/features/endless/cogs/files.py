"""The work behind /endless import and /endless export. It comes in slices, between games' words."""

from collections.abc import Iterator, Sequence
from typing import Any

import discord

from bot.channel.registry import Registry
from bot.db.computing import compute
from bot.errors import Refusal
from bot.features.endless.cogs.arrivals import import_options, place_of
from bot.features.endless.engine.refusals import FILE_TOO_LARGE
from bot.features.endless.store.chains import ChainStore
from bot.features.endless.store.figures import read_figures
from bot.features.endless.store.imports import Import
from bot.features.endless.store.runs import Runs
from bot.features.endless.wording import answers
from bot.platform.answers import acknowledge
from bot.platform.command_options import typed
from referee.endless.runs import SavedRun
from referee.endless.word_files.reading import MOST_BYTES, WordFile, read_file
from referee.endless.word_files.rows import MOST_WORDS
from referee.words.dictionary import Vocabulary

# Discord takes ten files in a message, and one is for the standings.
MOST_PARTS = 9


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
    own = store.house_rules.vocabulary(place[0], options.language)
    imports = ChainStore(store).imports
    async with registry.jobs.room_for_a_file(place[0]):
        read = await compute(
            read_file, await file.read(), options, {*own.allowed}, {*own.blocked}, raises=Refusal
        )
        # Runs are numbered upwards as the chain goes on meanwhile, so this one is not among them.
        run = SavedRun(-interaction.id, length=len(read.words), last=read.words[-1])
        it = Import(run, typed(chosen) | {"language": options.language}, answers.imported(read))
        # It is no stored job, because only its command can put the words in the chain's place.
        now = registry.clock.now()
        await registry.jobs.write(imports.store(place, options, read.words, it, now))
    return read


async def word_files(
    registry: Registry, game_id: int, run: SavedRun, vocabulary: Vocabulary
) -> list[discord.File]:
    """A very long chain comes in parts, each small enough for Discord."""
    words = await registry.jobs.read(Runs(registry.store.db).read_words(game_id, run))
    size = max(MOST_WORDS, -(-len(words) // MOST_PARTS))
    return [
        await _csv(
            registry,
            f"words-{first // size + 1}.csv" if len(words) > size else "words.csv",
            answers.word_rows(words[first : first + size], first + 1, vocabulary),
        )
        for first in range(0, len(words), size)
    ]


async def standings_file(registry: Registry, guild_id: int) -> discord.File:
    rows = await registry.jobs.read(read_figures(registry.store.db, guild_id))
    return await _csv(registry, "standings.csv", answers.standing_rows(rows))


async def _csv(registry: Registry, name: str, rows: Iterator[Sequence[object]]) -> discord.File:
    return discord.File(await registry.jobs.read(answers.write_csv(rows)), name)
