"""The commands and buttons of a game under way. Each gives the step to store, or is refused."""

from itertools import filterfalse

from bot.channel.engine.actions import pardonable
from bot.channel.engine.bookmark import Posted
from bot.channel.engine.outgoing import MessageKind
from bot.channel.engine.record import Actor, Step
from bot.channel.engine.refusals import BANNED, BLOCKED, MOVED_ON, OLD_TURN, OWN_PARDON
from bot.errors import Refusal
from bot.features.games.engine.lobby import seat_for, seat_in_game
from bot.features.games.engine.record import GameRecord
from bot.features.games.engine.refusals import (
    ALREADY_CHECKED,
    ALREADY_VOTED,
    CAME_LATE,
    CANNOT_STOP,
    FOR_THE_OTHER_TEAM,
    NOT_THE_HOST,
    NOTHING_TO_CHALLENGE,
    OWN_CHALLENGE,
    OWN_TURN,
    OWN_WORD,
    STILL_HERE,
    TEAM_PLAYS_ON,
    TURNED_DOWN,
)
from bot.times import time_of
from referee.chain import Fault
from referee.game.events import CalledOff
from referee.play.events import Event


def stop(record: GameRecord, actor: Actor, *, is_moderator: bool) -> Step:
    game, seat = record.play, record.seat_of(actor.user)
    if not game.started and seat != 1 and not is_moderator:
        raise Refusal(NOT_THE_HOST)
    if not seat and not is_moderator:
        raise Refusal(CANNOT_STOP)
    own_seat = record.seat_for_word(actor.user) if record.has_sat(actor.user) else None
    if own_seat and game.started and not game.mode.may_stop(game, own_seat, is_moderator):
        if not seat:
            raise Refusal(TEAM_PLAYS_ON)
        return record.step_by(actor, game.leave(seat))
    if not game.started and game.starts_at and len(record.users) > 1:
        return record.step_by(actor, [CalledOff(), *game.stop(own_seat)])
    # A latecomer has no rating at stake, and could end the game for a friend who has.
    if seat in game.latecomers and not is_moderator:
        raise Refusal(CAME_LATE)
    # Nor can a moderator who is already out undo their loss.
    return record.step_by(actor, game.stop(own_seat))


def challenge(record: GameRecord, actor: Actor) -> Step | None:
    """Challenge the last word. This gives None if the word stands."""
    challenger(record, actor)
    events = record.play.challenge()
    return record.step_by(actor, events) if events else None


def challenger(record: GameRecord, actor: Actor) -> int:
    """The seat of someone who may challenge the last word. Anyone else is refused."""
    game, seat = record.play, seat_in_game(record, actor)
    if game.options.checks_words:
        raise Refusal(ALREADY_CHECKED)
    if not game.before or not game.may_play(game.moves[-1].seat):
        raise Refusal(NOTHING_TO_CHALLENGE)
    if seat not in game.voters(game.moves[-1].seat):
        raise Refusal(OWN_CHALLENGE)
    return seat


def give_up(record: GameRecord, actor: Actor, turn: int) -> Step:
    if not record.play.is_on_turn(seat := _presser(record, actor, turn)):
        raise Refusal(record.not_on_turn)
    return record.step_by(actor, record.play.slip(seat, Fault.GAVE_UP))


def drop(record: GameRecord, actor: Actor, turn: int) -> Step:
    game = record.play
    if game.is_on_turn(_presser(record, actor, turn)):
        raise Refusal(OWN_TURN)
    if not game.reminded:
        raise Refusal(STILL_HERE)
    events: list[Event] = []
    for seat in filterfalse(game.is_computer, game.asked):
        events += game.after(events).leave(seat, absent=True)
    return record.step_by(actor, events)


def vote(
    record: GameRecord, actor: Actor, deadline: float, turn: int, number: int, *, allows: bool
) -> Step:
    game, seat = record.play, _presser(record, actor, turn)
    word, author = [*game.unknown_words.items()][number]
    if time_of(actor.id) > deadline:
        raise Refusal(OLD_TURN)
    if game.vocabulary.refuses(word):
        raise Refusal(BLOCKED)
    if seat not in game.voters(author):
        raise Refusal(OWN_WORD)
    if game.is_turned_down(word):
        raise Refusal(TURNED_DOWN)
    if events := game.vote(seat, word, allows=allows):
        return record.step_by(actor, events)
    raise Refusal(ALREADY_VOTED)


def pardon(record: GameRecord, actor: Actor, slip_id: int, verdict_id: int) -> Step:
    """Take back the mistake in one message, which the other message announced."""
    game = record.play
    if not (slip := pardonable(record, slip_id, verdict_id)):
        raise Refusal(MOVED_ON)
    people = {record.user_in(seat): seat for seat in game.people_before_slip()}
    if not all(user and user not in record.banned for user in people):
        raise Refusal(MOVED_ON)  # Someone could no longer take their turn.
    if actor.user in record.banned:
        raise Refusal(BANNED)
    # Someone who is out has nothing at stake, and could take a win from those who have.
    rivals = [u for u, seat in people.items() if game.side_of(seat) != game.side_of(slip.seat)]
    if actor.user not in (rivals or people):
        raise Refusal(FOR_THE_OTHER_TEAM if game.sides and rivals else OWN_PARDON)
    step = record.step_by(actor, game.pardon(by_self=not rivals))
    return step._replace(stale=_made_untrue(record, verdict_id))


def _made_untrue(record: GameRecord, verdict_id: int) -> tuple[Posted, ...]:
    closing = (
        Posted(record.channel_for(kind), message_id)
        for kind, message_id in record.bookmark.posted.items()
        if message_id and kind is not MessageKind.CARD
    )
    return tuple(dict.fromkeys((Posted(record.channel_id, verdict_id), *closing)))


def _presser(record: GameRecord, actor: Actor, turn: int) -> int:
    if record.play.turn != turn:
        raise Refusal(OLD_TURN)
    return seat_for(record, actor)
