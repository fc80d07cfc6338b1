"""Taking and giving up seats. Each action gives the step to store, or is refused."""

from dataclasses import replace
from typing import NamedTuple

from bot.table.inputs import time_of
from bot.table.record import Record, Step
from bot.table.refusals import Reason, Refusal
from referee.demands import shortest_clock
from referee.events import Ended, Ending, Event, Left, RollCall, TurnOpened
from referee.game import Game
from referee.options import MAX_SEATS, Options

# Someone who has waited this long may have wandered off, and a clock would put them out.
STILL_THERE = 3 * 60


class Actor(NamedTuple):
    """Who used a command or pressed a button, with the id and the time of that."""

    user: int
    id: int
    now: float


def join(record: Record, actor: Actor) -> Step:
    if actor.user in record.banned:
        raise Refusal(Reason.BANNED)
    if record.game.started:
        raise Refusal(Reason.ALREADY_STARTED)
    if record.seat_of(actor.user):
        raise Refusal(Reason.ALREADY_SEATED)
    if len(record.users) >= record.game.options.people:
        raise Refusal(Reason.FULL)
    return _reseat(record, [*record.users, actor.user], actor)


def join_late(record: Record, actor: Actor) -> Step:
    game = record.game
    if not game.started or actor.user in record.banned:
        return join(record, actor)
    if actor.user in record.users:
        raise Refusal(Reason.ALREADY_PLAYING if record.seat_of(actor.user) else Reason.NO_RETURN)
    if len(game.seats) >= MAX_SEATS:
        raise Refusal(Reason.FULL)
    computers = [0] * (len(game.seats) - len(record.users))
    return step_by(record, game.join(), actor)._replace(
        users=[*record.users, *computers, actor.user]
    )


def leave(record: Record, actor: Actor, *, moderator: int = 0) -> Step:
    """Someone gives up their seat or, if a moderator is named, is taken out of it."""
    seat = seat_for(record, actor)
    if record.game.started:
        events = record.game.leave(seat, removed=bool(moderator))
        if moderator != actor.user and record.has_sat(moderator):
            events = _by_an_opponent(record.game, events, record.users.index(moderator) + 1)
        return step_by(record, events, actor)
    if others := [user for user in record.users if user != actor.user]:
        return _reseat(record, others, actor)
    return step_by(record, [Ended(Ending.STOPPED)], actor)


def leave_lobby(record: Record, actor: Actor) -> Step:
    """The card's Leave button, which must not cost a loss when the game has just begun."""
    if record.game.started:
        raise Refusal(Reason.USE_LEAVEGAME)
    return leave(record, actor)


def start_now(record: Record, actor: Actor, *, even_alone: bool = False) -> Step:
    check_starter(record, actor)
    if len(record.users) + record.game.options.computers == 1 and not even_alone:
        raise Refusal(Reason.ALONE)
    return _call_or_start(record, record.users, actor)


def change_options(record: Record, actor: Actor, options: Options) -> Step:
    check_starter(record, actor)
    if len(record.users) > options.people:
        raise Refusal(Reason.FULL)
    # If computers take the last seats, the table starts the game, unless it has to call the roll.
    awaited = _awaited(record, record.users, actor) if options.timer else ()
    if awaited and len(record.users) == options.people:
        return Step([RollCall(awaited, True)], 0, False, actor.now, options=options)
    return Step([RollCall()] if record.game.awaited else (), 0, False, actor.now, options=options)


def bind(record: Record, actor: Actor, options: Options) -> Step:
    """Give a lobby the options that a server has just locked.

    It is closed instead if it would have to move, change its language, or start unasked.
    """
    old = record.game.options
    is_elsewhere = (options.language, options.thread) != (old.language, old.thread)
    is_too_quick = options.timer and shortest_clock(options) <= record.channel.slow_mode
    if is_elsewhere or is_too_quick or len(record.users) >= options.people:
        return step_by(record, [Ended(Ending.STOPPED)], actor)
    return Step((), 0, False, actor.now, options=options)


