"""Imported words, from when they are read until they begin as a run of an endless chain."""

import json
import sqlite3
from typing import Any, NamedTuple

from bot.db import codec
from bot.db.jobs import Slices
from bot.features.endless.engine.past_runs import RESTORABLE_FOR, Fate
from bot.features.endless.store.runs import LINKS_ID, WORDS_PER_SLICE, Runs
from referee.endless.runs import SavedRun
from referee.options import ChainOptions

IMPORT_WORDS = "import"


class Import(NamedTuple):
    """All that is needed to finish an import, even after a restart."""

    run: SavedRun
    typed: dict[str, Any]
    """The options that came with the file."""
    answer: str
    """What the moderator is told once it is done."""


class Imports:
    """Stores a file's words beside a channel's chains, where they change nothing until used."""

    def __init__(self, db: sqlite3.Connection, runs: Runs) -> None:
        self._db, self._runs = db, runs

    def store(
        self,
        place: tuple[int, int],
        options: ChainOptions,
        words: list[str],
        it: Import,
        now: float,
    ) -> Slices:
        """Store the words for a server's channel, a slice at a time. This can be done twice."""
        number = it.run.number
        game_id = self._keeper(place, options, number)
        # It is filed as an empty run, so that the words expire if they are never used.
        self._runs.file(game_id, SavedRun(number), Fate.STOPPED, now)
        (links_id,) = self._db.execute(f"SELECT {LINKS_ID}", (game_id,)).fetchone()
        for first in range(0, len(words), WORDS_PER_SLICE):
            some = enumerate(words[first : first + WORDS_PER_SLICE], first + 1)
            rows = ((links_id, number, word, position) for position, word in some)
            self._db.executemany("INSERT OR IGNORE INTO links VALUES (?, ?, ?, ?)", rows)
            yield
        self._db.execute(
            "UPDATE runs SET state = ?, typed = ?, answer = ? WHERE links_id = ? AND number = ?",
            (codec.dump(it.run), json.dumps(it.typed), it.answer, links_id, number),
        )

    def waiting(self, place: tuple[int, int], number: int, now: float) -> Import | None:
        """An import whose words are all stored, unless it has begun or expired."""
        row = self._db.execute(
            "SELECT state, typed, answer FROM runs WHERE number = ? AND links_id IN"
            " (SELECT links_id FROM games WHERE guild_id = ? AND channel_id = ?"
            " AND links_id IS NOT NULL) AND typed IS NOT NULL AND ended_at > ?",
            (number, *place, now - RESTORABLE_FOR),
        ).fetchone()
        return row and Import(codec.load(row[0], SavedRun), json.loads(row[1]), row[2])

    def _keeper(self, place: tuple[int, int], options: ChainOptions, number: int) -> int:
        """The game under which the channel keeps its words in this language.

        If it has had no such chain, this adds one that is closed and never starts. Its id is the
        run's negative number, so every real chain counts as later, and inherits its words.
        """
        if game_id := self._runs.latest_chain(*place, options.language):
            return game_id
        self._db.execute(
            "INSERT INTO games (id, links_id, guild_id, channel_id, options, seated_at, is_open)"
            " VALUES (?, ?, ?, ?, ?, 0, 0)",
            (number, number, *place, codec.dump(options)),
        )
        return number
