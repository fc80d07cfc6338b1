"""What a player can do by command in both a game and an endless chain."""

from bot.channel.engine.record import PARDON_SECONDS, Actor, Record, Step
from bot.channel.engine.refusals import (
    BANNED,
    BLOCKED,
    NO_DIGITS,
    NO_HINT,
    NO_HINT_ON_A_TOPIC,
    NOT_A_WORD,
    NOT_SEATED,
    NOT_STARTED,
    OLD_TURN,
    TOO_LATE_TO_PARDON,
)
from bot.errors import Refusal
from bot.times import time_of
from referee.moves.rulings import read_for
from referee.play.events import Slipped
from referee.play.hints import hint_for
from referee.words.reading import Kind


def check_word(record: Record, actor: Actor, text: str) -> str:
    """Check a word sent by /play, and give it as it is to be shown. It is judged afterwards."""
    play = record.play
    reading = read_for(play, text, by_command=True)
    _check_is_on_turn(record, actor)
    if actor.id <= record.opened_at or play.ended:
        raise Refusal(OLD_TURN)
    if reading.kind is not Kind.WORD:
        has_digits = play.options.topic and any(map(str.isdigit, text))
        raise Refusal(NO_DIGITS if has_digits else NOT_A_WORD)
    if play.vocabulary.refuses(reading.word):
        raise Refusal(BLOCKED)
    return reading.typed or reading.word


def hint(record: Record, actor: Actor) -> Step | None:
    """Take a hint. This gives None if nothing changes, because they have had it already."""
    play, seat = record.play, record.seat_for_word(actor.user)
    if play.options.topic:
        raise Refusal(NO_HINT_ON_A_TOPIC)
    _check_is_on_turn(record, actor)
    if not (record.has_sat(actor.user) or record.hint_takes_a_seat):
        raise Refusal(NOT_SEATED)
    if not play.has_hint(seat) and record.hints_left(actor.user, actor.now) <= 0:
        raise Refusal(record.no_hints_left)
    if not hint_for(play):
        raise Refusal(NO_HINT)
    events = play.hint(seat, actor.now)
    return record.step_for(events, None, actor.now, actor.user) if events else None


def check_is_in_time(actor: Actor, verdict_id: int) -> None:
    if time_of(actor.id) > time_of(verdict_id) + PARDON_SECONDS:
        raise Refusal(TOO_LATE_TO_PARDON)


def pardonable(record: Record, slip_id: int, verdict_id: int) -> Slipped | None:
    """The mistake in one message, which the other announced, unless play has moved on from it."""
    # A mistake that was recovered from the channel is stored under the id of its verdict.
    undo = record.play.undo
    return undo.slip if undo and record.slip_id in (slip_id, verdict_id) else None


def _check_is_on_turn(record: Record, actor: Actor) -> None:
    if actor.user in record.banned:
        raise Refusal(BANNED)
    if not record.play.started:
        raise Refusal(NOT_STARTED)
    if not record.may_play(actor.user):
        raise Refusal(NOT_SEATED)
    if not record.play.is_on_turn(record.seat_of(actor.user)):
        raise Refusal(record.not_on_turn)
