"""Reads the leaderboards, a page at a time."""

import math
import sqlite3
from typing import Literal, NamedTuple, cast, get_args

from bot.db.database import OWN
from bot.db.seasons import Period, first_day
from bot.features.daily import board_of
from bot.features.standings.ratings import SETTLED
from referee.daily.puzzle import PUZZLE_LANGUAGES

Board = Literal["rating", "wins", "words", "chains", "karma", "chain-words", "daily"]
# The periods that a board can show. Some are the one before the present one.
Span = Literal["day", "yesterday", "week", "last-week", "month", "last-month", "all"]
DAYS: tuple[Span, ...] = ("day", "yesterday")
_BEFORE: dict[Span, Period] = {"yesterday": "day", "last-week": "week", "last-month": "month"}
PAGE = 10
# For each board of all time: its table and column, then those of a player's own entry on it.
_BOARDS = {
    "rating": ("standings", "rating", "standings", "rating"),
    "wins": ("standings", "wins", "standings", "wins"),
    "words": ("standings", "words", "standings", "words"),
    "chains": ("longest_games", "length", "bests", "best_chain"),
    "karma": ("karma", "karma", "karma", "karma"),
    "chain-words": ("karma", "words", "karma", "words"),
}


class Ranking(NamedTuple):
    """Which leaderboard is meant. The language matters only for chains and the daily puzzle."""

    board: Board
    language: str = "en"
    period: Span = "all"

    def season(self, today: int) -> tuple[Period, int]:
        """The kind of period, and the day on which it began."""
        if period := _BEFORE.get(self.period):
            return period, first_day(period, first_day(period, today) - 1)
        period = cast(Period, self.period)
        return period, first_day(period, today)


def periods_of(board: Board) -> tuple[Span, ...]:
    if board in ("rating", "chains"):
        return ("all",)
    return tuple(span for span in get_args(Span) if board == "daily" or span not in DAYS)


class Entry(NamedTuple):
    """One line of a leaderboard. A game's length is credited to all of its players."""

    rank: int
    value: int
    users: list[int | None]
    tries: int = 1
    """On a day's board of the puzzle, the try that made the score."""


class Page(NamedTuple):
    """One page of a leaderboard, with the reader's own entry."""

    entries: list[Entry]
    number: int
    pages: int
    own: Entry | None
    provisional: set[int | None]
    """Those of its users whose rating is provisional, on the board of ratings."""


class Boards:
    """Ranks a server's people, or its longest games."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def has_entries(self, guild_id: int, ranking: Ranking, today: int) -> bool:
        return self.size(guild_id, ranking, today, at_most=1) > 0

    def size(self, guild_id: int, ranking: Ranking, today: int, *, at_most: int) -> int:
        rows = _rows_of(ranking, today)
        first = f"FROM (SELECT 1 {rows.above} LIMIT ?)"
        return self._count(first, guild_id, *rows.which, rows.floor, at_most)

    def has_puzzle_score(self, guild_id: int, user_id: int) -> bool:
        query = f"SELECT 1 FROM seasons WHERE {OWN} AND board = ?"
        boards = ((guild_id, user_id, board_of(language)) for language in PUZZLE_LANGUAGES)
        return any(self._db.execute(query, board).fetchone() for board in boards)

    def page(self, guild_id: int, ranking: Ranking, number: int, user_id: int, today: int) -> Page:
        source = _rows_of(ranking, today)
        which, floor = source.which, source.floor
        pages = max(math.ceil(self._count(source.above, guild_id, *which, floor) / PAGE), 1)
        number = min(max(number, 1), pages)
        skipped = (number - 1) * PAGE
        rows = self._db.execute(source.page, (guild_id, *which, floor, skipped)).fetchall()
        # Equal scores share a rank, also across pages.
        ranks = {rows[0][1:]: self._rank(guild_id, source, *rows[0][1:])} if rows else {}
        entries = [
            Entry(ranks.setdefault((value, tries), place), value, self._users(source, rowid), tries)
            for place, (rowid, value, tries) in enumerate(rows, skipped + 1)
        ]
        own = None
        if mine := self._db.execute(source.own, (guild_id, user_id, *which, floor)).fetchone():
            value, tries = mine
            own = Entry(self._rank(guild_id, source, value, tries), value, [user_id], tries)
        rated = [entry.users[0] for entry in (*entries, own) if entry and ranking.board == "rating"]
        provisional = {user for user in rated if self._is_provisional(guild_id, user)}
        return Page(entries, number, pages, own, provisional)

    def _rank(self, guild_id: int, source: "_Rows", value: int, tries: int) -> int:
        ahead = self._count(source.above, guild_id, *source.which, value)
        if tries > 1:
            ahead += self._count(source.in_fewer_tries, guild_id, *source.which, value, tries)
        return ahead + 1

    def _count(self, rows: str, *values: object) -> int:
        return int(self._db.execute(f"SELECT count(*) {rows}", values).fetchone()[0])

    def _is_provisional(self, guild_id: int, user_id: int | None) -> bool:
        query = f"SELECT 1 FROM standings WHERE {OWN} AND rated < {SETTLED}"
        return bool(self._db.execute(query, (guild_id, user_id)).fetchone())

    def _users(self, rows: "_Rows", rowid: int) -> list[int | None]:
        table = rows.table
        is_game = table == "longest_games"
        source, key = ("seats", "game_id") if is_game else (table, f"{table}.rowid")
        query = f"SELECT user_id FROM {source} LEFT JOIN people ON id = person_id WHERE {key} = ?"
        return [user_id for (user_id,) in self._db.execute(query, (rowid,))]


class _Rows(NamedTuple):
    """Where a ranking's values are, and where a player's own is. Only those above `floor` count."""

    table: str
    column: str
    own_table: str
    own_column: str
    among: str
    which: tuple[object, ...]
    floor: float

    @property
    def tries(self) -> str:
        return "tries" if self.table == "seasons" else "1"

    @property
    def page(self) -> str:
        ties = "tries, rowid" if self.table == "seasons" else "rowid"
        return (
            f"SELECT rowid, {self.column}, {self.tries} {self.above}"
            f" ORDER BY {self.column} DESC, {ties} LIMIT {PAGE} OFFSET ?"
        )

    @property
    def own(self) -> str:
        rows = f"{self.own_table} WHERE {OWN} AND {self.among}"
        return f"SELECT {self.own_column}, {self.tries} FROM {rows} AND {self.own_column} > ?"

    @property
    def above(self) -> str:
        return f"FROM {self.table} WHERE guild_id = ? AND {self.among} AND {self.column} > ?"

    @property
    def in_fewer_tries(self) -> str:
        return f"FROM seasons WHERE guild_id = ? AND {self.among} AND value = ? AND tries < ?"


def _rows_of(ranking: Ranking, today: int) -> _Rows:
    board, language, period = ranking
    filters: dict[str, object] = {"language": language} if board == "chains" else {"is_gone": 0}
    if period == "all" and board in _BOARDS:
        place = _BOARDS[board]
    else:
        place = ("seasons", "value", "seasons", "value")
        name = board_of(language) if board == "daily" else board
        kind, first = ranking.season(today)
        filters |= {"board": name, "period": kind, "first_day": first}
    among = " AND ".join(f"{column} = ?" for column in filters)
    floor = -math.inf if board in ("rating", "karma", "daily") else 0
    return _Rows(*place, among, tuple(filters.values()), floor)
