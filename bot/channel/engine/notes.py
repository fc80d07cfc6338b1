"""Decides which notes and reminders are sent, so that they cannot flood a channel."""

from enum import Enum

from bot.channel.engine.inputs import Message, Sign
from bot.channel.engine.outbox import Outbox
from bot.channel.engine.outgoing import Note, NoteKind
from bot.channel.engine.record import Record
from bot.channel.engine.turn_timer import TurnTimer
from bot.times import HOUR, time_of

NOTES_A_TURN = 4
NOTES_A_MINUTE = 5
_NOT_AWAITED = (NoteKind.OUT_OF_TURN, NoteKind.EDITED, NoteKind.STANDS)


class Notes:
    """The notes of one turn. Each person gets one reminder, and an answer to a few attempts."""

    def __init__(self, record: Record, timer: TurnTimer, outbox: Outbox) -> None:
        self._record, self._timer, self._outbox = record, timer, outbox
        self._sent: list[Note] = []
        self._sent_at: tuple[tuple[float, bool], ...] = ()

    def new_turn(self) -> None:
        self._sent.clear()
        self._outbox.drop_notes()

    def add(self, about: Enum, message: Message, *, seat: int = 0, word: str = "") -> None:
        """Say why a word did not count. The player on turn loses no time waiting for that."""
        note = Note(about, seat, word, message.author, message.id)
        if seat and any(other.about is about for other in self._earlier(note)):
            return  # What is said to a seat is said once a turn.
        if self.send(note) and about not in _NOT_AWAITED:
            self._timer.hold(message.id)

    def send(self, note: Note, *, is_attempt: bool = True) -> bool:
        """Send a note if it is due, and say whether it was."""
        earlier = self._earlier(note)
        is_repeat = any((n.about, n.message_id) == (note.about, note.message_id) for n in earlier)
        is_reminded = not is_attempt and any(other.is_reminder for other in earlier)
        now, is_unhurried = time_of(note.message_id), not self._record.play.asked
        if is_unhurried:  # Nobody is waited for, so only a flood is cut short.
            earlier = [other for other in earlier if now - time_of(other.message_id) < 60]
        if is_repeat or is_reminded or len(earlier) >= NOTES_A_TURN:
            return False
        if is_unhurried:
            # Attempts are counted apart, so that chat cannot use up their answers.
            self._sent_at = tuple(each for each in self._sent_at if now - each[0] < 60)
            if sum(kind == is_attempt for _, kind in self._sent_at) >= NOTES_A_MINUTE:
                return False
            self._sent_at += ((now, is_attempt),)
        self._sent.append(note)
        self._outbox.add_note(note)
        return True

    def saw_own(self, own: Message) -> None:
        """Learn from the channel's history who was reminded in this turn before a restart."""
        for sign, user in own.signs:
            is_new = own.id > max(self._record.opened_at, self._outbox.reminded.get(user, 0))
            if sign is Sign.REMINDER and is_new:
                self._sent.append(Note(None, user=user, message_id=own.id))
                self._outbox.note_reminder(user, own.id)

    def _earlier(self, note: Note) -> list[Note]:
        """A turn can last for days, but nobody keeps a note in mind for over an hour."""
        since = time_of(note.message_id) - HOUR
        return [n for n in self._sent if n.user == note.user and time_of(n.message_id) >= since]
