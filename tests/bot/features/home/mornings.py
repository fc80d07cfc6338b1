"""Shorthand for living through the days of a server that has a home."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.db.days import day_of
from bot.features.daily import DailyStore
from referee.daily.puzzle import Puzzle
from tests.bot.club import labels, text_of

ZONE = "America/Los_Angeles"
STOPS = ("zebra", "kiwi", "lamp", "tiger", "duck")
PAR_ROUTE = "zebra ark kiwi idol lamp pot tiger rod duck"
UNDER_PAR = "zebra ask kiwi ill lamp pot tiger rod duck"
OVER_PAR = "zebra attack kiwi ill lamp pot tiger rod duck"


class Calendar:
    def __init__(self, club, zone=ZONE):
        self.club, self.zone = club, ZoneInfo(zone)

    @property
    def now(self):
        return self.club.env.now().astimezone(self.zone)

    async def set_up(self, hour=9, **options):
        options = {"home": self.club.channel, "timezone": self.zone.key, "hour": hour} | options
        return await self.club.slash(self.club.mod, "settings", **options)

    async def go_to(self, *date_and_time):
        """The bot is off meanwhile, which is quicker."""
        moment = datetime(*date_and_time, tzinfo=self.zone)
        async with self.club.downtime():
            await self.club.env.advance_time(moment.timestamp() - self.now.timestamp())

    async def until(self, hour, minute=0):
        """Wait for the next time that the clocks there show this."""
        moment = self.now.replace(hour=hour, minute=minute, second=1, microsecond=0)
        moment += timedelta(days=moment <= self.now)
        await self.club.wait(moment.timestamp() - self.now.timestamp())

    async def next_post(self):
        before = len(self.posts())
        await self.until(9)
        (post,) = self.posts()[before:]
        return text_of(post)

    def posts(self, channel=None):
        return [post for post in self.club.posts(channel) if labels(post)[:1] == ["Play"]]

    def serve(self, days=1):
        """The same known puzzle on today's date, and on some after it."""
        today = day_of(self.now.timestamp(), self.zone)
        for day in range(today, today + days):
            DailyStore(self.club.store).keep(Puzzle(day, "en", STOPS, tuple(PAR_ROUTE.split())))

    async def play(self, person, words=PAR_ROUTE):
        await self.club.slash(person, "daily")
        return (await self.club.slash(person, "daily", word=words)).response
