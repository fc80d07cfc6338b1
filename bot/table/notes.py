"""Decides which notes and reminders are sent, so that they cannot flood a channel."""

from bot.table.inputs import Message, Sign, time_of
from bot.table.outbox import Outbox
from bot.table.outgoing import Note, NoteKind
from bot.table.record import Record
from bot.table.turn_timer import TurnTimer
from referee.leads import LeadKind
from referee.modes.mode import Excuse

MAX_REFUSALS = 3
NOTES_A_MINUTE = 5
# A turn can last for days, but nobody keeps a reminder in mind for longer than this many seconds.
REMINDER_LASTS = 3600


class Notes:
    """The notes of one turn. After a reminder, its reader's next bare illegal word is a mistake."""

    def __init__(self, record: Record, timer: TurnTimer, outbox: Outbox) -> None:
        self._record, self._timer, self._outbox = record, timer, outbox
        self._sent: dict[int, Note] = {}
        """Each note by the id of the message that it answers."""
        self._sent_at: tuple[float, ...] = ()
        self._is_edit_explained = False

    def new_turn(self) -> None:
        self._sent.clear()
        self._is_edit_explained = False
        self._outbox.drop_notes()

    def add(
        self, about: NoteKind | Excuse, message: Message, *, seat: int = 0, word: str = ""
    ) -> None:
        """Say why a word did not count. The player on turn loses no time waiting for that."""
        note = Note(about, seat, word, message.author, message.id)
        others = [other for other in self._sent.values() if not other.is_reminder]
        if self._record.game.anyone_may_play:
            is_due = all((other.about, other.user) != (about, note.user) for other in others)
        else:
            is_due = sum(other.seat == seat for other in others) < (1 if seat else MAX_REFUSALS)
        if is_due and self._send(note) and about is not NoteKind.OUT_OF_TURN:
            self._timer.hold(message.id)

    def explain_edit(self) -> None:
        """Say, once a turn, that a message which was edited into a legal word does not count."""
        if not self._is_edit_explained:
            self._is_edit_explained = True
            self._outbox.add_note(Note(NoteKind.EDITED))

    def remind(self, note: Note) -> bool:
        """Send a reminder if one is due, and say whether it was. The clock runs on meanwhile.

        Each person gets one a turn, and one more if the channel misleads them after that.
        """
        earlier = self._reminders(note.user, note.message_id, isinstance(note.about, LeadKind))
        is_race_told = note.about is LeadKind.RACE and any(
            other.about is LeadKind.RACE for other in self._sent.values()
        )
        return not (earlier or is_race_told) and self._send(note)

    def reminders_before(self, message: Message) -> list[Note]:
        """The reminders that its author could see when they sent it."""
        if not self._sent:
            return []
        reminders, answers = self._reminders(message.author, message.id), self._outbox.answers
        return [note for note in reminders if 0 < answers.get(note.message_id, 0) < message.id]

    def saw_own(self, own: Message) -> None:
        """Learn from the channel's history who was reminded in this turn before a restart."""
        last_words = self._record.last_words
        for sign, user in own.signs:
            is_current = last_words and own.id > last_words[-1].since
            if sign is Sign.REMINDER and is_current and not self._reminders(user, own.id):
                self._sent[own.id] = Note(None, user=user, message_id=own.id)
                self._outbox.answers[own.id] = own.id

    def _reminders(self, user: int, at_id: int, misled: bool = False) -> list[Note]:
        return [
            note
            for note in self._sent.values()
            if note.user == user
            and (isinstance(note.about, LeadKind) if misled else note.is_reminder)
            and time_of(at_id) - time_of(note.message_id) <= REMINDER_LASTS
        ]

    def _send(self, note: Note) -> bool:
        if note.message_id in self._sent:
            return False
        if self._record.game.anyone_may_play:
            now = time_of(note.message_id)
            self._sent_at = tuple(at for at in self._sent_at if now - at < 60)
            if len(self._sent_at) >= NOTES_A_MINUTE:
                return False
            self._sent_at += (now,)
        self._sent[note.message_id] = note
        self._outbox.add_note(note)
        return True
