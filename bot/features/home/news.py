"""Gathers what a morning post has to tell."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from bot.channel.registry import Registry
from bot.db.seasons import SEASONS, Period, first_day
from bot.features.daily import DailyStore, puzzle_of
from bot.features.endless import ChainDriver
from bot.features.home.home import Home, Post
from bot.features.home.store import Homes
from bot.features.standings import CLEAR, Boards, Entry, Ranking
from bot.platform.names import Names
from referee.daily.puzzle import PUZZLE_LANGUAGES, Puzzle

# By then a puzzle is over in every time zone.
OLDEST_ROUTE = 3


class Result(NamedTuple):
    """The top of a board whose day, week or month is over."""

    ranking: Ranking
    entries: list[Entry]
    has_more: bool


class News(NamedTuple):
    """All that one post says."""

    day: int
    is_late: bool
    language: str
    puzzle: Puzzle | None
    yesterdays: Puzzle | None
    scores: list[Result]
    solved: list[Puzzle]
    """The puzzles whose par is shown."""
    streak: int
    champions: dict[Period, list[Result]]
    chain: ChainDriver | None
    blocked: Container[str]
    names: Names

    @property
    def is_empty(self) -> bool:
        return not (self.puzzle or self.scores or self.champions or self.chain)


class Reporter:
    """Reads a server's puzzles, boards and chains."""

    def __init__(self, registry: Registry) -> None:
        self._registry, self._store = registry, registry.store
        self._daily, self._boards = DailyStore(registry.store), Boards(registry.store.db)

    def last_played(self, home: Home) -> int:
        """The last day on which anyone played anything in the server."""
        tables = (driver.record.active_at for driver in self._registry.in_guild(home.guild_id))
        played_at = max([Homes(self._store.db).last_game_at(home.guild_id), *tables])
        return max(home.day_of(played_at), self._daily.last_played(home.guild_id))

    def plan(self, home: Home, day: int) -> Post:
        language = self._store.house_rules.defaults(home.guild_id).language
        solved_days = tuple(self._days_to_solve(home, day, language))
        is_late = day < home.day_of(self._registry.clock.now())
        return Post(day, home.channel_id, language, home.last_day, solved_days, is_late)

    async def news(self, guild_id: int, post: Post) -> News:
        day, language = post.day, post.language
        today = day + 1 if post.is_late else day
        puzzle = await puzzle_of(self._registry, today, language)
        if puzzle and self._daily.is_closed(puzzle):
            puzzle = None  # The server has just moved west, to a date whose answer is out.
        scores = self._results(guild_id, "day", day - 1, language)
        # If the bot was down on Monday, Tuesday's post names the champions.
        champions = {
            period: results
            for period in SEASONS
            if post.since_day < (first := first_day(period, day))
            and (results := self._results(guild_id, period, first - 1, language))
        }
        shown = [*scores, *(result for results in champions.values() for result in results)]
        users = {entry.users[0] for result in shown for entry in result.entries}
        return News(
            day,
            post.is_late,
            language,
            puzzle,
            self._daily.puzzle(day - 1, scores[0].ranking.language) if scores else None,
            scores,
            [solved for d in post.solved_days if (solved := self._daily.puzzle(d, language))],
            self._daily.group_streak(guild_id, today, self._registry.clock.now()),
            champions,
            await self._chain(guild_id),
            self._store.house_rules.vocabulary(guild_id, language).blocked,
            await self._registry.members.names_if_idle(guild_id, users),
        )

    def _results(self, guild_id: int, period: Period, day: int, language: str) -> list[Result]:
        """The boards that have entries. The puzzle's come first, led by the server's language."""
        if self._store.jobs.pending(CLEAR, guild_id):
            return []
        codes = sorted(PUZZLE_LANGUAGES, key=lambda code: code != language)
        rankings = [Ranking("daily", code, period) for code in codes]
        if period != "day":
            rankings += [Ranking("wins", period=period), Ranking("chain-words", period=period)]
        results = []
        for ranking in rankings:
            if self._boards.has_entries(guild_id, ranking, day):
                page = self._boards.page(guild_id, ranking, 1, 0, day)
                results.append(Result(ranking, page.entries, page.pages > 1))
        return results

    def _days_to_solve(self, home: Home, day: int, language: str) -> Iterator[int]:
        """Those that were played here, that nobody can still play, and that no post has solved."""
        daily, now = self._daily, self._registry.clock.now()
        for earlier in range(max(home.solved_day + 1, day - OLDEST_ROUTE), day):
            puzzle = daily.was_opened(home.guild_id, earlier) and daily.puzzle(earlier, language)
            if puzzle and daily.close_if_over(puzzle, now):
                yield earlier

    async def _chain(self, guild_id: int) -> ChainDriver | None:
        """The chain that was last added to, if it has words and it is known how it stands."""
        chains = ChainDriver.among(self._registry.in_guild(guild_id))
        running = (each for each in chains if not (each.play.ended or each.is_cut_off))
        chain = max(running, key=lambda each: each.record.active_at, default=None)
        is_known = chain and await self._registry.caught_up(chain)
        return chain if chain and is_known and chain.play.chain.length else None
