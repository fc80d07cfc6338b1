"""Taking and giving up seats. Each action gives the step to store, or is refused."""

from typing import NamedTuple

from bot.table.outgoing import No, Refusal
from bot.table.record import Record, Step
from bot.table.states import time_of
from referee.events import Called, Ended, Ending, Event, TurnOpened
from referee.options import MAX_SEATS, Options

# Someone who has waited this long may have wandered off, and a clock would put them out.
STILL_THERE = 3 * 60


class Act(NamedTuple):
    """A command or a button press."""

    user: int
    id: int
    now: float


def join(record: Record, act: Act) -> Step:
    if act.user in record.banned:
        raise Refusal(No.BANNED)
    if record.game.started:
        raise Refusal(No.ALREADY_STARTED)
    if record.seat_of(act.user):
        raise Refusal(No.ALREADY_SEATED)
    if len(record.users) >= record.game.options.people:
        raise Refusal(No.FULL)
    return _reseat(record, [*record.users, act.user], act)


def join_late(record: Record, act: Act) -> Step:
    game = record.game
    if not game.started or act.user in record.banned:
        return join(record, act)
    if act.user in record.users:
        raise Refusal(No.ALREADY_PLAYING if record.seat_of(act.user) else No.NO_RETURN)
    if len(game.seats) >= MAX_SEATS:
        raise Refusal(No.FULL)
    computers = [0] * (len(game.seats) - len(record.users))
    return step_by(record, game.join(), act)._replace(users=[*record.users, *computers, act.user])


def leave(record: Record, act: Act, *, removed: bool = False) -> Step:
    seat = seat_for(record, act)
    if record.game.started:
        return step_by(record, record.game.leave(seat, removed=removed), act)
    if others := [user for user in record.users if user != act.user]:
        return _reseat(record, others, act)
    return step_by(record, [Ended(Ending.STOPPED)], act)


def leave_lobby(record: Record, act: Act) -> Step:
    """The card's Leave button, which must not cost a loss when the game has just begun."""
    if record.game.started:
        raise Refusal(No.USE_LEAVEGAME)
    return leave(record, act)


def start_now(record: Record, act: Act, *, even_alone: bool = False) -> Step:
    _check_starter(record, act)
    if len(record.users) + record.game.options.computers == 1 and not even_alone:
        raise Refusal(No.ALONE)
    return _call_or_start(record, record.users, act)


def change_options(record: Record, act: Act, options: Options) -> Step:
    _check_starter(record, act)
    if len(record.users) > options.people:
        raise Refusal(No.FULL)
    return Step([Called()] if record.game.awaited else (), 0, False, act.now, options=options)


def answer_call(record: Record, act: Act) -> Step:
    seat = _seat_in_lobby(record, act)
    if not record.game.awaited:
        raise Refusal(No.OLD_TURN)
    if others := tuple(other for other in record.game.awaited if other != seat):
        return Step([Called(others)], 0, False, act.now)
    return start(record, record.users, act.id, act.now)


def free_seats(record: Record, act: Act) -> Step:
    """Those who did not answer the call lose their seats, and nothing else."""
    awaited = record.game.awaited
    if _seat_in_lobby(record, act) in awaited:
        raise Refusal(No.NOT_HERE_YET)
    if not awaited:
        raise Refusal(No.OLD_TURN)
    return _reseat(record, [u for s, u in enumerate(record.users, 1) if s not in awaited], act)


def is_ready(record: Record) -> bool:
    options = record.game.options
    return options.endless or (len(record.users) == options.people and not record.game.awaited)


def start(record: Record, users: list[int | None], at_id: int | None, now: float) -> Step:
    if record.went_first and users[0] == record.went_first:
        users = [*users[1:], users[0]]
    events = record.game.start(len(users) or 1, seed=record.id)
    # Until its thread exists, nothing that is said can be a move.
    step = record.step_for(events, None if record.home_id is None else at_id, now)
    return step._replace(users=users)


def seat_for(record: Record, act: Act) -> int:
    if seat := record.seat_of(act.user):
        return seat
    raise Refusal(No.NOT_SEATED)


def step_by(record: Record, events: list[Event], act: Act) -> Step:
    return record.step_for(events, act.id if isinstance(events[-1], TurnOpened) else None, act.now)


def _seat_in_lobby(record: Record, act: Act) -> int:
    if record.game.started:
        raise Refusal(No.ALREADY_STARTED)
    record.seen_at[act.user] = act.now
    return seat_for(record, act)


def _check_starter(record: Record, act: Act) -> None:
    if record.game.started or record.seat_of(act.user) != 1:
        raise Refusal(No.ALREADY_STARTED if record.game.started else No.NOT_THE_STARTER)


def _reseat(record: Record, users: list[int | None], act: Act) -> Step:
    record.seen_at[act.user] = act.now
    if len(users) >= record.game.options.people:
        return _call_or_start(record, users, act)
    return Step([Called()] if record.game.awaited else (), 0, False, act.now, users)


def _call_or_start(record: Record, users: list[int | None], act: Act) -> Step:
    record.seen_at[act.user] = act.now
    waits = [act.now - record.seen_at.get(user or 0, time_of(record.id)) for user in users]
    awaited = tuple(seat for seat, wait in enumerate(waits, 1) if wait > STILL_THERE)
    if awaited and record.game.options.timer:
        return Step([Called(awaited, awaited != record.game.awaited)], 0, False, act.now, users)
    return start(record, users, act.id, act.now)
