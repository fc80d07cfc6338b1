"""Takes each message to the referee, and decides what is stored and said about it."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import NamedTuple

from bot.channel.engine.inbox import Inbox
from bot.channel.engine.inputs import Message, Source
from bot.channel.engine.notes import Notes
from bot.channel.engine.outbox import Outbox
from bot.channel.engine.outgoing import Note, NoteKind, Outage
from bot.channel.engine.recent import RecentMessages
from bot.channel.engine.record import PARDON_SECONDS, Record
from bot.channel.engine.states import Feed
from bot.channel.engine.turn_timer import TurnTimer
from bot.times import time_of
from referee.moves.leads import LeadKind
from referee.moves.rulings import Outcome, Ruling, classify, is_talk, read_for
from referee.moves.second_tries import corrected_word, replacement
from referee.play.events import Accepted, Ended, Ending, Event, Slipped
from referee.words.reading import Kind, Reading, Tone


class Heard(NamedTuple):
    """A message from someone who may play, and how it reads."""

    message: Message
    seat: int
    reading: Reading
    is_on_turn: bool


class Judge(ABC):
    """The one path that every message takes, however it reached us."""

    def __init__(self, record: Record, inbox: Inbox, timer: TurnTimer, outbox: Outbox) -> None:
        self._record, self._play = record, record.play
        self._inbox, self._timer, self._outbox = inbox, timer, outbox
        self.notes = Notes(record, timer, outbox)
        self.recent = RecentMessages(record)
        self._proxied: tuple[int, ...] = ()

    def rule(self, message: Message) -> list[Event] | None:
        """The events that a message causes, or None if it leaves no trace.

        A word that is turned down causes no events, but is still stored as a step. That moves the
        cursor past it, so it is never judged again.
        """
        record, play = self._record, self._play
        seat = record.seat_of(message.author)
        if message.source >= Source.REPOST:
            self._changed(message)
            return None
        self.recent.see(message)
        if not (message.author and play.may_play(seat)):
            return None
        if not self._inbox.is_new(message):
            if word := self.recent.overtaken(message):
                self.notes.send(Note(LeadKind.RACE, seat, word, message.author, message.id))
            return None
        reading = read_for(play, message.text, by_command=message.source is Source.COMMAND)
        if message.author in record.banned:
            return self._turn_down(reading)
        on_turn = play.is_on_turn(seat) and not record.awaiting_prompt
        return self._judge(Heard(message, record.seat_for_word(message.author), reading, on_turn))

    @abstractmethod
    def _out_of_turn(self, heard: Heard, *, is_meant: bool) -> list[Event] | None:
        """Deal with a word from someone who is not on turn, which may be plainly meant."""

    @abstractmethod
    def _unknown(self, heard: Heard) -> None:
        """Answer a word that is not in the dictionary, and that caused no event."""

    def _judge(self, heard: Heard) -> list[Event] | None:
        outage = self._inbox.outage
        return self._missed(heard, outage) if outage else self._live(heard)

    def _live(self, heard: Heard) -> list[Event] | None:
        message, seat, reading, on_turn = heard
        if message.edited:  # Its first text is gone, and only that would count.
            return None
        if on_turn and not self._record.channel.hears_words and not message.text:
            self.notes.add(NoteKind.UNREADABLE, message, seat=seat)
            return None
        replaced = [] if reading.tone is Tone.MEANT else replacement(self._play, seat, message.text)
        if not (replaced or self._is_worth_judging(heard)) or self._must_read_first(heard):
            return None
        if on_turn and self._is_late(message):
            return self._turn_down(reading)
        if replaced or on_turn:
            return replaced or self._on_turn(heard)
        return self._out_of_turn(heard, is_meant=self._is_meant(reading))

    def _is_meant(self, reading: Reading) -> bool:
        """Whether a word out of turn was plainly a move, by someone who could see the prompt."""
        is_move = self._play.is_playable(reading.word) and not is_talk(self._play, reading)
        return is_move and not self._record.awaiting_prompt

    def _is_worth_judging(self, heard: Heard) -> bool:
        """Chat is not, and nor is a correction, which is only told that the word stands."""
        play, (message, seat, reading, on_turn) = self._play, heard
        if own := corrected_word(play, seat, reading):
            if own == play.chain.last or not play.is_shared_turn:
                self.notes.add(NoteKind.STANDS, message, seat=seat, word=own)
            return False
        return reading.kind is not Kind.CHAT and (on_turn or self._could_count(reading))

    def _must_read_first(self, heard: Heard) -> bool:
        """After a gap, anything but a legal move may answer a word that we never heard."""
        message, _, reading, on_turn = heard
        if self._inbox.feed is not Feed.UNSURE:
            return False
        if on_turn and reading.kind is Kind.WORD and self._play.is_playable(reading.word):
            return False
        self._inbox.fall_behind(message)
        return True

    def _is_late(self, message: Message) -> bool:
        return time_of(message.id) > self._timer.deadline and self._inbox.feed is not Feed.DEAF

    def _on_turn(self, heard: Heard) -> list[Event] | None:
        message, seat, reading, _ = heard
        if reading.kind is Kind.WORD and self._play.vocabulary.refuses(reading.word):
            self.notes.add(NoteKind.BLOCKED, message)
            return []
        outcome, why, is_attempt = self._classify(heard)
        if outcome is Outcome.MOVE:
            return self._move(heard)
        if outcome is Outcome.MISTAKE:
            return self._mistake(heard)
        if outcome is Outcome.CHAT:
            return None
        note = Note(why, seat, reading.word, message.author, message.id, reading)
        return [] if self.notes.send(note, is_attempt=is_attempt) else self._turn_down(reading)

    def _classify(self, heard: Heard) -> Ruling:
        message, _, reading, _ = heard
        reminder_id = self._outbox.reminded.get(message.author, 0)
        insists = reminder_id and self.recent.insists(message, reading.word, reminder_id)
        return classify(
            self._play,
            reading,
            reminded_of=reading.word if insists else "",
            after_verdict=time_of(message.id) - time_of(self._record.slip_id) <= PARDON_SECONDS,
            leads=self.recent.leads(message),
        )

    def _move(self, heard: Heard) -> list[Event]:
        """Play a word that keeps the rules. The dictionary may still turn it down."""
        if events := self._say(heard):
            return events
        message, _, reading, _ = heard
        if self._play.is_dead_opening(reading.word):
            self.notes.add(NoteKind.DEAD_END, message, word=reading.typed or reading.word)
        else:
            self._unknown(heard)
        return []

    def _mistake(self, heard: Heard) -> list[Event] | None:
        inbox, message, word = self._inbox, heard.message, heard.reading.word
        if inbox.feed is Feed.DEAF or self._timer.excuses(message.id, word):
            self._timer.forgive(message.id)
            self.notes.add(NoteKind.FORGIVEN, message, word=word)
            return []
        if self._play.is_shared_turn and inbox.checked_up_to < message.id:
            inbox.fall_behind(message)  # The word that it follows may still be on its way.
            return None
        return self._convict(heard)

    def _convict(self, heard: Heard) -> list[Event]:
        return self._say(heard)

    def _say(self, heard: Heard) -> list[Event]:
        message, seat, reading, _ = heard
        events = self._play.say(seat, reading.word, reading.typed, time_of(message.id))
        if message.source is Source.COMMAND and events and isinstance(events[0], Accepted):
            events[0] = replace(events[0], by_command=True)
        return events

    def _missed(self, heard: Heard, outage: Outage) -> list[Event] | None:
        """Legal words count, and the others are passed over."""
        play, (message, seat, reading, on_turn) = self._play, heard
        if not message.edited and (events := replacement(play, seat, message.text)):
            return events
        if reading.kind is not Kind.WORD or corrected_word(play, seat, reading):
            return None
        if time_of(message.id) > time_of(self._record.cursor) + self._timer.idle_after:
            return [Ended(Ending.IDLE)]
        match events := self._say(heard) if on_turn and not message.edited else []:
            case [Accepted(), *_]:
                return events if self._classify(heard).outcome is Outcome.MOVE else None
            case [Slipped(), *_]:
                outage.spare(message.author, events)
        return self._pass_over(heard, outage)

    def _pass_over(self, heard: Heard, outage: Outage) -> list[Event] | None:
        """List a missed word among those that did not count, if it was meant as a move."""
        play, (message, _, reading, on_turn) = self._play, heard
        is_second = play.is_shared_turn and reading.word.startswith(play.starts)
        # After a word was passed over, the next players were answering it in good faith.
        is_meant = on_turn or is_second or outage.passed
        is_chat = play.is_shared_turn and is_talk(play, reading)
        if not is_meant or is_chat or message.id <= self._record.bookmark.seen_id:
            return None
        outage.pass_over(message.id, reading.word)
        return []

    def _could_count(self, reading: Reading) -> bool:
        """Chat and illegal remarks never can, so they need no step."""
        play = self._play
        return reading.kind is Kind.WORD and not (
            play.check(reading.word) and is_talk(play, reading)
        )

    def _turn_down(self, reading: Reading) -> list[Event] | None:
        return [] if self._could_count(reading) else None

    def _changed(self, message: Message) -> None:
        """Take in an edit, a deletion, or the copy that a proxy bot posts before it deletes."""
        record = self._record
        is_deletion = message.source is Source.DELETION
        proxied = (word.message_id for word in record.last_words if word.seat in self._proxied)
        if is_deletion and message.id in proxied:
            return
        self.recent.see(message)
        if self._inbox.outage:
            return
        reading = read_for(self._play, message.text)
        if is_deletion:
            if message.id == record.last_word_id:
                self._outbox.add_note(Note(NoteKind.DELETED))
        elif message.source is Source.REPOST:
            self._reposted(message, reading)
        elif message.id == record.last_word_id and not self._is_last_word(reading):
            self._last_word_edited(message)  # Pins and link previews come as edits too.
        elif reading.kind is Kind.WORD:
            self._edited_to(message, reading.word)

    def _reposted(self, message: Message, reading: Reading) -> None:
        play = self._play
        if reading.kind is not Kind.WORD:
            return
        if play.moves and self._is_last_word(reading):
            self._proxied = tuple({*self._proxied, play.moves[-1].seat})
        elif self.recent.was_tagged(reading.word):
            self.notes.add(NoteKind.REPOSTED, message, seat=next(iter(play.asked), 0))

    def _last_word_edited(self, message: Message) -> None:
        if seat := self._record.seat_of(message.author):
            self.notes.add(NoteKind.STANDS, message, seat=seat, word=self._play.chain.last)

    def _edited_to(self, message: Message, word: str) -> None:
        record, play = self._record, self._play
        seat, is_new = record.seat_of(message.author), message.id > record.moved_at
        is_on_turn = record.may_play(message.author) and play.is_on_turn(seat)
        if message.edited and is_new and is_on_turn and play.would_count(word):
            self.notes.add(NoteKind.EDITED, message, seat=seat)

    def _is_last_word(self, reading: Reading) -> bool:
        last = self._play.chain.last
        is_same_key = reading.kind is Kind.WORD and reading.word == last
        return is_same_key or reading.typed == self._play.spelling(last) != ""
