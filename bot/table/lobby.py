"""Taking and giving up seats. Each action gives the step to store, or is refused."""

from typing import NamedTuple

from bot.table.notices import No, Refusal
from bot.table.record import Record, Step
from referee.events import Ended, Ending, Event, TurnOpened


class Act(NamedTuple):
    """A command or a button press."""

    user: int
    id: int
    now: float


def join(record: Record, act: Act) -> Step:
    if record.game.started:
        raise Refusal(No.ALREADY_STARTED)
    if record.seat_of(act.user):
        raise Refusal(No.ALREADY_SEATED)
    return _reseat(record, [*record.users, act.user], act)


def leave(record: Record, act: Act) -> Step:
    seat = seat_for(record, act)
    if record.game.started:
        return step_by(record, record.game.leave(seat), act)
    if others := [user for user in record.users if user != act.user]:
        return _reseat(record, others, act)
    return step_by(record, [Ended(Ending.STOPPED)], act)


def leave_lobby(record: Record, act: Act) -> Step:
    """The card's Leave button, which must not cost a loss when the game has just begun."""
    if record.game.started:
        raise Refusal(No.USE_LEAVEGAME)
    return leave(record, act)


def start_now(record: Record, act: Act) -> Step:
    if record.game.started:
        raise Refusal(No.ALREADY_STARTED)
    if record.seat_of(act.user) != 1:
        raise Refusal(No.NOT_THE_STARTER)
    return start(record, record.users, act.id, act.now)


def start(record: Record, users: list[int | None], at_id: int | None, now: float) -> Step:
    events = record.game.start(len(users), seed=record.id)
    # Until its thread exists, nothing that is said can be a move.
    step = record.step_for(events, None if record.home_id is None else at_id, now)
    return step._replace(users=users)


def seat_for(record: Record, act: Act) -> int:
    if seat := record.seat_of(act.user):
        return seat
    raise Refusal(No.NOT_SEATED)


def step_by(record: Record, events: list[Event], act: Act) -> Step:
    return record.step_for(events, act.id if isinstance(events[-1], TurnOpened) else None, act.now)


def _reseat(record: Record, users: list[int | None], act: Act) -> Step:
    if len(users) >= (seats := record.game.options.people):
        return start(record, users[:seats], act.id, act.now)
    return Step((), 0, False, act.now, users)
