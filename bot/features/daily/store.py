"""The daily puzzles that have been served, and people's routes through them."""

import json
from typing import NamedTuple

from bot.channel.store.tables import TableStore
from bot.db.database import PERSON, transaction
from bot.db.seasons import SEASONS, Seasons
from bot.features.daily.streaks import Streaks
from referee.daily.puzzle import Puzzle
from referee.daily.route import Route, Word


class Opened(NamedTuple):
    """A route, and when its player last looked at it."""

    route: Route
    at: float


def board_of(language: str) -> str:
    """Each language has its own puzzle, and so its own board."""
    return f"daily-{language}"


class DailyStore:
    """Keeps puzzles and routes, and enters a finished route on boards and in a streak."""

    def __init__(self, tables: TableStore) -> None:
        self._db, self._bans = tables.db, tables.bans
        self.streaks, self._seasons = Streaks(tables.db), Seasons(tables.db)

    def puzzle(self, day: int, language: str) -> Puzzle | None:
        query = "SELECT stops, route FROM puzzles WHERE day = ? AND language = ?"
        row = self._db.execute(query, (day, language)).fetchone()
        return row and Puzzle(day, language, *(tuple(json.loads(words)) for words in row))

    def keep(self, puzzle: Puzzle) -> None:
        row = (puzzle.day, puzzle.language, json.dumps(puzzle.stops), json.dumps(puzzle.route))
        self._db.execute("INSERT OR IGNORE INTO puzzles VALUES (?, ?, ?, ?)", row)

    def opened(self, user_id: int, since: int) -> list[Opened]:
        """A person's routes of this day and later ones, the last that they looked at first."""
        rows = self._db.execute(
            f"SELECT day, language, words, opened_at FROM routes WHERE person_id = {PERSON}"
            " AND day >= ? ORDER BY opened_at DESC",
            (user_id, since),
        ).fetchall()
        return [
            Opened(Route(puzzle, [Word(*word) for word in json.loads(words)]), opened_at)
            for day, language, words, opened_at in rows
            if (puzzle := self.puzzle(day, language))
        ]

    def route(self, user_id: int, puzzle: Puzzle) -> Route:
        routes = (route for route, _ in self.opened(user_id, puzzle.day))
        return next((route for route in routes if route.puzzle == puzzle), Route(puzzle))

    def save(self, user_id: int, route: Route, guild_id: int | None, now: float) -> None:
        """Store a route. From now on, this server may see its player's scores of that day."""
        day, language = route.puzzle.day, route.puzzle.language
        with transaction(self._db):
            self._db.execute("INSERT OR IGNORE INTO people (user_id) VALUES (?)", (user_id,))
            # This has to be the latest, even if the clock has been put back.
            now = max([now, *(each.at + 0.001 for each in self.opened(user_id, day - 1))])
            row = (user_id, day, language, json.dumps(route.words), now)
            self._db.execute(
                "INSERT INTO routes (person_id, day, language, words, opened_at)"
                f" VALUES ({PERSON}, ?, ?, ?, ?) ON CONFLICT (person_id, day, language)"
                " DO UPDATE SET words = excluded.words, opened_at = excluded.opened_at",
                row,
            )
            if guild_id:
                visit = (user_id, day, guild_id)
                self._db.execute(f"INSERT OR IGNORE INTO visits VALUES ({PERSON}, ?, ?)", visit)
            if route.is_finished:
                self.streaks.count(user_id, day)
            for each, _ in self.opened(user_id, day):
                if each.is_finished and each.puzzle.day == day:
                    self._enter(user_id, each)

    def _enter(self, user_id: int, route: Route) -> None:
        """Put a finished route on the boards of each server that may see it.

        The route itself keeps where it was entered, so a score that is reset does not come back.
        """
        day, board = route.puzzle.day, board_of(route.puzzle.language)
        this_route = f"person_id = {PERSON} AND day = ? AND language = ?"
        key = (user_id, day, route.puzzle.language)
        row = self._db.execute(f"SELECT entered_in FROM routes WHERE {this_route}", key).fetchone()
        entered_in = json.loads(row[0])
        query = f"SELECT guild_id FROM visits WHERE person_id = {PERSON} AND day = ?"
        for (guild_id,) in self._db.execute(query, (user_id, day)).fetchall():
            if guild_id in entered_in or user_id in self._bans.of(guild_id):
                continue
            # A board puts the highest value first, and the lowest score is the best.
            self._seasons.add(guild_id, user_id, day, {board: -route.score}, ["day"])
            self._seasons.add(guild_id, user_id, day, {board: route.points}, [*SEASONS, "all"])
            entered_in.append(guild_id)
            change = f"UPDATE routes SET entered_in = ? WHERE {this_route}"
            self._db.execute(change, (json.dumps(entered_in), *key))
