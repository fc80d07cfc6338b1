"""Each person's figures in a server's endless chains."""

import sqlite3
from dataclasses import dataclass

from bot.store.database import OWN, PERSON
from bot.store.roles import Roles
from bot.table.record import Record, Step
from referee.events import Accepted, Pardoned, Restored, Slipped
from referee.karma import MISTAKE, REMEMBERED, karma_for, letter_left

RELIABLE_WORDS = 50
RELIABLE_ACCURACY = 0.95


@dataclass(slots=True)
class Tally:
    """One person's figures in the endless chains of one server."""

    words: int = 0
    mistakes: int = 0
    karma: int = 0
    endings: str = ""

    @property
    def accuracy(self) -> float:
        return self.words / (self.words + self.mistakes or 1)


class Karma:
    """Adds each word and mistake of an endless chain to its player's tally."""

    def __init__(self, db: sqlite3.Connection, roles: Roles) -> None:
        self._db = db
        self._roles = roles

    def of(self, guild_id: int, user_id: int) -> Tally | None:
        row = self._db.execute(
            f"SELECT words, mistakes, karma, endings FROM karma WHERE {OWN}",
            (guild_id, user_id),
        ).fetchone()
        return row and Tally(*row)

    def count(self, record: Record, step: Step) -> None:
        """The caller's transaction makes this happen exactly once."""
        event, guild_id = step.events[0] if step.events else None, record.guild_id
        if not isinstance(event, Accepted | Slipped | Restored | Pardoned) or not event.seat:
            return
        if not (user_id := (step.users or record.users)[event.seat - 1]):
            return
        tally = self.of(guild_id, user_id) or Tally()
        if isinstance(event, Accepted):
            tally.words += 1
            code = record.game.options.language
            tally.karma += karma_for(event.word, code, tally.endings)
            tally.endings = (tally.endings + letter_left(event.word, code))[-REMEMBERED:]
        else:
            change = 1 if isinstance(event, Slipped) else -1
            self._roles.set_breaker(guild_id, user_id, change > 0)
            if isinstance(event, Pardoned):
                self._give_back_breaker_role(record)
            if tally.mistakes + change < 0:
                return  # their figures were reset since
            tally.mistakes += change
            tally.karma -= change * MISTAKE
        self._db.execute(
            f"REPLACE INTO karma VALUES (?, {PERSON}, ?, ?, ?, ?, 0)",
            (guild_id, user_id, tally.words, tally.mistakes, tally.karma, tally.endings),
        )
        if not (tally.words or tally.mistakes):
            self._db.execute(f"DELETE FROM karma WHERE {OWN}", (guild_id, user_id))
        is_reliable = tally.words >= RELIABLE_WORDS and tally.accuracy >= RELIABLE_ACCURACY
        self._roles.set_reliable(guild_id, user_id, is_reliable)

    def _give_back_breaker_role(self, record: Record) -> None:
        broken = record.game.undo and record.game.undo.before.broken
        if broken and (user_id := record.user_in(broken.seat)):
            self._roles.set_breaker(record.guild_id, user_id, True)
