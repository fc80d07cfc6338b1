"""A server's home channel, and the rules for when its morning post is due."""

from dataclasses import dataclass, replace

from bot.db.days import day_of, start_of, zone_named
from bot.times import HOUR

# After this many mornings on which nobody has played, the post goes quiet.
QUIET_AFTER = 7
# A post that an outage has held up is still sent after midnight, unless it is later than this.
LONGEST_DELAY = 12 * HOUR


@dataclass(frozen=True, slots=True)
class Post:
    """What one morning post is about. It is kept so that a late score can be edited in."""

    day: int
    channel_id: int
    language: str
    since_day: int
    """The morning before it. It names the champions of a week or a month that ended since."""
    solved_days: tuple[int, ...]
    """The puzzles whose par it shows."""
    is_late: bool = False
    """Whether it is sent after midnight, and so offers the next day's puzzle."""
    message_id: int = 0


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
    post: Post | None = None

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

    def day_to_post(self, now: float) -> int | None:
        """Which day's post is sent, once one is due. With None, it waits for today's hour."""
        today = self.day_of(now)
        if now >= self.morning_of(today):
            return today
        return today - 1 if now <= self.morning_of(today - 1) + LONGEST_DELAY else None

    def moved(
        self, now: float, channel_id: int | None, zone: str | None, hour: int | None
    ) -> "Home":
        """Change what is not None."""
        home = replace(
            self,
            channel_id=self.channel_id if channel_id is None else channel_id,
            zone=zone or self.zone,
            hour=self.hour if hour is None else hour,
        )
        if not home.channel_id or (self.is_lost and channel_id is None):
            return replace(home, due_at=None)
        is_revived = channel_id is not None and (self.is_lost or not self.mornings_left)
        if home == self and not is_revived:
            return self
        today = home.day_of(now)
        if not self.channel_id:
            home = replace(home, last_day=max(self.last_day, today - 1))
        # The next post waits for the hour, unless that would drop one that today was to have.
        # Before the first post, a new zone is still part of setting up.
        is_pending = self.due_at is not None and self.day_of(self.due_at) <= today
        is_owed = is_pending and (home.zone == self.zone or self.post is not None)
        day = today if is_owed or now < home.morning_of(today) else today + 1
        due_at = home.morning_of(max(day, home.last_day + 1))
        return replace(home, due_at=due_at, mornings_left=QUIET_AFTER)

    def after(self, day: int, post: Post | None, mornings_left: int) -> "Home":
        """Note that a day's morning has been dealt with, with a post or without one."""
        return replace(
            self,
            due_at=None if self.due_at is None else self.morning_of(day + 1),
            last_day=day,
            mornings_left=mornings_left,
            solved_day=max([self.solved_day, *(post.solved_days if post else ())]),
            post=post,
        )
