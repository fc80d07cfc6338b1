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
from bot.platform.permissions import is_as_open
from bot.times import DAY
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
    is_streak_at_risk: bool
    """Whether the streak ends unless somebody finishes today's puzzle."""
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
        # Words that were said in an outage may change who is champion, so they are read first.
        chains = await self._chains(guild_id)
        in_sight = [chain for chain in chains if self._is_in_sight(chain, post.channel_id)]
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
        played = (each for d in post.solved_days for each in self._played(guild_id, d, language))
        now = self._registry.clock.now()
        return News(
            day,
            post.is_late,
            language,
            puzzle,
            self._daily.puzzle(day - 1, scores[0].ranking.language) if scores else None,
            scores,
            [*filter(self._daily.is_closed, played)],
            self._daily.group_streak(guild_id, today, now),
            not self._daily.group_streak(guild_id, today + 1, now + DAY),
            champions,
            max(in_sight, key=lambda chain: chain.record.active_at, default=None),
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
            puzzles = self._played(home.guild_id, earlier, language)
            if puzzles and all(daily.close_if_over(puzzle, now) for puzzle in puzzles):
                yield earlier

    def _played(self, guild_id: int, day: int, language: str) -> list[Puzzle]:
        """A day's puzzles that have a score here, and the server's own if anyone opened it."""
        codes = [language] if self._daily.was_opened(guild_id, day, language) else []
        for code in PUZZLE_LANGUAGES:
            board = Ranking("daily", code, "day")
            if code not in codes and self._boards.has_entries(guild_id, board, day):
                codes.append(code)
        return [puzzle for code in codes if (puzzle := self._daily.puzzle(day, code))]

    async def _chains(self, guild_id: int) -> list[ChainDriver]:
        """The running chains that have words, and of which it is known how they stand."""
        chains = ChainDriver.among(self._registry.in_guild(guild_id))
        running = [each for each in chains if not (each.play.ended or each.is_cut_off)]
        known = [each for each in running if await self._registry.caught_up(each)]
        return [each for each in known if each.play.chain.length]

    def _is_in_sight(self, chain: ChainDriver, home_id: int) -> bool:
        find = self._registry.services.client.get_channel
        return is_as_open(find(chain.record.channel_id), find(home_id))
