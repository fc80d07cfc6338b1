"""Who has won how often in a channel's evening, which ends when twelve hours pass with no game."""

import sqlite3
from typing import NamedTuple

from bot.channel.engine.record import Record
from bot.db.database import PERSON
from referee.game.game import GamePlay

ENDS_AFTER = 12 * 3600
COMPUTERS = 0
_HERE = "guild_id = ? AND channel_id = ?"
# This takes a user's id, and the computers have none.
_PLAYER = f"coalesce({PERSON}, {COMPUTERS})"


class _Place(NamedTuple):
    guild_id: int
    channel_id: int


class Evenings:
    """Keeps running totals, so that a channel which never pauses costs no more than another."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def wins(self, record: Record, now: float, most: int) -> dict[int, int]:
        """The leaders' wins, with the computers as user 0. It is empty if this is the only game."""
        place = self._place_of(record)
        query = f"SELECT 1 FROM evenings WHERE {_HERE} AND (first_game_id, last_game_id) != (?, ?)"
        has_other_games = self._db.execute(query, (*place, record.id, record.id)).fetchone()
        if not has_other_games or self._is_over(place, now):
            return {}
        query = (
            f"SELECT coalesce(user_id, {COMPUTERS}), wins FROM evenings"
            f" LEFT JOIN people ON id = person_id WHERE {_HERE} AND (person_id OR wins)"
            " ORDER BY wins DESC, person_id LIMIT ?"
        )
        return dict(self._db.execute(query, (*place, most)))

    def add(self, record: Record, game: GamePlay, ended_at: float) -> None:
        place = self._place_of(record)
        if self._is_over(place, ended_at):
            self._db.execute(f"DELETE FROM evenings WHERE {_HERE}", place)
        self._db.executemany(
            f"INSERT INTO evenings VALUES ({_PLAYER}, ?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (person_id, guild_id, channel_id) DO UPDATE"
            " SET wins = wins + excluded.wins, last_game_id = excluded.last_game_id,"
            " played_at = max(played_at, excluded.played_at)",
            [
                (user, *place, has_won, record.id, record.id, ended_at)
                for user, has_won in _players(record, game).items()
            ],
        )

    def take_back(self, record: Record, game: GamePlay) -> None:
        """Undo `add`. Wins that were reset since stay that way."""
        place, own = self._place_of(record), f"person_id = {_PLAYER} AND {_HERE}"
        for user, has_won in _players(record, game).items():
            change = f"DELETE FROM evenings WHERE {own} AND (first_game_id, last_game_id) = (?, ?)"
            self._db.execute(change, (user, *place, record.id, record.id))
            change = f"UPDATE evenings SET wins = max(wins - ?, 0) WHERE {own}"
            self._db.execute(change, (has_won, user, *place))

    def _is_over(self, place: _Place, now: float) -> bool:
        query = f"SELECT 1 FROM evenings WHERE {_HERE} AND played_at >= ?"
        return not self._db.execute(query, (*place, now - ENDS_AFTER)).fetchone()

    def _place_of(self, record: Record) -> _Place:
        """Whatever is played in a game's thread counts for the channel in which that was opened."""
        channel_id = record.home_id or record.channel_id
        query = "SELECT home_id FROM games WHERE channel_id = ? AND home_id != channel_id"
        (home_id,) = self._db.execute(query, (channel_id,)).fetchone() or (channel_id,)
        return _Place(record.guild_id, home_id)


def _players(record: Record, game: GamePlay) -> dict[int, bool]:
    """Whether each user has won. The computers count as one, and the forgotten not at all."""
    assert game.ended
    users = {s: COMPUTERS if game.is_computer(s) else record.user_in(s) for s in game.seats}
    winners = {users[seat] for seat in game.ended.winners}
    return {user: user in winners for user in users.values() if user is not None}
