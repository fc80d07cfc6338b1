"""The saves and hints that people have used in a channel's endless chains in the last day."""

import hashlib
import sqlite3

from bot.channel.engine.record import Record, Step
from bot.features.endless.engine.past_runs import Allowance
from bot.times import DAY
from referee.play.events import Cost, Event, Hinted, Pardoned, Slipped

# This tells a channel's players apart, but so many ids share each hash that it gives none away.
FINGERPRINT_BYTES = 4


class Uses:
    """Keeps each use by channel and by a hash, so it outlasts both its chain and /forgetme."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def today(self, channel_id: int, user_id: int, allowance: Allowance, now: float) -> int:
        (count,) = self._db.execute(
            "SELECT count(*) FROM uses"
            " WHERE channel_id = ? AND fingerprint = ? AND allowance = ? AND used_at > ?",
            (channel_id, _fingerprint(channel_id, user_id), allowance, now - DAY),
        ).fetchone()
        return int(count)

    def count(self, record: Record, step: Step) -> None:
        """The caller's transaction makes this happen exactly once."""
        match step.events:
            case [Pardoned(), *_] if record.play.undo:
                self._take_back(record, record.play.undo.slip)
            case [first, *_]:
                self._add(record, first, step)

    def _add(self, record: Record, event: Event, step: Step) -> None:
        match event:
            case Hinted():
                allowance = Allowance.HINT
            case Slipped(cost=Cost.SAVE):
                allowance = Allowance.SAVE
            case _:
                return
        if user_id := record.user_in(event.seat, step):
            who = (record.channel_id, _fingerprint(record.channel_id, user_id))
            row = (record.id, *who, allowance, event.at)
            self._db.execute("INSERT INTO uses VALUES (?, ?, ?, ?, ?)", row)

    def _take_back(self, record: Record, slip: Slipped) -> None:
        """The row is found by its time, because its person may have been forgotten since."""
        latest = "SELECT max(rowid) FROM uses WHERE game_id = ? AND allowance = ? AND used_at = ?"
        values = (record.id, Allowance.SAVE, slip.at)
        self._db.execute(f"DELETE FROM uses WHERE rowid = ({latest})", values)


def _fingerprint(channel_id: int, user_id: int) -> bytes:
    return hashlib.sha256(f"{channel_id}:{user_id}".encode()).digest()[:FINGERPRINT_BYTES]
