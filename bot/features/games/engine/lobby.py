"""Taking and giving up seats. Each action gives the step to store, or is refused."""

import math
from dataclasses import replace

from bot.channel.engine.record import Actor, Step
from bot.channel.engine.refusals import BANNED, NOT_SEATED, NOT_STARTED
from bot.errors import Refusal
from bot.features.games.engine import planned, sides
from bot.features.games.engine.record import GameRecord
from bot.features.games.engine.refusals import (
    ALONE,
    ALREADY_PLAYING,
    ALREADY_STARTED,
    CALL_IS_OVER,
    EMPTY_TEAM,
    FULL,
    JOIN_LATE,
    NO_OTHER_TEAM,
    NO_RETURN,
    NO_TEAMS,
    NOT_HERE_YET,
    NOT_THE_STARTER,
    STARTS_WHEN_ALL_HERE,
    STARTS_WHEN_DUE,
    STARTS_WHEN_FULL,
    STARTS_WHEN_PRESSED,
    USE_LEAVEGAME,
    too_early_to_free,
)
from bot.features.games.engine.roll_call import (
    call_ends_at,
    call_or_start,
    end_call,
    lobby_step,
    long_unseen,
    start,
)
from bot.times import time_of
from referee.game.events import Left, RollCall, SidesChosen
from referee.game.game import GamePlay, shortest_clock
from referee.options import MAX_SEATS, Options
from referee.play.events import Ended, Ending, Event


def join(record: GameRecord, actor: Actor) -> Step:
    if actor.user in record.banned:
        raise Refusal(BANNED)
    _check_is_open(record, actor)
    if planned.is_called(record, actor.user):
        return answer_call(record, actor)
    if record.seat_of(actor.user):
        raise Refusal(already_seated(record))
    if len(record.users) >= record.play.options.people:
        raise Refusal(FULL)
    return _reseat(record, [*record.users, actor.user], actor)


def already_seated(record: GameRecord) -> str:
    """The answer to a second Join, which says what the lobby is waiting for."""
    if record.play.awaited:
        return STARTS_WHEN_ALL_HERE
    if record.play.starts_at:
        return STARTS_WHEN_DUE
    return STARTS_WHEN_FULL if record.play.options.players else STARTS_WHEN_PRESSED


def may_join_late(record: GameRecord, user_id: int) -> bool:
    is_new = not record.has_sat(user_id) and user_id not in record.banned
    return is_new and len(record.play.seats) < MAX_SEATS


def join_late(record: GameRecord, actor: Actor) -> Step:
    game = record.play
    if not game.started or actor.user in record.banned:
        return join(record, actor)
    if actor.user in record.users:
        raise Refusal(ALREADY_PLAYING if record.seat_of(actor.user) else NO_RETURN)
    if len(game.seats) >= MAX_SEATS:
        raise Refusal(FULL)
    return record.step_for(game.join(), None, actor.now, actor.user)


def leave(record: GameRecord, actor: Actor, *, moderator: int = 0) -> Step:
    """Someone gives up their seat or, if a moderator is named, is taken out of it."""
    seat = seat_for(record, actor)
    if record.play.started:
        events = record.play.leave(seat, removed=bool(moderator))
        if moderator != actor.user and record.has_sat(moderator):
            events = _by_an_opponent(record.play, events, record.users.index(moderator) + 1)
        return record.step_by(actor, events)
    if others := [user for user in record.users if user != actor.user]:
        return _reseat(record, others, actor)
    return record.step_by(actor, [Ended(Ending.STOPPED)])


def leave_lobby(record: GameRecord, actor: Actor) -> Step:
    """The card's Leave button, which must not cost a loss when the game has just begun."""
    if record.play.started:
        raise Refusal(USE_LEAVEGAME)
    return leave(record, actor)


def switch_sides(record: GameRecord, actor: Actor, side: int) -> Step | None:
    """Move to this side. There is no step for someone who is on it already."""
    seat, before = _seat_in_lobby(record, actor), sides.shown(record)
    if not before:
        raise Refusal(NO_TEAMS)
    if before[seat - 1] == side:
        return None
    people = len(record.users)
    chosen = SidesChosen((*before[: seat - 1], side, *before[seat:people]))
    # The mode would fill an empty side by moving someone who never asked for it.
    if record.play.after([chosen]).sides_at_start(people)[:people] != chosen.sides:
        raise Refusal(EMPTY_TEAM)
    return lobby_step(actor.now, [chosen])


