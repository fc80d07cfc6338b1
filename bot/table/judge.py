"""Decides what one message is: a move, a near miss that earns a hint, or chat."""

from bot.table import attempts
from bot.table.inbox import Inbox
from bot.table.inputs import Message, Source, time_of
from bot.table.outbox import Outbox
from bot.table.outgoing import Note, NoteKind, Outage
from bot.table.record import Record
from bot.table.states import Feed
from bot.table.turn_timer import TurnTimer
from referee.events import Accepted, Corrected, Ended, Ending, Event, Slipped
from referee.remarks import is_remark
from referee.words import Kind, Reading, read

MAX_REFUSALS = 3
RACE_SECONDS = 1
ENDING_KEPT = 3


class Judge:
    def __init__(self, record: Record, inbox: Inbox, timer: TurnTimer, outbox: Outbox) -> None:
        self._record = record
        self._game = record.game
        self._inbox = inbox
        self._timer = timer
        self._teller = outbox
        self._hinted: set[int] = set()
        self._refused: dict[int, NoteKind | Kind] = {}
        # Each seat's latest word ahead of its turn: Discord may deliver out of order.
        self._early: dict[int, Message] = {}
        self._last_chat = ""
        self._proxied: tuple[int, ...] = ()

    def new_turn(self) -> None:
        self._hinted.clear()
        self._refused.clear()
        self._last_chat = ""

    def recall_early_word(self) -> None:
        if message := self._early.pop(self._game.seat, None):
            self._inbox.put(message)

    def rule(self, message: Message) -> list[Event]:
        record, game, inbox = self._record, self._game, self._inbox
        if message.source is Source.REPOST:
            self._reposted(message)
            return []
        seat = record.seat_of(message.author)
        if seat and message.source is Source.EDIT:
            return self._edited(message, seat)
        if not seat or message.id <= record.cursor:
            return []
        reading = self._read(message)
        on_turn = seat == game.seat and not record.awaiting_prompt
        if inbox.outage:
            return self._missed(message, seat, reading, inbox.outage, on_turn)
        if on_turn:
            self._timer.spoke(message.id)
        # An edited message's first text is gone, and only that would count.
        if message.edited:
            return []
        if reading.kind is not Kind.WORD:
            if on_turn:
                self._not_a_word(message, reading)
            return []
        if own := attempts.corrected_word(game, seat, reading):
            return self._correct(seat, own, reading.word)
        if inbox.feed is Feed.UNSURE and not (on_turn and game.is_playable(reading.word)):
            # It may answer a word that we never heard.
            inbox.put(message)
            inbox.fall_behind()
        elif on_turn:
            return self._play(message, reading)
        else:
            self._early[seat] = message
            is_meant = game.is_playable(reading.word) and not is_remark(reading.word, game.language)
            if is_meant and not record.awaiting_prompt:
                self._hint(Note(NoteKind.OUT_OF_TURN, seat), message)
        return []

    def unreadable(self, message: Message) -> None:
        """Without the Message Content intent, a typed word comes with no text."""
        if self._record.seat_of(message.author) == self._game.seat:
            self._hint(Note(NoteKind.UNREADABLE, self._game.seat), message)

    def deleted(self, message_ids: set[int]) -> None:
        if self._record.last_word_id in message_ids:
            self._record.last_word_id = None
            if self._game.moves[-1].seat not in self._proxied:
                self._teller.add_note(Note(NoteKind.DELETED))

    def _read(self, message: Message) -> Reading:
        return attempts.with_reading(self._game, read(message.text, self._game.language))

    def _play(self, message: Message, reading: Reading) -> list[Event]:
        game, word, is_deaf = self._game, reading.word, self._inbox.feed is Feed.DEAF
        if self._timer.is_late(message.id) and not is_deaf:
            return []
        events = game.say(word, reading.typed)
        if events and type(events[0]) is not Slipped:
            return events
        if game.vocabulary.refuses(word):
            self._refuse(NoteKind.BLOCKED, message)
        elif word in game.unknown_words:
            self._refuse(NoteKind.STILL_UNKNOWN, message, word)
        elif not attempts.is_attempt(game, reading):
            if reading.starred:
                self._hint(Note(NoteKind.STARRED, game.seat), message)
        elif events and (excuse := self._excuse(message, word)):
            self._timer.forgive(message.id)
            self._refuse(excuse, message, word)
        else:
            return events
        return []

    def _excuse(self, message: Message, word: str) -> NoteKind | None:
        if self._inbox.feed is Feed.DEAF or self._timer.excuses(message.id, word):
            return NoteKind.FORGIVEN
        is_close_behind = time_of(message.id) - time_of(self._record.cursor) <= RACE_SECONDS
        if is_close_behind and attempts.answers_the_turn_before(self._game, word):
            return NoteKind.RACE
        is_first = NoteKind.MISLED not in self._refused.values()
        return (
            NoteKind.MISLED
            if is_first and attempts.follows_a_correction(self._game, word)
            else None
        )

    def _missed(
        self, message: Message, seat: int, reading: Reading, outage: Outage, on_turn: bool
    ) -> list[Event]:
        """Legal words count, and the others are passed over."""
        record, game = self._record, self._game
        if reading.kind is not Kind.WORD or attempts.corrected_word(game, seat, reading):
            return []
        if time_of(message.id) > time_of(record.cursor) + self._timer.idle_after:
            return [Ended(Ending.IDLE)]
        events = game.say(reading.word, reading.typed) if on_turn and not message.edited else []
        if events and isinstance(events[0], Accepted):
            return events
        # After a word was passed over, the next players were answering it in good faith.
        if on_turn or outage.passed:
            outage.passed.append(reading.word)
            record.cursor = message.id
        return []

    def _not_a_word(self, message: Message, reading: Reading) -> None:
        game, self._last_chat = self._game, message.text.lower()
        if attempts.is_near_miss(game, reading):
            advice = reading.word if game.would_count(reading.word) else ""
            self._hint(Note(reading.kind, game.seat, advice), message)

    def _correct(self, seat: int, own: str, spelling: str) -> list[Event]:
        is_answered = any(said.seat == seat for said in self._game.corrections)
        ending = spelling.rpartition(" ")[2] if " " in spelling else spelling[-ENDING_KEPT:]
        return [] if is_answered else [Corrected(seat, own, ending)]

    def _edited(self, message: Message, seat: int) -> list[Event]:
        record, game, reading = self._record, self._game, self._read(message)
        word = reading.word if reading.kind is Kind.WORD else ""
        # Pins and link previews come as edits too.
        is_same = word == game.chain.last or reading.typed == game.spelling(game.chain.last) != ""
        if message.id == record.last_word_id and not is_same:
            return self._correct(seat, game.chain.last, word)
        if word and word not in game.unknown_words and message.id in record.unknown_ids.values():
            # A new attempt, which comes after all that was heard so far.
            record.unknown_ids[word] = message.id
            newest = max(self._inbox.newest, record.cursor)
            self._inbox.put(Message(newest + 1, Source.LIVE, message.author, message.text))
        return []

    def _reposted(self, message: Message) -> None:
        """A proxy bot copies a message, and deletes it. The copy names no player."""
        game, reading = self._game, self._read(message)
        if reading.kind is not Kind.WORD:
            return
        if game.moves and reading.word == game.chain.last:
            self._proxied = tuple({*self._proxied, game.moves[-1].seat})
        elif reading.word in self._last_chat:
            self._hint(Note(NoteKind.REPOSTED, game.seat), message)

    def _hint(self, note: Note, message: Message) -> None:
        if note.seat not in self._hinted:
            self._hinted.add(note.seat)
            self._teller.add_note(note)
            if note.seat == self._game.seat:
                self._timer.hold(message.id)

    def _refuse(self, kind: NoteKind, message: Message, word: str = "") -> None:
        is_due = len(self._refused) < MAX_REFUSALS or kind is NoteKind.MISLED
        if is_due and message.id not in self._refused:
            self._refused[message.id] = kind
            self._teller.add_note(Note(kind, word=word))
            self._timer.hold(message.id)
