"""The work behind /endless export. It comes in slices, between games' words."""

from collections.abc import Iterator, Sequence

import discord

from bot.channel.registry import Registry
from bot.features.endless.store.figures import read_figures
from bot.features.endless.store.runs import Runs
from bot.features.endless.wording import answers
from referee.endless.runs import SavedRun
from referee.endless.word_files.rows import MOST_WORDS
from referee.words.dictionary import Vocabulary

# Discord takes ten files in a message, and one is for the standings.
MOST_PARTS = 9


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
