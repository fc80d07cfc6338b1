"""Reads a server's figures for /endless export."""

import sqlite3

from bot.db.jobs import ROWS_PER_SLICE, Sliced

EXPORTED = ("chain_words", "chain_mistakes", "karma", "games", "wins", "losses", "words", "rating")
Row = tuple[int | None, ...]


def read_figures(db: sqlite3.Connection, guild_id: int) -> Sliced[list[Row]]:
    """Each member's id, and their `EXPORTED` figures."""
    rows: list[Row] = []
    (last,) = db.execute("SELECT coalesce(max(id), 0) FROM people").fetchone()
    for first in range(0, last + 1, ROWS_PER_SLICE):
        rows += db.execute(
            "SELECT user_id, k.words, k.mistakes, karma, games, wins, losses, s.words, rating"
            " FROM people LEFT JOIN karma AS k ON k.person_id = id AND k.guild_id = ?1"
            " LEFT JOIN standings AS s ON s.person_id = id AND s.guild_id = ?1"
            " WHERE id >= ?2 AND id < ?3 AND (karma IS NOT NULL OR games)",
            (guild_id, first, first + ROWS_PER_SLICE),
        )
        yield
    return rows
