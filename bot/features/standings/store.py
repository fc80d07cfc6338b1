"""Each server's totals, ratings and records."""

import json
import sqlite3
from collections import Counter
from copy import deepcopy
from dataclasses import fields
from typing import Any

from bot.channel.engine.record import Record
from bot.db import codec
from bot.db.database import OWN, PERSON
from bot.db.days import Days
from bot.db.seasons import Seasons
from bot.features.standings import ratings
from bot.features.standings.evenings import Evenings
from bot.features.standings.meetings import MeetingStore
from bot.features.standings.progress import LOWEST_RANK, progress_of
from bot.features.standings.scoring import Standing, real_words, score
from referee.game.game import GamePlay
from referee.game.progress import Progress

_BESTS = ("longest_word", "best_chain")
_FIELDS = [field.name for field in fields(Standing) if field.name not in _BESTS]
_PERSONAL = ("standings", "karma", "seasons")


class Standings:
    """Counts each finished game, and reads the figures back."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._seasons, self._days = Seasons(db), Days(db)
        self._meetings = MeetingStore(db)
        self._evenings = Evenings(db)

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

    def count(self, record: Record, game: GamePlay, ended_at: float) -> None:
        """Add a finished game, and store what its ending has to say of that.

        The caller's transaction makes this happen exactly once.
        """
        if not game.started:
            return
        language = game.options.language
        people = {seat: user for seat, user in enumerate(record.users, 1) if user != 0}
        earlier = {seat: self.of(record.guild_id, user, language) for seat, user in people.items()}
        seats, old_board = deepcopy(earlier), self._board(record.guild_id)
        words = [word for word in real_words(game) if word.seat in people]
        self._rate(record, game, len(words), seats, ended_at)
        if length := score(game, words, seats):
            chain = (record.id, record.guild_id, length, language)
            self._db.execute("INSERT INTO longest_games VALUES (?, ?, ?, ?)", chain)
        known = {seat: user_id for seat, user_id in people.items() if user_id}
        day = self._days.of(record.guild_id, ended_at)
        for seat, user_id in known.items():
            standing, before = seats[seat], _values_of(earlier[seat])
            self._save(record, user_id, _values_of(standing), record.id, json.dumps(before))
            self._seasons.add(record.guild_id, user_id, day, _earned(standing, before))
        self._evenings.add(record, game, ended_at)
        board = self._board(record.guild_id)
        progress = [progress_of(s, earlier[s], seats[s], old_board, board) for s in known]
        change = "UPDATE bookmarks SET progress = ? WHERE game_id = ?"
        self._db.execute(change, (codec.dump(progress), record.id))

    def progress_in(self, game_id: int) -> list[Progress]:
        """What a game did to its players' figures. That is kept only while the game is open."""
        query = "SELECT progress FROM bookmarks WHERE game_id = ?"
        row = self._db.execute(query, (game_id,)).fetchone()
        return codec.load(row[0], list[Progress]) if row else []

    def has_later_games(self, record: Record) -> bool:
        """Whether one of its players has finished another game in the server since this one."""
        rows = (self._last_game(record, user_id) for user_id in record.users)
        return any(row and row[0] not in (None, record.id) for row in rows)

    def take_back(self, record: Record) -> None:
        """Undo `count`. Figures that were reset or erased since stay that way."""
        self._db.execute("DELETE FROM longest_games WHERE game_id = ?", (record.id,))
        self._meetings.take_back(record)
        assert isinstance(record.play, GamePlay)
        self._evenings.take_back(record, record.play)
        for user_id in filter(None, record.users):
            if (row := self._last_game(record, user_id)) and row[0] == record.id:
                earlier = json.loads(row[1])
                earned = _earned(self.of(record.guild_id, user_id), earlier)
                day = self._days.of(record.guild_id, record.active_at)
                self._seasons.take_back(record.guild_id, user_id, day, earned)
                if earlier["games"]:
                    self._save(record, user_id, earlier)
                else:
                    self._delete(("standings", "bests"), record.guild_id, user_id)

    def reset(self, guild_id: int, user_id: int) -> None:
        """The record of a game stays only if other people played in it."""
        self._delete((*_PERSONAL, "bests", "evenings", "run_karma", "visits"), guild_id, user_id)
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

    def _rate(
        self,
        record: Record,
        game: GamePlay,
        words: int,
        seats: dict[int, Standing],
        ended_at: float,
    ) -> None:
        rated = ratings.rate(game, words, seats, self._meetings.before(record, ended_at))
        for seat, change in rated.changes.items():
            ratings.apply(change, seats[seat])
        if rated.changes:
            self._meetings.add(record, game, ended_at)
        unrated = rated.why_not or ""
        self._db.execute("UPDATE games SET unrated = ? WHERE id = ?", (unrated, record.id))

    def _board(self, guild_id: int) -> list[int]:
        query = (
            "SELECT rating FROM standings WHERE guild_id = ? AND is_gone = 0 AND rating IS NOT NULL"
            f" ORDER BY rating DESC LIMIT {LOWEST_RANK}"
        )
        return [rating for (rating,) in self._db.execute(query, (guild_id,))]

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
