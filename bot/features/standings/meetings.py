"""Who has met whom in the rated games of the last day."""

import sqlite3
from functools import cache

from bot.channel.engine.record import Record
from bot.features.standings.ratings import Meetings
from bot.times import DAY
from referee.game.game import GamePlay


class MeetingStore:
    """Knows people by the hash that a ban uses, so /forgetme neither adds nor hides a meeting."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def before(self, record: Record, now: float) -> Meetings:
        """How often any two seats of this game have met already, other than as teammates."""

        @cache
        def sides_of(seat: int) -> dict[int, int]:
            query = "SELECT game_id, side FROM meetings WHERE fingerprint = ? AND met_at > ?"
            return dict(self._db.execute(query, (_fingerprint(record, seat), now - DAY)))

        def meetings(one: int, other: int) -> int:
            own, theirs = sides_of(one), sides_of(other)
            return sum(not own[game] or own[game] != theirs[game] for game in own.keys() & theirs)

        return meetings

    def add(self, record: Record, game: GamePlay, now: float) -> None:
        rows = [
            (record.id, _fingerprint(record, seat), now, game.side_of(seat) if game.sides else 0)
            for seat in range(1, game.people + 1)
        ]
        self._db.executemany("INSERT OR IGNORE INTO meetings VALUES (?, ?, ?, ?)", rows)

    def take_back(self, record: Record) -> None:
        self._db.execute("DELETE FROM meetings WHERE game_id = ?", (record.id,))


def _fingerprint(record: Record, seat: int) -> bytes:
    """All who were forgotten in mid-game are one opponent, or each would be a fresh one to beat."""
    return record.banned.fingerprint(record.user_in(seat) or 0)
