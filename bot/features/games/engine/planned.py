"""A lobby that waits for a set time, calls the roll, and starts with whoever answers."""

from bot.channel.engine.record import Actor, Step, Users
from bot.features.games.engine import sides
from bot.features.games.engine.record import GameRecord
from bot.features.games.engine.roll_call import STILL_THERE, lobby_step, long_unseen, start
from bot.times import HOUR, MINUTE, time_of
from referee.game.events import Planned, RollCall, TooFewAnswered
from referee.play.events import Ended, Ending, Event

# Our clock and Discord's may differ by this many seconds.
LEEWAY = 2
# If the bot is back this long after the start, a call would only disturb people.
TOO_LATE = 6 * HOUR


def plan(record: GameRecord, minutes: int) -> Step:
    starts_at = round(time_of(record.id)) + minutes * MINUTE
    return lobby_step(record.active_at, [Planned(starts_at)])


def call(record: GameRecord, now: float) -> Step:
    """Call everyone, because the time has come."""
    return lobby_step(now, [RollCall(tuple(range(1, len(record.users) + 1)), is_new=True)])


def call_again(record: GameRecord, seconds_late: float, now: float) -> Step:
    """An outage took the time to answer. After a long one, those who answered may be gone."""
    if seconds_late > STILL_THERE:
        return call(record, now)
    return lobby_step(now, [RollCall(record.play.awaited, is_new=True)])


def call_off(now: float) -> Step:
    return lobby_step(now, [Ended(Ending.IDLE)])


def start_early(record: GameRecord, actor: Actor) -> Step:
    """The others expect the game later, so they are called even if it has no clock."""
    if record.play.awaited:
        return reseat(record, record.users, actor)
    if awaited := long_unseen(record, record.users, actor):
        return lobby_step(actor.now, [RollCall(awaited, is_new=True)])
    return start(record, record.users, actor.id, actor.now)


def is_called(record: GameRecord, user_id: int) -> bool:
    """Whether a planned game is waiting for this person's answer."""
    return bool(record.play.starts_at) and record.seat_of(user_id) in record.play.awaited


def reseat(record: GameRecord, users: Users, actor: Actor) -> Step:
    """Someone joins, leaves or answers. A roll call goes on, but no longer waits for them."""
    kept = sides.kept(record, users)
    if not record.play.awaited:
        return lobby_step(actor.now, kept, users)
    silent = {*map(record.user_in, record.play.awaited)} - {actor.user}
    if awaited := tuple(seat for seat, user in enumerate(users, 1) if user in silent):
        return lobby_step(actor.now, [*kept, RollCall(awaited)], users)
    return _start_with(record, users, users, actor.id, actor.now)


def close_call(record: GameRecord, now: float) -> Step:
    """The time to answer is over."""
    here = [user for seat, user in enumerate(record.users, 1) if seat not in record.play.awaited]
    return _start_with(record, here, record.users, None, now)


def _start_with(
    record: GameRecord, here: Users, seated: Users, at_id: int | None, now: float
) -> Step:
    """With too few, an early call changes nothing, and any other leaves an ordinary lobby."""
    options = record.play.options
    if here and (len(here) + options.computers > 1 or options.people == 1):
        return start(record, here, at_id, now)
    if now + LEEWAY < record.play.starts_at:
        return lobby_step(now, [*sides.kept(record, seated), TooFewAnswered()], seated)
    if not here:
        return lobby_step(now, [TooFewAnswered(), Ended(Ending.IDLE)])
    events: list[Event] = [*sides.kept(record, here), Planned(0), TooFewAnswered()]
    return lobby_step(now, events, here)
