"""Who has met whom in the rated games of the last day."""

import sqlite3
from functools import cache

from bot.channel.engine.record import Record
from bot.features.standings.ratings import Meetings
from bot.times import DAY


class MeetingStore:
    """Knows people by the hash that a ban uses, so /forgetme neither adds nor hides a meeting."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def before(self, record: Record, now: float) -> Meetings:
        """How often any two seats of this game have met already."""

        @cache
        def games_of(seat: int) -> set[int]:
            query = "SELECT game_id FROM meetings WHERE fingerprint = ? AND met_at > ?"
            rows = self._db.execute(query, (_fingerprint(record, seat), now - DAY))
            return {game_id for (game_id,) in rows}

        return lambda one, other: len(games_of(one) & games_of(other))

    def add(self, record: Record, people: int, now: float) -> None:
        starters = range(1, people + 1)
        rows = [(record.id, _fingerprint(record, seat), now) for seat in starters]
        self._db.executemany("INSERT OR IGNORE INTO meetings VALUES (?, ?, ?)", rows)

    def take_back(self, record: Record) -> None:
        self._db.execute("DELETE FROM meetings WHERE game_id = ?", (record.id,))


def _fingerprint(record: Record, seat: int) -> bytes:
    """All who were forgotten in mid-game are one opponent, or each would be a fresh one to beat."""
    return record.banned.fingerprint(record.user_in(seat) or 0)
