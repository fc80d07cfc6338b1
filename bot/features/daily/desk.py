"""Which puzzles someone has before them, and which of those they are playing."""

from datetime import tzinfo

from bot.db.days import day_of, start_of
from bot.features.daily.store import DailyStore, Opened
from bot.times import HOUR
from referee.daily.route import Route

# /daily goes on showing another day's route until it is left for this many seconds.
STILL_PLAYING = 3 * HOUR


class Desk:
    """One person's puzzles at one moment, as seen from the place where they use the bot."""

    def __init__(self, daily: DailyStore, user_id: int, guild_id: int | None, now: float) -> None:
        self.now = now
        self.zone: tzinfo = daily.zone_for(user_id, guild_id)
        self.today = day_of(now, self.zone)
        # A try keeps the time that it had where it was begun, so a change of zone loses none.
        self._opened = [
            each
            for each in daily.opened(user_id)
            if each.route.puzzle.day >= self.today - 1 or each.finish_by > now
            if not (each.route.is_open and daily.is_closed(each.route.puzzle))
        ]
        self.routes = [each.route for each in self._opened]
        """The last that they looked at comes first."""

    @property
    def next_puzzle_at(self) -> float:
        return start_of(self.today + 1, self.zone)

    def find(self, language: str, day: int) -> Route | None:
        key = (language, day)
        return next((r for r in self.routes if (r.puzzle.language, r.puzzle.day) == key), None)

    def current(self, language: str | None) -> Route | None:
        """The unfinished puzzle that they last looked at, in this language if one is named.

        A look at another language does not take them away from a route that is under way.
        """
        opened = [each for each in self._opened if language in (None, each.route.puzzle.language)]
        if not opened:
            return None
        last = opened[0].route
        elsewhere = (
            each.route
            for each in opened
            if each.route.puzzle.language != last.puzzle.language and self._is_in_play(each)
        )
        if last.is_under_way:
            return last
        return next(elsewhere, last if last.is_open else None)

    def is_in_play(self, route: Route) -> bool:
        """Whether a bare /daily shows this route, and not the puzzle of the day."""
        return any(each.route is route and self._is_in_play(each) for each in self._opened)

    def is_fresh(self, route: Route) -> bool:
        """Whether it is today's, or they have looked at it lately."""
        recent = (each.route for each in self._opened if each.at > self.now - STILL_PLAYING)
        return route.puzzle.day == self.today or route in recent

    def _is_in_play(self, opened: Opened) -> bool:
        route = opened.route
        if route.puzzle.day == self.today:
            return route.is_under_way
        # Coming back to a puzzle after its day shows that it is meant, even with no word yet.
        is_meant = route.is_under_way or day_of(opened.at, self.zone) > route.puzzle.day
        return route.is_open and is_meant and opened.at > self.now - STILL_PLAYING
