"""A server's home channel, and the rules for when its morning post is due."""

from dataclasses import dataclass, replace

from bot.db.days import day_of, start_of, zone_named
from bot.times import HOUR

# After this many mornings on which nobody has played, the post goes quiet.
QUIET_AFTER = 7


@dataclass(frozen=True, slots=True)
class Home:
    """What a server has chosen, and how far its posts have come. Its days are in its own zone."""

    guild_id: int
    channel_id: int = 0
    zone: str = "UTC"
    hour: int = 9
    due_at: float | None = None
    """This is None while the post is switched off."""
    last_day: int = 0
    """The last morning that has been dealt with. No date gets a second post."""
    mornings_left: int = 0
    solved_day: int = 0
    """The last puzzle whose par a post has shown."""
    post_id: int = 0
    earlier_day: int = 0
    earlier_solved_day: int = 0
    """The latest post, and the two days as they were before it, so that it can be made again."""

    @property
    def before_post(self) -> "Home":
        return replace(self, last_day=self.earlier_day, solved_day=self.earlier_solved_day)

    @property
    def is_lost(self) -> bool:
        return bool(self.channel_id) and self.due_at is None

    def day_of(self, moment: float) -> int:
        return day_of(moment, zone_named(self.zone))

    def morning_of(self, day: int) -> float:
        zone = zone_named(self.zone)
        # In Greenland the clocks skip the last hour of a day.
        return min(start_of(day, zone, self.hour), start_of(day + 1, zone) - HOUR)

    def is_due(self, now: float) -> bool:
        return self.due_at is not None and self.due_at <= now

    def moved(
        self, now: float, channel_id: int | None, zone: str | None, hour: int | None
    ) -> "Home":
        """Change what is not None. The next post comes when the hour next strikes."""
        home = replace(
            self,
            channel_id=self.channel_id if channel_id is None else channel_id,
            zone=zone or self.zone,
            hour=self.hour if hour is None else hour,
        )
        if not home.channel_id or (self.is_lost and channel_id is None):
            return replace(home, due_at=None)
        if home == self and not self.is_lost:
            return self
        today = home.day_of(now)
        day = max(today + (home.morning_of(today) <= now), self.last_day + 1)
        last_day = day - 1 if self.due_at is None else self.last_day
        due_at = home.morning_of(day)
        return replace(home, due_at=due_at, last_day=last_day, mornings_left=QUIET_AFTER)

    def after(self, day: int, post_id: int, mornings_left: int, solved_day: int) -> "Home":
        """Note that a day's morning has been dealt with."""
        return replace(
            self,
            due_at=self.due_at and max(self.due_at, self.morning_of(day + 1)),
            last_day=day,
            mornings_left=mornings_left,
            solved_day=solved_day,
            post_id=post_id,
            earlier_day=self.last_day,
            earlier_solved_day=self.solved_day,
        )
