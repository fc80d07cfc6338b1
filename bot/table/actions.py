"""The commands and buttons of a game under way. Each gives the step to store, or is refused."""

from bot.table.clock import Clock
from bot.table.lobby import Act, seat_for, step_by
from bot.table.notices import No, Refusal
from bot.table.record import Record, Step
from referee.events import Ended, Ending


def stop(record: Record, act: Act, *, is_moderator: bool) -> Step:
    seat = record.seat_of(act.user)
    if not seat and not is_moderator:
        raise Refusal(No.CANNOT_STOP)
    return step_by(record, [Ended(Ending.STOPPED, stopped_by=seat)], act)


def drop(record: Record, act: Act, turn: int) -> Step:
    game = record.game
    if _presser(record, act, turn) == game.seat:
        raise Refusal(No.OWN_TURN)
    return step_by(record, game.leave(game.seat, absent=True), act)


def allow(record: Record, act: Act, clock: Clock, turn: int, number: int) -> Step:
    game, seat = record.game, _presser(record, act, turn)
    word = game.queries[number]
    if clock.is_late(act.id):
        raise Refusal(No.OLD_TURN)
    if word in game.vocabulary.blocked:
        raise Refusal(No.BLOCKED)
    if seat not in game.voters():
        raise Refusal(No.OWN_WORD)
    if events := game.vote(seat, word):
        return step_by(record, events, act)
    raise Refusal(No.ALREADY_VOTED)


def _presser(record: Record, act: Act, turn: int) -> int:
    if record.game.turn != turn:
        raise Refusal(No.OLD_TURN)
    return seat_for(record, act)