def answer_call(record: Record, actor: Actor) -> Step:
    seat = _seat_in_lobby(record, actor)
    if not record.game.awaited:
        raise Refusal(Reason.OLD_TURN)
    if others := tuple(other for other in record.game.awaited if other != seat):
        return Step([RollCall(others)], 0, False, actor.now)
    return start(record, record.users, actor.id, actor.now)


def free_seats(record: Record, actor: Actor) -> Step:
    """Those who did not answer the call lose their seats, and nothing else."""
    awaited = record.game.awaited
    if _seat_in_lobby(record, actor) in awaited:
        raise Refusal(Reason.NOT_HERE_YET)
    if not awaited:
        raise Refusal(Reason.OLD_TURN)
    return _reseat(record, [u for s, u in enumerate(record.users, 1) if s not in awaited], actor)


def is_ready(record: Record) -> bool:
    game = record.game
    is_full = len(record.users) == game.options.people and not game.awaited
    return is_full or not game.mode.has_lobby


def start(record: Record, users: list[int | None], at_id: int | None, now: float) -> Step:
    if went_first := record.went_first:
        # In a rematch, whoever has waited longest for it goes first.
        waits = [went_first.index(u) if u in went_first else len(went_first) for u in users]
        first = waits.index(max(waits))
        users = [*users[first:], *users[:first]]
    events = record.game.start(len(users) or 1, seed=record.id)
    # Until its thread exists, nothing that is said can be a move.
    step = record.step_for(events, None if record.home_id is None else at_id, now)
    return step._replace(users=users)


def seat_for(record: Record, actor: Actor) -> int:
    if seat := record.seat_of(actor.user):
        return seat
    raise Refusal(Reason.NOT_SEATED)


def step_by(record: Record, events: list[Event], actor: Actor) -> Step:
    return record.step_for(
        events, actor.id if isinstance(events[-1], TurnOpened) else None, actor.now
    )


def _by_an_opponent(game: Game, events: list[Event], seat: int) -> list[Event]:
    """A moderator who takes their last opponent out has stopped the game, and has not won it."""
    left, *following = events
    assert isinstance(left, Left)
    if following == [Ended(Ending.PLAYED_OUT, winners=(seat,))]:
        if game.points[seat] < game.points[left.seat] or game.lives[seat] < game.lives[left.seat]:
            return game.stop(seat)  # They were behind, so they concede.
        following = [Ended(Ending.STOPPED)]
    return [replace(left, removed_by=seat), *following]


def _seat_in_lobby(record: Record, actor: Actor) -> int:
    if record.game.started:
        raise Refusal(Reason.ALREADY_STARTED)
    record.seen_at[actor.user] = actor.now
    return seat_for(record, actor)


def check_starter(record: Record, actor: Actor) -> None:
    if record.game.started or record.seat_of(actor.user) != 1:
        raise Refusal(Reason.ALREADY_STARTED if record.game.started else Reason.NOT_THE_STARTER)


def _reseat(record: Record, users: list[int | None], actor: Actor) -> Step:
    record.seen_at[actor.user] = actor.now
    if len(users) >= record.game.options.people:
        return _call_or_start(record, users, actor)
    return Step([RollCall()] if record.game.awaited else (), 0, False, actor.now, users)


def _awaited(record: Record, users: list[int | None], actor: Actor) -> tuple[int, ...]:
    record.seen_at[actor.user] = actor.now
    waits = [actor.now - record.seen_at.get(user or 0, time_of(record.id)) for user in users]
    return tuple(seat for seat, wait in enumerate(waits, 1) if wait > STILL_THERE)


def _call_or_start(record: Record, users: list[int | None], actor: Actor) -> Step:
    awaited = _awaited(record, users, actor)
    if awaited and record.game.options.timer:
        return Step([RollCall(awaited, awaited != record.game.awaited)], 0, False, actor.now, users)
    return start(record, users, actor.id, actor.now)
