"""Which leaderboards to offer a server first, going by what is played there."""

from functools import cached_property
from typing import Literal

from bot.features.standings.boards import Board, Boards, Ranking, Span, periods_of
from referee.daily.puzzle import PUZZLE_LANGUAGES

Pastime = Literal["games", "puzzle", "endless"]
# Counting a board's people stops here, so that a large server costs no more than a small one.
CROWD = 1000
_BOARDS: dict[Pastime, tuple[Board, ...]] = {
    "games": ("rating", "wins", "words", "chains"),
    "puzzle": ("daily",),
    "endless": ("chain-words", "karma"),
}


class Offers:
    """Puts one server's boards in order, for one answer. `language` is the one played there."""

    def __init__(self, boards: Boards, guild_id: int, language: str, today: int) -> None:
        self._boards, self._guild_id = boards, guild_id
        self._language, self._today = language, today

    @cached_property
    def pastimes(self) -> list[Pastime]:
        """First comes what the most people have played this week or last, and then ever."""
        players: dict[Pastime, tuple[int, int]] = {
            "games": self._players("words", self._language),
            "puzzle": self._players("daily", self._puzzle_language),
            "endless": self._players("chain-words", self._language),
        }
        return sorted(players, key=players.__getitem__, reverse=True)

    def boards(self) -> list[Ranking]:
        """Each board once, with those of what is played the most first."""
        return [self._opening(board) for each in self.pastimes for board in _BOARDS[each]]

    def boards_of(self, period: Span) -> list[Ranking]:
        fitting = (each for each in self.boards() if period in periods_of(each.board))
        return [each._replace(period=period) for each in fitting]

    def beside(self, shown: Ranking) -> dict[Ranking, bool]:
        """The other periods and boards, and whether each has entries. Those that do come first."""
        # Ratings and the longest chains have no periods, so they borrow those of wins.
        own = shown if len(periods_of(shown.board)) > 1 else Ranking("wins", self._language)
        others = [each for each in self.boards() if each.board not in (shown.board, own.board)]
        periods = [own._replace(period=period) for period in periods_of(own.board)]
        offered = {each: self.has_entries(each) for each in (*periods, *others) if each != shown}
        return dict(sorted(offered.items(), key=lambda item: not item[1]))

    def has_entries(self, ranking: Ranking) -> bool:
        return self._boards.has_entries(self._guild_id, ranking, self._today)

    def first_with_entries(self, rankings: list[Ranking]) -> Ranking:
        """If all of them are empty, this gives the first."""
        return next(filter(self.has_entries, rankings), rankings[0])

    def _opening(self, board: Board) -> Ranking:
        """The puzzle opens on its latest period that has scores, and the others on all time."""
        if board != "daily":
            return Ranking(board, self._language)
        periods = periods_of(board)
        return self.first_with_entries([Ranking(board, self._puzzle_language, p) for p in periods])

    @cached_property
    def _puzzle_language(self) -> str:
        languages = (self._language, *PUZZLE_LANGUAGES)
        return max(dict.fromkeys(languages), key=lambda code: self._players("daily", code))

    def _players(self, board: Board, language: str) -> tuple[int, int]:
        """How many people are on a board lately, and how many ever."""

        def size(period: Span) -> int:
            ranking = Ranking(board, language, period)
            return self._boards.size(self._guild_id, ranking, self._today, at_most=CROWD)

        return max(size("week"), size("last-week")), size("all")
