"""Takes each message to the referee, and decides what is stored and said about it."""

from dataclasses import replace

from bot.table.actions import PARDON_SECONDS
from bot.table.allowances import excuse_for
from bot.table.inbox import Inbox
from bot.table.inputs import Message, Source, time_of
from bot.table.notes import Notes
from bot.table.outbox import Outbox
from bot.table.outgoing import Note, NoteKind, Outage
from bot.table.recent import RecentMessages
from bot.table.record import Record
from bot.table.states import Feed
from bot.table.turn_timer import TurnTimer
from referee.events import Accepted, Ended, Ending, Event, Returned, Slipped
from referee.leads import LeadKind
from referee.moves import Outcome, Ruling, classify, is_talk, read_for
from referee.second_tries import corrected_word, replacement
from referee.words import Kind, Reading, Tone


class Judge:
    """The one path that every message takes, in every mode, however it reached us."""

    def __init__(self, record: Record, inbox: Inbox, timer: TurnTimer, outbox: Outbox) -> None:
        self._record, self._game = record, record.game
        self._inbox, self._timer, self._outbox = inbox, timer, outbox
        self.notes = Notes(record, timer, outbox)
        self.recent = RecentMessages(record)
        self._proxied: tuple[int, ...] = ()

    def rule(self, message: Message) -> list[Event] | None:
        """The events that a message causes, or None if it leaves no trace.

        A word that is turned down causes no events, but is still stored as a step. That moves the
        cursor past it, so it is never judged again.
        """
        record, game = self._record, self._game
        seat = record.seat_of(message.author)
        if message.source >= Source.REPOST:
            self._changed(message, seat)
            return None
        self.recent.see(message)
        if not (message.author and game.mode.may_play(game, seat)):
            return None
        if not self._inbox.is_new(message):
            if word := self.recent.overtaken(message):
                self.notes.send(Note(LeadKind.RACE, seat, word, message.author, message.id))
            return None
        reading = read_for(game, message.text, by_command=message.source is Source.COMMAND)
        if message.author in record.banned:
            return [] if self._could_count(reading) else None
        on_turn = game.mode.is_on_turn(game, seat) and not record.awaiting_prompt
        seat = record.seat_for_word(message.author)
        if outage := self._inbox.outage:
            events = self._missed(message, seat, reading, outage, on_turn)
        else:
            events = self._heard(message, seat, reading, on_turn)
        if not events and on_turn and game.reminded and message.id > record.bookmark.said_id:
            # A message that was put back is judged later, so the cursor must not pass it.
            return events if message in self._inbox.waiting else [Returned()]
        return events

    def _heard(
        self, message: Message, seat: int, reading: Reading, on_turn: bool
    ) -> list[Event] | None:
        game, inbox = self._game, self._inbox
        if on_turn:
            self._timer.spoke(message.id)
        if message.edited:  # Its first text is gone, and only that would count.
            return None
        if on_turn and not self._record.channel.hears_words and not message.text:
            self.notes.add(NoteKind.UNREADABLE, message, seat=seat)
            return None
        replaced = [] if reading.tone is Tone.MEANT else replacement(game, seat, message.text)
        if not replaced and (own := corrected_word(game, seat, reading)):
            if own == game.chain.last or not game.anyone_may_play:
                self.notes.add(NoteKind.STANDS, message, seat=seat, word=own)
            return None
        if reading.kind is Kind.CHAT or not (replaced or on_turn or self._could_count(reading)):
            return None
        is_move = on_turn and reading.kind is Kind.WORD and game.is_playable(reading.word)
        if inbox.feed is Feed.UNSURE and not is_move:
            inbox.fall_behind(message)  # It may answer a word that we never heard.
            return None
        if on_turn and time_of(message.id) > self._timer.deadline and inbox.feed is not Feed.DEAF:
            return [] if self._could_count(reading) else None
        return replaced or (self._on_turn if on_turn else self._out_of_turn)(message, seat, reading)

    def _on_turn(self, message: Message, seat: int, reading: Reading) -> list[Event] | None:
        game, inbox, word = self._game, self._inbox, reading.word
        if reading.kind is Kind.WORD and game.vocabulary.refuses(word):
            self.notes.add(NoteKind.BLOCKED, message)
            return []
        outcome, why, is_attempt = self._classify(message, reading)
        if outcome is Outcome.MOVE:
            return self._move(message, seat, reading)
        if outcome is Outcome.CHAT:
            return None
        if outcome is Outcome.DOUBT:
            note = Note(why, seat, word, message.author, message.id, reading)
            is_told = self.notes.send(note, is_attempt=is_attempt)
            return [] if is_told or self._could_count(reading) else None
        if inbox.feed is Feed.DEAF or self._timer.excuses(message.id, word):
            self._timer.forgive(message.id)
            self.notes.add(NoteKind.FORGIVEN, message, word=word)
            return []
        if game.anyone_may_play and inbox.checked_up_to < message.id:
            inbox.fall_behind(message)  # The word that it follows may still be on its way.
            return None
        if excuse := excuse_for(self._record, message.author, time_of(message.id)):
            self.notes.add(excuse, message, word=word)
            return []
        return self._say(message, seat, reading)

    def _classify(self, message: Message, reading: Reading) -> Ruling:
        reminder_id = self._outbox.reminded.get(message.author, 0)
        insists = reminder_id and self.recent.insists(message, reading.word, reminder_id)
        return classify(
            self._game,
            reading,
            reminded_of=reading.word if insists else "",
            after_verdict=time_of(message.id) - time_of(self._record.slip_id) <= PARDON_SECONDS,
            leads=self.recent.leads(message),
        )

    def _move(self, message: Message, seat: int, reading: Reading) -> list[Event]:
        """Play a word that keeps the rules. The dictionary may still turn it down."""
        game, word = self._game, reading.word
        if events := self._say(message, seat, reading):
            return events
        is_answered = game.link or not is_talk(game, reading)
        if game.is_dead_opening(word):
            self.notes.add(NoteKind.DEAD_END, message, word=reading.typed or word)
        elif word in game.unknown_words and not game.is_turned_down(word):
            self.notes.add(NoteKind.STILL_UNKNOWN, message, word=word)
        elif word in game.unknown_words or (is_answered and not game.voters()):
            self.notes.add(NoteKind.UNKNOWN, message, word=word)
        return []

    def _say(self, message: Message, seat: int, reading: Reading) -> list[Event]:
        events = self._game.say(reading.word, reading.typed, seat, time_of(message.id))
        if message.source is Source.COMMAND and events and isinstance(events[0], Accepted):
            events[0] = replace(events[0], by_command=True)
        return events

    def _out_of_turn(self, message: Message, seat: int, reading: Reading) -> list[Event] | None:
        game, word = self._game, reading.word
        is_meant = game.is_playable(word) and not is_talk(game, reading)
        is_told = is_meant and not self._record.awaiting_prompt
        if game.anyone_may_play:
            if is_told and not game.is_unknown(word):
                self.notes.add(NoteKind.TWICE, message, word=word)
            return []
        self._inbox.early[seat] = message
        if is_told:
            self.notes.add(NoteKind.OUT_OF_TURN, message, seat=seat)
        return None

    def _missed(
        self, message: Message, seat: int, reading: Reading, outage: Outage, on_turn: bool
    ) -> list[Event] | None:
        """Legal words count, and the others are passed over."""
        record, game, word = self._record, self._game, reading.word
        if not message.edited and (events := replacement(game, seat, message.text)):
            return events
        if reading.kind is not Kind.WORD or corrected_word(game, seat, reading):
            return None
        if time_of(message.id) > time_of(record.cursor) + self._timer.idle_after:
            return [Ended(Ending.IDLE)]
        events = self._say(message, seat, reading) if on_turn and not message.edited else []
        if events and isinstance(events[0], Accepted):
            return events if self._classify(message, reading).outcome is Outcome.MOVE else None
        if events and isinstance(events[0], Slipped):
            outage.mistakes[message.author] = events
        is_second = game.anyone_may_play and word.startswith(game.starts)
        # After a word was passed over, the next players were answering it in good faith.
        is_meant = on_turn or is_second or outage.passed
        is_chat = game.anyone_may_play and is_talk(game, reading)
        if is_meant and not is_chat and message.id > record.bookmark.seen_id:
            outage.passed[message.id] = word
            return []
        return None

    def _could_count(self, reading: Reading) -> bool:
        """Chat and illegal remarks never can, so they need no step."""
        game = self._game
        return reading.kind is Kind.WORD and not (
            game.check(reading.word) and is_talk(game, reading)
        )

    def _changed(self, message: Message, seat: int) -> None:
        """Take in an edit, a deletion, or the copy that a proxy bot posts before it deletes."""
        record, game = self._record, self._game
        is_deletion = message.source is Source.DELETION
        proxied = (word.message_id for word in record.last_words if word.seat in self._proxied)
        if is_deletion and message.id in proxied:
            return
        self.recent.see(message)
        if self._inbox.outage:
            return
        reading = read_for(game, message.text)
        word = reading.word if reading.kind is Kind.WORD else ""
        # Pins and link previews come as edits too.
        is_same = word == game.chain.last or reading.typed == game.spelling(game.chain.last) != ""
        if is_deletion and message.id == record.last_word_id:
            self._outbox.add_note(Note(NoteKind.DELETED))
        elif message.source is Source.REPOST and word:
            if game.moves and is_same:
                self._proxied = tuple({*self._proxied, game.moves[-1].seat})
            elif self.recent.was_tagged(word):
                self.notes.add(NoteKind.REPOSTED, message, seat=game.seat)
        elif seat and message.id == record.last_word_id and not is_same:
            self.notes.add(NoteKind.STANDS, message, seat=seat, word=game.chain.last)
        elif word and word not in game.unknown_words and message.id in record.unknown_ids.values():
            # This is a new attempt, which comes after all that was heard so far.
            record.unknown_ids[word] = message.id
            newest = max(self._inbox.newest, record.cursor)
            self._inbox.put(Message(newest + 1, Source.LIVE, message.author, message.text))
        elif word and message.edited and message.id > record.moved_at:
            is_on_turn = record.may_play(message.author) and game.mode.is_on_turn(game, seat)
            if is_on_turn and game.would_count(word):
                self.notes.add(NoteKind.EDITED, message, seat=seat)
