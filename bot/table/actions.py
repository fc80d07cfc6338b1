"""The commands and buttons of a game under way. Each gives the step to store, or is refused."""

from bot.table import chains
from bot.table.allowances import hints_left
from bot.table.inputs import time_of
from bot.table.lobby import Actor, seat_for, step_by
from bot.table.outgoing import MessageKind
from bot.table.record import Posted, Record, Step
from bot.table.refusals import Reason, Refusal
from bot.table.turn_timer import PATIENCE
from referee.chain import Fault
from referee.events import Ended, Event, Hinted, Returned
from referee.hints import hint_for
from referee.moves import read_for
from referee.words import Kind

PARDON_SECONDS = 60


def stop(record: Record, actor: Actor, *, is_moderator: bool) -> Step:
    seat = record.seat_of(actor.user)
    if not seat and not is_moderator:
        raise Refusal(Reason.CANNOT_STOP)
    # A latecomer has no rating at stake, and could end the game for a friend who has.
    if seat in record.game.latecomers and not is_moderator:
        raise Refusal(Reason.CAME_LATE)
    # Nor can a moderator who is already out undo their loss.
    seat = record.users.index(actor.user) + 1 if actor.user in record.users else 0
    return step_by(record, record.game.stop(seat), actor)


def check_word(record: Record, actor: Actor, text: str) -> str:
    """Check a word sent by /play, and give it as it is to be shown. It is judged afterwards."""
    game = record.game
    reading = read_for(game, text, by_command=True)
    if actor.user in record.banned:
        raise Refusal(Reason.BANNED)
    if not game.started or not record.may_play(actor.user):
        raise Refusal(Reason.NOT_SEATED if game.started else Reason.NOT_STARTED)
    if not game.mode.is_on_turn(game, record.seat_of(actor.user)):
        raise Refusal(Reason.NOT_YOUR_TURN if game.seat else Reason.TWICE)
    if actor.id <= record.opened_at or game.ended:
        raise Refusal(Reason.OLD_TURN)
    if reading.kind is not Kind.WORD:
        raise Refusal(Reason.NOT_A_WORD)
    if game.vocabulary.refuses(reading.word):
        raise Refusal(Reason.BLOCKED)
    return reading.typed or reading.word


def offer_lapses_at(record: Record) -> float:
    """An offer to stop stands for as long as a player may think before being reminded."""
    return record.offered_at + PATIENCE[record.game.options.pace].reminder


def vote_to_stop(record: Record, actor: Actor) -> Step:
    seat = _player(record, actor)
    has_lapsed = actor.now > offer_lapses_at(record)
    events = record.game.vote_to_stop(seat, has_lapsed=has_lapsed)
    if seat in record.game.stop_votes and not (has_lapsed or isinstance(events[0], Ended)):
        raise Refusal(Reason.ALREADY_VOTED)
    return step_by(record, events, actor)


def challenge(record: Record, actor: Actor) -> Step | None:
    """Challenge the last word. This gives None if the word stands."""
    game, seat = record.game, _player(record, actor)
    if game.options.checks_words:
        raise Refusal(Reason.ALREADY_CHECKED)
    if not game.before or game.moves[-1].seat not in game.lives:
        raise Refusal(Reason.NOTHING_TO_CHALLENGE)
    if game.moves[-1].seat == seat and len(game.people_playing()) > 1:
        raise Refusal(Reason.OWN_CHALLENGE)
    events = game.challenge()
    return step_by(record, events, actor) if events else None


