"""The daily puzzles that have been served, and people's routes through them."""

import json
import sqlite3
from contextlib import suppress
from datetime import tzinfo
from typing import NamedTuple

from bot.channel.store.tables import TableStore
from bot.db.database import PERSON, transaction
from bot.db.days import Days, day_of, start_of
from bot.features.daily.scores import THIS_ROUTE, Scores
from bot.features.daily.streaks import GroupStreaks, Streaks
from referee.daily.puzzle import Puzzle
from referee.daily.route import Route, Word

_THIS_PUZZLE = "day = ? AND language = ?"


class Opened(NamedTuple):
    """A route, and when its player last looked at it."""

    route: Route
    at: float
    finish_by: float
    """The end of the next day where its try is being played, or 0 if none is under way."""


class Figures(NamedTuple):
    """What someone has done in the daily puzzle, in all servers and languages."""

    streak: int
    best_streak: int
    finished: int
    at_par: int
    """How many of the finished puzzles made par or beat it."""


class DailyStore:
    """Keeps puzzles and routes, and enters a finished route on boards and in a streak."""

    def __init__(self, tables: TableStore) -> None:
        self._db, self._days, self._scores = tables.db, Days(tables.db), Scores(tables)
        self.streaks = Streaks(tables.db)

    def puzzle(self, day: int, language: str) -> Puzzle | None:
        query = f"SELECT stops, route FROM puzzles WHERE {_THIS_PUZZLE}"
        row = self._db.execute(query, (day, language)).fetchone()
        return row and Puzzle(day, language, *(tuple(json.loads(words)) for words in row))

    def keep(self, puzzle: Puzzle) -> None:
        row = (puzzle.day, puzzle.language, json.dumps(puzzle.stops), json.dumps(puzzle.route))
        change = "INSERT OR IGNORE INTO puzzles (day, language, stops, route) VALUES (?, ?, ?, ?)"
        self._db.execute(change, row)

    def close_if_over(self, puzzle: Puzzle, now: float) -> bool:
        """Whether nobody anywhere can still score on it, so that its par route may be posted.

        A yes is stored and closes the puzzle, or a time zone further west would open it again.
        """
        if self.is_closed(puzzle):
            return True
        key = (puzzle.day, puzzle.language)
        query = f"SELECT max(finish_by) FROM routes WHERE {_THIS_PUZZLE}"
        finish_by = self._db.execute(query, key).fetchone()[0] or 0
        last_day = puzzle.day + 1 if finish_by else puzzle.day
        if finish_by > now or self._days.earliest(now) <= last_day:
            return False
        with suppress(sqlite3.Error), transaction(self._db):
            self.keep(puzzle)
            self._db.execute(f"UPDATE puzzles SET is_over = 1 WHERE {_THIS_PUZZLE}", key)
        return self.is_closed(puzzle)

    def is_closed(self, puzzle: Puzzle) -> bool:
        """Whether `close_if_over` has said so."""
        query = f"SELECT 1 FROM puzzles WHERE {_THIS_PUZZLE} AND is_over"
        return bool(self._db.execute(query, (puzzle.day, puzzle.language)).fetchone())

    def zone_for(self, user_id: int, guild_id: int | None) -> tzinfo:
        """Outside a server, that is the zone of the one in which they last played, or else UTC."""
        if not guild_id:
            query = f"SELECT max(guild_id) FROM last_servers WHERE person_id = {PERSON}"
            (guild_id,) = self._db.execute(query, (user_id,)).fetchone()
        return self._days.zone_of(guild_id or 0)

    def last_played(self, guild_id: int) -> int:
        """The last day on which anyone opened or played a puzzle in a server, or 0."""
        query = "SELECT max(day) FROM last_visits WHERE guild_id = ?"
        return self._db.execute(query, (guild_id,)).fetchone()[0] or 0

    def was_opened(self, guild_id: int, day: int, language: str) -> bool:
        query = (
            "SELECT 1 FROM visits CROSS JOIN routes USING (person_id, day)"
            f" WHERE guild_id = ? AND {_THIS_PUZZLE} LIMIT 1"
        )
        return bool(self._db.execute(query, (guild_id, day, language)).fetchone())

    def group_streak(self, guild_id: int, today: int, now: float) -> int:
        return GroupStreaks(self._db).of(guild_id, today, now)

    def figures(self, user_id: int, today: int, now: float) -> Figures | None:
        """This gives None for someone who has never finished a puzzle."""
        query = f"SELECT finished, at_par FROM solvers WHERE person_id = {PERSON}"
        if not (row := self._db.execute(query, (user_id,)).fetchone()):
            return None
        return Figures(self.streaks.of(user_id, today, now), self.streaks.best_of(user_id), *row)

    def opened(self, user_id: int) -> list[Opened]:
        """A person's routes of the last few days, the last that they looked at first."""
        rows = self._db.execute(
            "SELECT day, language, opened_at, finish_by, words, later_words, tries, best_try,"
            f" has_seen_par FROM routes WHERE person_id = {PERSON} ORDER BY opened_at DESC",
            (user_id,),
        ).fetchall()
        return [
            Opened(_route_from(puzzle, *stored), opened_at, finish_by)
            for day, language, opened_at, finish_by, *stored in rows
            if (puzzle := self.puzzle(day, language))
        ]

    def route(self, user_id: int, puzzle: Puzzle) -> Route:
        routes = (each.route for each in self.opened(user_id))
        return next((route for route in routes if route.puzzle == puzzle), Route(puzzle))

    def save(self, user_id: int, route: Route, guild_id: int | None, now: float) -> None:
        """Store a route. From now on, this server may see its player's scores of that day."""
        day, zone = route.puzzle.day, self.zone_for(user_id, guild_id)
        with transaction(self._db):
            self._db.execute("INSERT OR IGNORE INTO people (user_id) VALUES (?)", (user_id,))
            others = self.opened(user_id)
            if best := route.best:
                self._count(user_id, self.route(user_id, route.puzzle).best, best)
                self.streaks.count(user_id, day, zone, now)
            # This has to be the latest, even if the clock has been put back.
            at = max([now, *(each.at + 0.001 for each in others)])
            self._write(user_id, Opened(route, at, start_of(day + 2, zone) if route.is_open else 0))
            if guild_id:
                self._note_visit(user_id, guild_id, day, day_of(now, zone))
            for each in self.opened(user_id):
                if each.route.puzzle.day == day and (best := each.route.best):
                    self._scores.publish(user_id, best, now)

    def note_share(self, user_id: int, best: Route, channel_id: int) -> bool:
        """This gives False if the score has been shared in that channel already."""
        key = (user_id, best.puzzle.day, best.puzzle.language)
        change = (
            f"UPDATE routes SET shared_in = json_set(shared_in, ?, ?) WHERE {THIS_ROUTE}"
            " AND json_extract(shared_in, ?) IS NOT ?"
        )
        share = (f'$."{channel_id}"', best.score)
        return bool(self._db.execute(change, (*share, *key, *share)).rowcount)

    def take_back_share(self, user_id: int, best: Route, channel_id: int) -> None:
        key = (user_id, best.puzzle.day, best.puzzle.language)
        change = f"UPDATE routes SET shared_in = json_remove(shared_in, ?) WHERE {THIS_ROUTE}"
        self._db.execute(change, (f'$."{channel_id}"', *key))

    def _write(self, user_id: int, opened: Opened) -> None:
        route, counted = opened.route, opened.route.best or opened.route
        key = (user_id, route.puzzle.day, route.puzzle.language)
        self._db.execute(
            "INSERT OR IGNORE INTO routes (person_id, day, language, words, opened_at)"
            f" VALUES ({PERSON}, ?, ?, '[]', 0)",
            key,
        )
        words = json.dumps(counted.words), None if counted is route else json.dumps(route.words)
        tries = route.number, counted.number, route.has_seen_par
        self._db.execute(
            "UPDATE routes SET opened_at = ?,"
            " finish_by = CASE WHEN ? THEN max(finish_by, ?) ELSE 0 END, words = ?,"
            f" later_words = ?, tries = ?, best_try = ?, has_seen_par = ? WHERE {THIS_ROUTE}",
            (opened.at, opened.finish_by, opened.finish_by, *words, *tries, *key),
        )

    def _count(self, user_id: int, earlier: Route | None, best: Route) -> None:
        """A puzzle counts once in a person's figures, however many tries finish it."""
        is_new_at_par = best.makes_par and not (earlier and earlier.makes_par)
        self._db.execute(
            f"INSERT INTO solvers VALUES ({PERSON}, ?, ?) ON CONFLICT (person_id) DO UPDATE"
            " SET finished = finished + excluded.finished, at_par = at_par + excluded.at_par",
            (user_id, earlier is None, is_new_at_par),
        )

    def _note_visit(self, user_id: int, guild_id: int, day: int, today: int) -> None:
        run = self._db.execute
        run(f"INSERT OR IGNORE INTO visits VALUES ({PERSON}, ?, ?)", (user_id, day, guild_id))
        run(f"REPLACE INTO last_servers VALUES ({PERSON}, ?)", (user_id, guild_id))
        run("REPLACE INTO last_visits VALUES (?, ?)", (guild_id, today))


def _route_from(
    puzzle: Puzzle, words: str, later: str | None, tries: int, best_try: int, has_seen_par: int
) -> Route:
    def read(text: str) -> list[Word]:
        return [Word(*word) for word in json.loads(text)]

    to_beat = Route(puzzle, read(words), best_try) if later else None
    return Route(puzzle, read(later or words), tries, to_beat, has_seen_par=bool(has_seen_par))
