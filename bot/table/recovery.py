"""Catches the database up with a channel that has been told more than is stored."""

from contextlib import suppress

from bot.table import chains
from bot.table.inbox import Inbox
from bot.table.inputs import Message, Sign, time_of
from bot.table.lobby import Actor, join_late
from bot.table.outbox import Outbox
from bot.table.outgoing import MessageKind, Outage
from bot.table.record import Record, Step
from bot.table.refusals import Refusal
from referee import computer
from referee.chain import Fault
from referee.events import Event

# The bot says that a word could not be saved within this many seconds of it.
ANSWERED_WITHIN = 60


class Recovery:
    """Reads the bot's own messages from before a restart, which the database may know nothing of.

    That is so after a backup is restored, and after a word was refused because the disk was full.
    People go by what the channel shows, so the channel wins.
    """

    def __init__(self, record: Record, inbox: Inbox, outbox: Outbox, restarted_at: float) -> None:
        self._record, self._inbox, self._outbox = record, inbox, outbox
        self._restarted_at = restarted_at
        self._has_signs = False

    def was_refused(self, word: Message) -> bool:
        """Whether the bot went on to say that it could not save this."""
        refusal, until = (Sign.UNSAVED, word.author), time_of(word.id) + ANSWERED_WITHIN
        later = (m for m in self._inbox.waiting if time_of(m.id) <= until)
        return word.id > self._record.cursor and any(refusal in m.signs for m in later)

    def is_not_stored(self, own: Message) -> bool:
        record = self._record
        is_past_bookmark = own.id > record.bookmark.said_id and own.id >= record.cursor
        is_old = time_of(own.id) <= self._restarted_at
        return is_past_bookmark and is_old and not self._outbox.is_open_send(own)

    def step_announced_by(self, own: Message, now: float) -> Step | None:
        """The next step that this message announced. What is left of it goes back to the inbox."""
        record, game = self._record, self._record.game
        if own.kind is MessageKind.RECAP and record.ending_id:
            record.recap_id = own.id  # A pardon has to delete it.
        if own.signs and game.is_computer(game.seat) and not game.ended:
            self._inbox.put(own)
            # A computer's choice depends only on the game, so it is the same again.
            return record.step_for(computer.move(game), own.id, now)
        for number, (sign, user) in enumerate(own.signs, 1):
            self._has_signs |= sign not in (Sign.UNSAVED, Sign.COMPUTER, Sign.REMINDER)
            if not game.ended and (step := self._step_for(sign, Actor(user, own.id, now))):
                self._inbox.put(own._replace(signs=own.signs[number:]))
                return step
        if self._has_signs:
            self._has_signs, self._inbox.outage = False, Outage()
            self._outbox.skip_all(own)
        return None

    def _step_for(self, sign: Sign, actor: Actor) -> Step | None:
        record = self._record
        if sign is Sign.JOINED and record.game.started:
            with suppress(Refusal):
                return join_late(record, actor)
        if sign is Sign.UNDONE and (past := chains.restorable_here(record, actor.now)):
            # The channel does not say which run it was, so it is taken to be the longest.
            return chains.restore(record, actor, past[0])
        events = self._events_for(sign, actor)
        return record.step_for(events, actor.id, actor.now, actor.user) if events else None

    def _events_for(self, sign: Sign, actor: Actor) -> list[Event]:
        record, game, outage, user = self._record, self._record.game, self._inbox.outage, actor.user
        seat = record.seat_for_word(user)
        match sign:
            case Sign.MISTAKE if outage and user in outage.mistakes:
                return outage.mistakes[user]
            case Sign.MISTAKE if record.may_play(user) and game.mode.is_on_turn(game, seat):
                # The time ran out, they gave up, or the word has been deleted since.
                fault = Fault.OUT_OF_TIME if game.is_timed else Fault.GAVE_UP
                return game.slip(fault, seat=seat, now=time_of(actor.id))
            case Sign.LEFT if game.started and record.seat_of(user):
                return game.leave(seat)
            case Sign.UNDONE if user and game.before and game.moves[-1].seat == seat:
                return game.challenge()
            case Sign.PARDONED:
                return game.pardon(by_self=len(game.people_playing()) == 1)
            case Sign.ENDED:
                return game.stop(seat if record.has_sat(user) else 0)
        return []
