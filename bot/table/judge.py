"""Decides what one message is: a move, a mistake, a near miss that earns a note, or chat."""

from dataclasses import replace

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
NOTES_A_MINUTE = 5
ENDING_KEPT = 3


class Judge:
    """The one path that every message takes, in every mode, however it reached us."""

    def __init__(self, record: Record, inbox: Inbox, timer: TurnTimer, outbox: Outbox) -> None:
        self._record, self._game = record, record.game
        self._inbox, self._timer, self._outbox = inbox, timer, outbox
        self._notes: dict[int, Note] = {}
        self._noted_at: tuple[float, ...] = ()
        self._last_chat = ""
        self._proxied: tuple[int, ...] = ()

    def new_turn(self) -> None:
        self._notes.clear()
        self._last_chat = ""

    def rule(self, message: Message) -> list[Event] | None:
        """The events that a message causes, or None if it leaves no trace.

        A word that is turned down causes no events, but is still stored as a step. That moves the
        cursor past it, so it is never judged again.
        """
        record, game, inbox = self._record, self._game, self._inbox
        seat = record.seat_of(message.author)
        if message.source >= Source.REPOST:
            return None if inbox.outage else self._changed(message, seat) or None
        if message.id <= record.cursor or not (message.author and game.mode.may_play(game, seat)):
            return None
        reading = self._read(message)
        is_word = reading.kind is Kind.WORD
        is_chat = not is_word or (
            game.check(reading.word) and is_remark(reading.word, game.language)
        )
        if message.author in record.banned:
            return None if is_chat else []
        on_turn = game.mode.is_on_turn(game, seat) and not record.awaiting_prompt
        seat = record.seat_for_word(message.author)
        if inbox.outage:
            return self._missed(message, seat, reading, inbox.outage, on_turn)
        if on_turn:
            self._timer.spoke(message.id)
        if message.edited:  # Its first text is gone, and only that would count.
            return None
        if not is_word:
            if on_turn:
                self._not_a_word(message, reading)
            return None
        if own := attempts.corrected_word(game, seat, reading):
            return self._correct(seat, own, reading.word) or None
        if inbox.feed is Feed.UNSURE and not (on_turn and game.is_playable(reading.word)):
            inbox.fall_behind(message)  # It may answer a word that we never heard.
        elif on_turn:
            events = self._play(message, seat, reading)
            return events or (None if is_chat or inbox.is_reading else [])
        else:
            self._out_of_turn(message, seat, reading.word)
            return [] if game.anyone_may_play and not is_chat else None
        return None

    def _read(self, message: Message) -> Reading:
        return attempts.with_reading(self._game, read(message.text, self._game.language))

    def _play(self, message: Message, seat: int, reading: Reading) -> list[Event]:
        game, word, inbox = self._game, reading.word, self._inbox
        if time_of(message.id) > self._timer.deadline and inbox.feed is not Feed.DEAF:
            return []
        events = game.say(word, reading.typed, seat)
        if message.source is Source.COMMAND and events and isinstance(events[0], Accepted):
            events[0] = replace(events[0], by_command=True)
        if events and type(events[0]) is not Slipped:
            return events
        if game.vocabulary.refuses(word):
            self._note(Note(NoteKind.BLOCKED), message)
        elif word in game.unknown_words:
            self._note(Note(NoteKind.STILL_UNKNOWN, word=word), message)
        elif not attempts.is_attempt(game, reading):
            if reading.starred and game.seat:
                self._note(Note(NoteKind.STARRED, game.seat), message)
        elif not events:
            if not game.voters() and not is_remark(word, game.language):
                self._note(Note(NoteKind.UNKNOWN, word=word), message)
        elif excuse := self._excuse(message, word):
            self._timer.forgive(message.id)
            self._note(Note(excuse, word=word), message)
        elif game.anyone_may_play and inbox.looked_to < message.id:
            inbox.fall_behind(message)  # The word that it follows may still be on its way.
        else:
            return events
        return []

    def _out_of_turn(self, message: Message, seat: int, word: str) -> None:
        game = self._game
        is_meant = game.is_playable(word) and not is_remark(word, game.language)
        if game.anyone_may_play:
            if is_meant and not game.is_unknown(word):
                self._note(Note(NoteKind.TWICE, word=word), message)
            return
        self._inbox.early[seat] = message
        if is_meant and not self._record.awaiting_prompt:
            self._note(Note(NoteKind.OUT_OF_TURN, seat), message)

    def _excuse(self, message: Message, word: str) -> NoteKind | None:
        game, record = self._game, self._record
        if self._inbox.feed is Feed.DEAF or self._timer.excuses(message.id, word):
            return NoteKind.FORGIVEN
        # With the last word deleted, the one before it looks like the last.
        seconds = time_of(message.id) - record.last_word_at
        may_race = (
            (seconds <= 5 or not record.last_word_id) if game.anyone_may_play else seconds <= 1
        )
        if may_race and attempts.answers_the_turn_before(game, word):
            return NoteKind.RACE
        is_first = game.anyone_may_play or all(
            n.about is not NoteKind.MISLED for n in self._notes.values()
        )
        return NoteKind.MISLED if is_first and attempts.follows_a_correction(game, word) else None

    def _missed(
        self, message: Message, seat: int, reading: Reading, outage: Outage, on_turn: bool
    ) -> list[Event] | None:
        """Legal words count, and the others are passed over."""
        record, game, word = self._record, self._game, reading.word
        if reading.kind is not Kind.WORD or attempts.corrected_word(game, seat, reading):
            return None
        if time_of(message.id) > time_of(record.cursor) + self._timer.idle_after:
            return [Ended(Ending.IDLE)]
        events = game.say(word, reading.typed, seat) if on_turn and not message.edited else []
        if events and isinstance(events[0], Accepted):
            return events
        if events and isinstance(events[0], Slipped):
            outage.mistakes[message.author] = events
        is_chat = game.anyone_may_play and is_remark(word, game.language)
        # After a word was passed over, the next players were answering it in good faith.
        if (on_turn or outage.passed) and message.id > record.bookmark.seen_id and not is_chat:
            outage.passed.append(word)
            return []
        return None

    def _not_a_word(self, message: Message, reading: Reading) -> None:
        game, self._last_chat = self._game, message.text.lower()
        if not self._record.channel.hears_words and message.source is Source.LIVE:
            self._note(Note(NoteKind.UNREADABLE, game.seat), message)
        elif attempts.is_near_miss(game, reading):
            advice = reading.word if game.would_count(reading.word) else ""
            self._note(Note(reading.kind, game.seat, advice), message)

    def _correct(self, seat: int, own: str, spelling: str) -> list[Event]:
        game = self._game
        is_answered = any(said.seat == seat for said in game.corrections)
        is_old = game.anyone_may_play and own != game.chain.last
        ending = spelling.rpartition(" ")[2] if " " in spelling else spelling[-ENDING_KEPT:]
        return [] if is_answered or is_old else [Corrected(seat, own, ending)]

    def _changed(self, message: Message, seat: int) -> list[Event]:
        """Take in an edit, a deletion, or the copy that a proxy bot posts before it deletes."""
        record, game, reading = self._record, self._game, self._read(message)
        word = reading.word if reading.kind is Kind.WORD else ""
        # Pins and link previews come as edits too.
        is_same = word == game.chain.last or reading.typed == game.spelling(game.chain.last) != ""
        if message.source is Source.DELETION and message.id == record.last_word_id:
            record.last_word_id = None
            if game.moves[-1].seat not in self._proxied:
                self._outbox.add_note(Note(NoteKind.DELETED))
        elif message.source is Source.REPOST and word:
            if game.moves and is_same:
                self._proxied = tuple({*self._proxied, game.moves[-1].seat})
            elif word in self._last_chat:
                self._note(Note(NoteKind.REPOSTED, game.seat), message)
        elif seat and message.id == record.last_word_id and not is_same:
            return self._correct(seat, game.chain.last, word)
        elif word and word not in game.unknown_words and message.id in record.unknown_ids.values():
            # This is a new attempt, which comes after all that was heard so far.
            record.unknown_ids[word] = message.id
            newest = max(self._inbox.newest, record.cursor)
            self._inbox.put(Message(newest + 1, Source.LIVE, message.author, message.text))
        return []

    def _note(self, note: Note, message: Message) -> None:
        """Send a note, unless there have been enough in this turn or in the last minute."""
        now, sent = time_of(message.id), self._notes.values()
        if self._game.anyone_may_play:
            self._noted_at = tuple(at for at in self._noted_at if now - at < 60)
            is_due = len(self._noted_at) < NOTES_A_MINUTE and all(
                n.about != note.about for n in sent
            )
            self._noted_at += (now,) * is_due
        else:
            most = 1 if note.seat else MAX_REFUSALS + (note.about is NoteKind.MISLED)
            is_due = sum(n.seat == note.seat for n in sent) < most
        if is_due and message.id not in self._notes:
            self._notes[message.id] = note
            self._outbox.add_note(note)
            if note.about is not NoteKind.OUT_OF_TURN:
                self._timer.hold(message.id)
