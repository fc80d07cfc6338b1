"""Each server's totals, ratings and records."""

import json
import sqlite3
from collections import Counter
from dataclasses import fields
from typing import Any

from bot.channel.engine.record import Record
from bot.db.database import OWN, PERSON
from bot.db.seasons import Seasons, day_of
from bot.features.standings import ratings
from bot.features.standings.meetings import MeetingStore
from bot.features.standings.scoring import Standing, record_words, score
from referee.game.game import Game

_BESTS = ("longest_word", "best_chain")
_FIELDS = [field.name for field in fields(Standing) if field.name not in _BESTS]
_PERSONAL = ("standings", "karma", "seasons")


class Standings:
    """Counts each finished game, and reads the figures back."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._seasons = Seasons(db)
        self._meetings = MeetingStore(db)

    def of(self, guild_id: int, user_id: int | None, language: str = "en") -> Standing:
        row = self._db.execute(
            f"SELECT {', '.join(_FIELDS)} FROM standings"
            f" WHERE guild_id = ? AND person_id = {PERSON}",
            (guild_id, user_id),
        ).fetchone()
        if not row:
            return Standing()
        values = dict(zip(_FIELDS, row, strict=True))
        values["mistakes"] = Counter(json.loads(values["mistakes"]))
        query = f"SELECT {', '.join(_BESTS)} FROM bests WHERE {OWN} AND language = ?"
        bests = self._db.execute(query, (guild_id, user_id, language)).fetchone() or ()
        return Standing(**values, **dict(zip(_BESTS, bests, strict=False)))

    def longest_words(self, guild_id: int, user_id: int) -> dict[str, str]:
        """Their longest word in each language."""
        query = f"SELECT language, longest_word FROM bests WHERE {OWN} AND longest_word != ''"
        return dict(self._db.execute(query, (guild_id, user_id)))

    def count(self, record: Record, game: Game, ended_at: float) -> str:
        """Add a finished game, and give the reason if it is not rated.

        The caller's transaction makes this happen exactly once.
        """
        if not game.started:
            return ""
        language = game.options.language
        people = {seat: user for seat, user in enumerate(record.users, 1) if user != 0}
        seats = {seat: self.of(record.guild_id, user, language) for seat, user in people.items()}
        earlier = {seat: _values_of(standing) for seat, standing in seats.items()}
        words = record_words(game)
        rated = ratings.rate(game, len(words), seats, self._meetings.before(record, ended_at))
        for seat, change in rated.changes.items():
            ratings.apply(change, seats[seat])
        if rated.changes:
            self._meetings.add(record, game.people, ended_at)
        unrated = rated.why_not or ""
        self._db.execute("UPDATE games SET unrated = ? WHERE id = ?", (unrated, record.id))
        if length := score(game, words, seats):
            chain = (record.id, record.guild_id, length, language)
            self._db.execute("INSERT INTO longest_games VALUES (?, ?, ?, ?)", chain)
        for seat, standing in seats.items():
            if user_id := record.user_in(seat):
                before, earned = earlier[seat], _earned(standing, earlier[seat])
                self._save(record, user_id, _values_of(standing), record.id, json.dumps(before))
                self._seasons.add(record.guild_id, user_id, day_of(ended_at), earned)
        return unrated

    def has_later_games(self, record: Record) -> bool:
        """Whether one of its players has finished another game in the server since this one."""
        rows = (self._last_game(record, user_id) for user_id in record.users)
        return any(row and row[0] not in (None, record.id) for row in rows)

    def take_back(self, record: Record) -> None:
        """Undo `count`. Figures that were reset or erased since stay that way."""
        self._db.execute("DELETE FROM longest_games WHERE game_id = ?", (record.id,))
        self._meetings.take_back(record)
        for user_id in filter(None, record.users):
            if (row := self._last_game(record, user_id)) and row[0] == record.id:
                earlier = json.loads(row[1])
                earned = _earned(self.of(record.guild_id, user_id), earlier)
                self._seasons.take_back(record.guild_id, user_id, day_of(record.active_at), earned)
                if earlier["games"]:
                    self._save(record, user_id, earlier)
                else:
                    self._delete(("standings", "bests"), record.guild_id, user_id)

    def reset(self, guild_id: int, user_id: int) -> None:
        """The record of a game stays only if other people played in it."""
        self._delete((*_PERSONAL, "bests", "run_karma", "visits"), guild_id, user_id)
        self._db.execute(
            "DELETE FROM longest_games WHERE guild_id = ?"
            f" AND game_id IN (SELECT game_id FROM seats WHERE person_id = {PERSON})"
            " AND (SELECT count(*) FROM seats WHERE seats.game_id = longest_games.game_id) = 1",
            (guild_id, user_id),
        )

    def note_gone(self, guild_id: int, user_id: int, is_gone: bool) -> None:
        for table in _PERSONAL:
            change = f"UPDATE {table} SET is_gone = ? WHERE is_gone = ? AND {OWN}"
            self._db.execute(change, (is_gone, not is_gone, guild_id, user_id))

    def _last_game(self, record: Record, user_id: int | None) -> tuple[int, str] | None:
        query = f"SELECT game_id, earlier FROM standings WHERE {OWN}"
        row: tuple[int, str] | None = self._db.execute(query, (record.guild_id, user_id)).fetchone()
        return row

    def _delete(self, tables: tuple[str, ...], guild_id: int, user_id: int) -> None:
        for table in tables:
            # The plus keeps SQLite from walking through the whole server's rows.
            self._db.execute(f"DELETE FROM {table} WHERE +{OWN}", (guild_id, user_id))

    def _save(
        self,
        record: Record,
        user_id: int,
        values: dict[str, Any],
        game_id: int | None = None,
        earlier: str | None = None,
    ) -> None:
        guild_id, language = record.guild_id, record.play.options.language
        self._db.execute(
            f"REPLACE INTO bests VALUES ({PERSON}, ?, ?, ?, ?)",
            (user_id, guild_id, language, *(values[name] for name in _BESTS)),
        )
        columns, marks = ", ".join(_FIELDS), ", ".join("?" * len(_FIELDS))
        self._db.execute(
            f"REPLACE INTO standings (guild_id, person_id, game_id, earlier, {columns})"
            f" VALUES (?, {PERSON}, ?, ?, {marks})",
            (guild_id, user_id, game_id, earlier, *(values[name] for name in _FIELDS)),
        )


def _values_of(standing: Standing) -> dict[str, Any]:
    """A standing as its columns hold it."""
    values = {name: getattr(standing, name) for name in (*_FIELDS, *_BESTS)}
    return values | {"mistakes": json.dumps(standing.mistakes)}


def _earned(standing: Standing, earlier: dict[str, Any]) -> dict[str, int]:
    """What one game has added on the boards that have seasons."""
    return {board: getattr(standing, board) - earlier[board] for board in ("wins", "words")}