def start_now(record: GameRecord, actor: Actor, *, even_alone: bool = False) -> Step:
    check_starter(record, actor)
    if len(record.users) + record.play.options.computers == 1:
        if sides.shown(record):
            raise Refusal(NO_OTHER_TEAM)
        if not even_alone:
            raise Refusal(ALONE)
    if record.play.starts_at and len(record.users) > 1:
        return planned.start_early(record, actor)
    return call_or_start(record, record.users, actor)


def change_options(record: GameRecord, actor: Actor, options: Options) -> Step:
    check_starter(record, actor)
    if len(record.users) > options.people:
        raise Refusal(FULL)
    if record.play.starts_at:
        record.note_seen(actor)
        return lobby_step(actor.now, (), options=options)
    # If computers take the last seats, the table starts the game, unless it has to call the roll.
    awaited = long_unseen(record, record.users, actor) if options.timer else ()
    if awaited and len(record.users) == options.people:
        return lobby_step(actor.now, [RollCall(awaited, True)], options=options)
    return lobby_step(actor.now, end_call(record), options=options)


def bind(record: GameRecord, actor: Actor, options: Options) -> Step:
    """Give a lobby the options that a server has just locked.

    It is closed instead if it would have to move, change its language, or start unasked.
    """
    old = record.play.options
    is_elsewhere = (options.language, options.thread) != (old.language, old.thread)
    is_too_quick = options.timer and shortest_clock(options) <= record.channel.slow_mode
    seats_needed = len(record.users) + (0 if record.play.starts_at else 1)
    if is_elsewhere or is_too_quick or seats_needed > options.people:
        return record.step_by(actor, [Ended(Ending.STOPPED)])
    return lobby_step(actor.now, (), options=options)


def answer_call(record: GameRecord, actor: Actor) -> Step:
    seat = _seat_in_lobby(record, actor)
    if not record.play.awaited:
        raise Refusal(CALL_IS_OVER)
    if record.play.starts_at:
        return planned.reseat(record, record.users, actor)
    if others := tuple(other for other in record.play.awaited if other != seat):
        return lobby_step(actor.now, [RollCall(others)])
    return start(record, record.users, actor.id, actor.now)


def free_seats(record: GameRecord, actor: Actor) -> Step:
    """Those who did not answer the call lose their seats, and nothing else."""
    awaited = record.play.awaited
    if _seat_in_lobby(record, actor) in awaited:
        raise Refusal(NOT_HERE_YET)
    if not awaited:
        raise Refusal(CALL_IS_OVER)
    if (seconds := call_ends_at(record) - time_of(actor.id)) > 0:
        raise Refusal(too_early_to_free(math.ceil(seconds)))
    return _reseat(record, [u for s, u in enumerate(record.users, 1) if s not in awaited], actor)


def seat_for(record: GameRecord, actor: Actor) -> int:
    if seat := record.seat_of(actor.user):
        return seat
    raise Refusal(NOT_SEATED)


def seat_in_game(record: GameRecord, actor: Actor) -> int:
    if not record.play.started:
        raise Refusal(NOT_STARTED)
    return seat_for(record, actor)


def _by_an_opponent(game: GamePlay, events: list[Event], seat: int) -> list[Event]:
    """A moderator who takes their last opponent out has stopped the game, and has not won it."""
    left, *following = events
    assert isinstance(left, Left)
    own, other = game.side_of(seat), game.side_of(left.seat)
    if following == [Ended(Ending.PLAYED_OUT, tuple(game.seats_of(own)))]:
        if game.points[own] < game.points[other] or game.lives[own] < game.lives[other]:
            return game.stop(seat)  # They were behind, so they concede.
        following = [Ended(Ending.STOPPED)]
    return [replace(left, removed_by=seat), *following]


def _seat_in_lobby(record: GameRecord, actor: Actor) -> int:
    _check_is_open(record, actor)
    record.note_seen(actor)
    return seat_for(record, actor)


def check_starter(record: GameRecord, actor: Actor) -> None:
    _check_is_open(record, actor)
    if record.seat_of(actor.user) != 1:
        raise Refusal(NOT_THE_STARTER)


def _check_is_open(record: GameRecord, actor: Actor) -> None:
    if record.play.started:
        raise Refusal(JOIN_LATE if may_join_late(record, actor.user) else ALREADY_STARTED)


def _reseat(record: GameRecord, users: list[int | None], actor: Actor) -> Step:
    record.note_seen(actor)
    if record.play.starts_at:
        return planned.reseat(record, users, actor)
    if len(users) >= record.play.options.people:
        return call_or_start(record, users, actor)
    return lobby_step(actor.now, [*sides.kept(record, users), *end_call(record)], users)
