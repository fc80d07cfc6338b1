"""Catches the database up with a channel that has been told more than is stored."""

from collections.abc import Callable

from bot.channel.engine.inbox import Inbox
from bot.channel.engine.inputs import Message, Sign
from bot.channel.engine.outbox import Outbox
from bot.channel.engine.outgoing import MessageKind
from bot.channel.engine.record import Actor, Record, Step
from bot.times import time_of
from referee.chain import Fault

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

    def step_announced_by(
        self, own: Message, now: float, step_for: Callable[[Sign, Actor], Step | None]
    ) -> Step | None:
        """The next step that this message announced. What is left of it goes back to the inbox.

        `step_for` knows what each sign but a mistake's means.
        """
        mark = self._record.bookmark
        if own.kind is MessageKind.RECAP and mark.posted.get(MessageKind.ENDING):
            mark.found(own.kind, own.id)  # A pardon has to delete it.
        for number, (sign, user) in enumerate(own.signs, 1):
            self._has_signs |= sign not in (Sign.UNSAVED, Sign.COMPUTER, Sign.REMINDER)
            if self._record.play.ended:
                continue
            actor = Actor(user, own.id, now)
            if step := self._mistake_by(actor) if sign is Sign.MISTAKE else step_for(sign, actor):
                self._inbox.put(own._replace(signs=own.signs[number:]))
                return step
        if self._has_signs:
            self._has_signs = False
            self._inbox.restart_outage()
            self._outbox.skip_all(own)
        return None

    def _mistake_by(self, actor: Actor) -> Step | None:
        record, play, outage = self._record, self._record.play, self._inbox.outage
        seat = record.seat_for_word(actor.user)
        if outage and actor.user in outage.mistakes:
            events = outage.mistakes[actor.user]
        elif record.may_play(actor.user) and play.is_on_turn(seat):
            # The time ran out, they gave up, or the word has been deleted since.
            fault = Fault.OUT_OF_TIME if play.demand.seconds else Fault.GAVE_UP
            events = play.slip(seat, fault, now=time_of(actor.id))
        else:
            return None
        return record.step_for(events, actor.id, actor.now, actor.user)
