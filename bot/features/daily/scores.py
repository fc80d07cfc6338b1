"""Puts the scores of the daily puzzle on servers' boards."""

import json

from bot.channel.store.tables import TableStore
from bot.db.database import OWN, PERSON
from bot.db.days import Days
from bot.db.seasons import SEASONS, Period, Seasons, first_day
from bot.features.daily.streaks import GroupStreaks
from referee.daily.route import Route, points_for

# A job for when the board of a day that is over has changed, as it may have been announced.
LATE_SCORE = "late-score"
THIS_ROUTE = f"person_id = {PERSON} AND day = ? AND language = ?"
_WITH_POINTS: tuple[Period, ...] = (*SEASONS, "all")
_ENTRY = f"{OWN} AND board = ? AND period = ? AND first_day = ?"


def board_of(language: str) -> str:
    """Each language has its own puzzle, and so its own board."""
    return f"daily-{language}"


class Scores:
    """A board puts the highest value first, so a day's board holds each score as its negative."""

    def __init__(self, tables: TableStore) -> None:
        self._db, self._bans, self._jobs = tables.db, tables.bans, tables.jobs

    def publish(self, user_id: int, best: Route, now: float) -> None:
        """Show someone's best try in each server that may see it. The caller has a transaction.

        The route itself keeps where it was entered, so a score that is reset does not come back.
        """
        key = (user_id, best.puzzle.day, best.puzzle.language)
        row = self._db.execute(f"SELECT entered_in FROM routes WHERE {THIS_ROUTE}", key).fetchone()
        entered_in = json.loads(row[0])
        query = f"SELECT guild_id FROM visits WHERE person_id = {PERSON} AND day = ?"
        for (guild_id,) in self._db.execute(query, key[:2]).fetchall():
            if user_id in self._bans.of(guild_id):
                continue
            if guild_id not in entered_in:
                self._enter(guild_id, user_id, best, now)
                entered_in.append(guild_id)
                change = f"UPDATE routes SET entered_in = ? WHERE {THIS_ROUTE}"
                self._db.execute(change, (json.dumps(entered_in), *key))
            elif not self._correct(guild_id, user_id, best):
                continue
            if best.puzzle.day < Days(self._db).of(guild_id, now):
                self._jobs.add(LATE_SCORE, guild_id, day=best.puzzle.day)

    def _enter(self, guild_id: int, user_id: int, best: Route, now: float) -> None:
        day, board = best.puzzle.day, board_of(best.puzzle.language)
        self._db.execute(
            "REPLACE INTO seasons (guild_id, person_id, board, period, first_day, value, tries)"
            f" VALUES (?, {PERSON}, ?, 'day', ?, ?, ?)",
            (guild_id, user_id, board, day, -best.score, best.number),
        )
        points = points_for(best.puzzle, best.score)
        Seasons(self._db).add(guild_id, user_id, day, {board: points}, _WITH_POINTS)
        GroupStreaks(self._db).count(guild_id, day, Days(self._db).zone_of(guild_id), now)

    def _correct(self, guild_id: int, user_id: int, best: Route) -> bool:
        """Say whether the score is better. This adds no row, so one that was reset stays off."""
        puzzle, own = best.puzzle, (guild_id, user_id, board_of(best.puzzle.language))
        of_the_day = (*own, "day", puzzle.day)
        row = self._db.execute(f"SELECT -value FROM seasons WHERE {_ENTRY}", of_the_day).fetchone()
        if not row or row[0] <= best.score:
            return False
        change = f"UPDATE seasons SET value = ?, tries = ? WHERE {_ENTRY}"
        self._db.execute(change, (-best.score, best.number, *of_the_day))
        gain = points_for(puzzle, best.score) - points_for(puzzle, row[0])
        self._db.executemany(
            f"UPDATE seasons SET value = value + ? WHERE {_ENTRY}",
            ((gain, *own, period, first_day(period, puzzle.day)) for period in _WITH_POINTS),
        )
        return True
