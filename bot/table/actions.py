"""The commands and buttons of a game under way. Each gives the step to store, or is refused."""

from bot.table.attempts import with_reading
from bot.table.lobby import Act, seat_for, step_by
from bot.table.outgoing import No, Refusal
from bot.table.record import Record, Step
from bot.table.turn_timer import TurnTimer
from referee.endless import Endless
from referee.events import Ended, Ending, Hinted
from referee.hints import HINTS_EACH, hint_for
from referee.words import Kind, read


def stop(record: Record, act: Act, *, is_moderator: bool) -> Step:
    seat = record.seat_of(act.user)
    if not seat and not is_moderator:
        raise Refusal(No.CANNOT_STOP)
    # A latecomer has no rating at stake, and could end the game for a friend who has.
    if seat in record.game.latecomers and not is_moderator:
        raise Refusal(No.CAME_LATE)
    # Nor can a moderator who is already out undo their loss.
    seat = record.users.index(act.user) + 1 if act.user in record.users else 0
    return step_by(record, [Ended(Ending.STOPPED, stopped_by=seat)], act)


def check_word(record: Record, act: Act, text: str) -> str:
    """For a word sent by command, which the bot will show. The judge still has the last say."""
    game = record.game
    reading = with_reading(game, read(text, game.language))
    if act.user in record.banned:
        raise Refusal(No.BANNED)
    if not game.options.endless and _player(record, act) != game.seat:
        raise Refusal(No.NOT_YOUR_TURN)
    if reading.kind is not Kind.WORD:
        raise Refusal(No.NOT_A_WORD)
    if game.vocabulary.refuses(reading.word):
        raise Refusal(No.BLOCKED)
    return reading.typed or reading.word


def offer_to_stop(record: Record, act: Act) -> Step:
    seat = _player(record, act)
    events = record.game.offer_to_stop(seat)
    if seat in record.game.offers and not isinstance(events[0], Ended):
        raise Refusal(No.ALREADY_VOTED)
    return step_by(record, events, act)


def challenge(record: Record, act: Act) -> Step | None:
    """None if the word stands."""
    game, seat = record.game, _player(record, act)
    if not game.has_list:
        raise Refusal(No.NO_LIST)
    if game.options.checks_words:
        raise Refusal(No.ALREADY_CHECKED)
    if not game.before or game.moves[-1].seat not in game.lives:
        raise Refusal(No.NOTHING_TO_CHALLENGE)
    if game.moves[-1].seat == seat and len(game.people_playing()) > 1:
        raise Refusal(No.OWN_CHALLENGE)
    events = game.challenge()
    return step_by(record, events, act) if events else None


def hint(record: Record, act: Act) -> Step | None:
    """None if they have already taken this turn's."""
    game, seat = record.game, _player(record, act)
    if not game.has_list:
        raise Refusal(No.NO_LIST)
    if seat != game.seat:
        raise Refusal(No.NOT_YOUR_TURN)
    if not game.hinted and game.hints.count(seat) >= HINTS_EACH:
        raise Refusal(No.NO_HINTS_LEFT)
    if not hint_for(game):
        raise Refusal(No.NO_HINT)
    return None if game.hinted else step_by(record, [Hinted(seat)], act)


def drop(record: Record, act: Act, turn: int) -> Step:
    game = record.game
    if _presser(record, act, turn) == game.seat:
        raise Refusal(No.OWN_TURN)
    if game.queries:
        raise Refusal(No.AWAITS_VOTE)
    return step_by(record, game.leave(game.seat, absent=True), act)


def allow(record: Record, act: Act, timer: TurnTimer, turn: int, number: int) -> Step:
    game, seat = record.game, _presser(record, act, turn)
    word = game.queries[number]
    if timer.is_late(act.id):
        raise Refusal(No.OLD_TURN)
    if game.vocabulary.refuses(word):
        raise Refusal(No.BLOCKED)
    if seat not in game.voters():
        raise Refusal(No.OWN_WORD)
    if events := game.vote(seat, word):
        return step_by(record, events, act)
    raise Refusal(No.ALREADY_VOTED)


def restore(record: Record, act: Act) -> Step:
    assert isinstance(record.game, Endless)
    if events := record.game.restore():
        return step_by(record, events, act)
    raise Refusal(No.NOTHING_TO_RESTORE)


def _player(record: Record, act: Act) -> int:
    if not record.game.started:
        raise Refusal(No.NOT_STARTED)
    return seat_for(record, act)


def _presser(record: Record, act: Act, turn: int) -> int:
    if record.game.turn != turn:
        raise Refusal(No.OLD_TURN)
    return seat_for(record, act)
