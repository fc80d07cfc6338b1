"""Finds the finished games whose endings may show a word that has been blocked."""

import json
import re
import sqlite3
from collections.abc import Iterable

from bot.db import codec
from bot.db.jobs import ROWS_PER_SLICE, Job, Jobs, Sliced
from referee.languages import LANGUAGES
from referee.words.own_themes import own_theme
from referee.words.phrases import keys_in

MASK_WORDS = "mask"
_ABOVE_ANY_ID = 2**63 - 1


def begin_masking(jobs: Jobs, guild_id: int, words: Iterable[str]) -> None:
    """The job keeps, for each word, the id below which games are still to be looked at.

    It takes over any job that is under way, so that the newest endings never have to wait.
    """
    below: dict[str, int] = {}
    for job in jobs.pending(MASK_WORDS, guild_id):
        below |= job.details["below"]
        jobs.remove(job)
    jobs.add(MASK_WORDS, guild_id, below=below | dict.fromkeys(words, _ABOVE_ANY_ID))


def next_game(db: sqlite3.Connection, job: Job) -> Sliced[int]:
    """The newest announced game that still has to be masked, or 0. The job moves past it."""
    below: dict[str, int] = job.details["below"]
    game_id, rows_read = max(below.values()), 0
    games = (
        "SELECT id, ending_id, suggestions, options FROM games"
        " WHERE guild_id = ? AND id < ? ORDER BY id DESC LIMIT 1"
    )
    while row := db.execute(games, (job.guild_id, game_id)).fetchone():
        game_id, is_announced, suggestions, options = row
        suggested = _words_of(suggestions) if is_announced else set()
        if suggested and own_theme(json.loads(options)["theme"]):  # A name's key joins its words.
            keys = "\n".join(suggested)
            suggested |= {word for word in below if word in keys}
        for steps in _steps_of(db, game_id) if is_announced else [[]]:
            events = "".join(steps)
            words = codec.words_in(events) | suggested | _words_in_names(events, options)
            if any(game_id < below.get(word, 0) for word in words):
                below |= {word: min(place, game_id) for word, place in below.items()}
                return int(game_id)
            rows_read += len(steps) + 2  # A game costs something even if it has no steps to read.
            if rows_read >= ROWS_PER_SLICE:
                rows_read = 0
                yield
    return 0


def _words_of(suggestions: str) -> set[str]:
    """The words that an ending says could have been played, and those of their meanings."""
    return {
        word
        for each in json.loads(suggestions)
        for word in (each["word"], *re.findall(r"\w+", each["meaning"].lower()))
    }


def _words_in_names(events: str, options: str) -> set[str]:
    """On a topic or a theme, an ending shows each name as it is spelled, and so each word of it."""
    chosen = json.loads(options)
    if not chosen.get("topic") and chosen["theme"] == "none":
        return set()
    names = map(json.loads, re.findall(r'"typed":("[^"]+")', events))
    return {key for name in names for key in keys_in(name, LANGUAGES[chosen["language"]])}


def _steps_of(db: sqlite3.Connection, game_id: int) -> Iterable[list[str]]:
    query = "SELECT number, events FROM steps WHERE game_id = ? AND number > ? ORDER BY 1 LIMIT ?"
    last = -1
    while rows := db.execute(query, (game_id, last, ROWS_PER_SLICE)).fetchall():
        last = rows[-1][0]
        yield [events for _, events in rows]