def hint(record: Record, actor: Actor) -> Step | None:
    """Take a hint, which also shows that the player is there. This gives None if neither is new."""
    game, mode, seat = record.game, record.game.mode, record.seat_for_word(actor.user)
    if not game.started:
        raise Refusal(Reason.NOT_STARTED)
    if not record.may_play(actor.user):
        raise Refusal(Reason.BANNED if actor.user in record.banned else Reason.NOT_SEATED)
    if not mode.is_on_turn(game, seat):
        raise Refusal(Reason.NOT_YOUR_TURN if game.seat else Reason.TWICE)
    if not mode.has_hint(game, seat) and hints_left(record, actor.user, actor.now) <= 0:
        raise Refusal(Reason.NO_HINTS_LEFT if game.seat else Reason.NO_HINTS_TODAY)
    if not hint_for(game):
        raise Refusal(Reason.NO_HINT)
    events: list[Event] = [] if mode.has_hint(game, seat) else [Hinted(seat, int(actor.now))]
    events += [Returned()] if game.reminded else []
    if not events:
        return None
    users = None if record.has_sat(actor.user) else [*record.users, actor.user]
    return step_by(record, events, actor)._replace(users=users)


def give_up(record: Record, actor: Actor, turn: int) -> Step:
    if _presser(record, actor, turn) != record.game.seat:
        raise Refusal(Reason.NOT_YOUR_TURN)
    return step_by(record, record.game.slip(Fault.GAVE_UP), actor)


def drop(record: Record, actor: Actor, turn: int) -> Step:
    game = record.game
    if _presser(record, actor, turn) == game.seat:
        raise Refusal(Reason.OWN_TURN)
    if not game.reminded:
        raise Refusal(Reason.STILL_HERE)
    return step_by(record, game.leave(game.seat, absent=True), actor)


def vote(
    record: Record, actor: Actor, deadline: float, turn: int, number: int, *, allows: bool
) -> Step:
    game, seat = record.game, _presser(record, actor, turn)
    word = game.unknown_words[number]
    if time_of(actor.id) > deadline:
        raise Refusal(Reason.OLD_TURN)
    if game.vocabulary.refuses(word):
        raise Refusal(Reason.BLOCKED)
    if seat not in game.voters():
        raise Refusal(Reason.OWN_WORD)
    if game.is_turned_down(word):
        raise Refusal(Reason.TURNED_DOWN)
    if events := game.vote(seat, word, allows=allows):
        return step_by(record, events, actor)
    raise Refusal(Reason.ALREADY_VOTED)


def pardon(record: Record, actor: Actor, slip_id: int, verdict_id: int) -> Step:
    """Take back the mistake in one message, which the other message announced."""
    game = record.game
    if time_of(actor.id) > time_of(verdict_id) + PARDON_SECONDS:
        raise Refusal(Reason.TOO_LATE_TO_PARDON)
    # A mistake that was recovered from the channel is stored under the id of its verdict.
    if not game.undo or record.slip_id not in (slip_id, verdict_id):
        return chains.pardon_break(record, actor, slip_id, verdict_id)
    slip, before = game.undo
    people = [record.user_in(seat) for seat in before.people_playing()]
    if not all(user and user not in record.banned for user in people):
        raise Refusal(Reason.MOVED_ON)  # Someone could no longer take their turn.
    if actor.user in record.banned:
        raise Refusal(Reason.BANNED)
    by_self = actor.user == record.user_in(slip.seat)
    # Someone who is out has nothing at stake, and could take a win from those who have.
    is_playing = actor.user in people or (game.anyone_may_play and record.has_sat(actor.user))
    if not is_playing or (by_self and people != [actor.user]):
        raise Refusal(Reason.OWN_PARDON)
    here = dict.fromkeys((verdict_id, record.ending_id, record.recap_id))
    stale = [Posted(record.channel_id, message_id) for message_id in here if message_id]
    if result_id := record.bookmark.result_id:
        stale.append(Posted(record.channel_for(MessageKind.RESULT), result_id))
    return step_by(record, game.pardon(by_self=by_self), actor)._replace(stale=tuple(stale))


def _player(record: Record, actor: Actor) -> int:
    if not record.game.started:
        raise Refusal(Reason.NOT_STARTED)
    return seat_for(record, actor)


def _presser(record: Record, actor: Actor, turn: int) -> int:
    if record.game.turn != turn:
        raise Refusal(Reason.OLD_TURN)
    return seat_for(record, actor)
