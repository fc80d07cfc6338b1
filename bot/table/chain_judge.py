"""Decides what one message is in an endless chain, where anyone may play."""

from collections import deque

from bot.table import attempts
from bot.table.inbox import Inbox
from bot.table.inputs import Message, Source, time_of
from bot.table.judge import Judge
from bot.table.outbox import Outbox
from bot.table.outgoing import Note, NoteKind
from bot.table.record import Record
from bot.table.states import Feed
from bot.table.turn_timer import TurnTimer
from referee.events import Event
from referee.remarks import is_remark
from referee.words import Kind, Reading

RACE_SECONDS = 5
NOTES_A_MINUTE = 5


class ChainJudge(Judge):
    def __init__(self, record: Record, inbox: Inbox, timer: TurnTimer, outbox: Outbox) -> None:
        super().__init__(record, inbox, timer, outbox)
        self._noted_at: deque[float] = deque(maxlen=NOTES_A_MINUTE)

    def rule(self, message: Message) -> list[Event]:
        record, game = self._record, self._game
        seat = record.seat_of(message.author)
        if message.source in (Source.EDIT, Source.REPOST):
            return super().rule(message)
        if message.id <= record.cursor or message.edited:
            return []
        reading = self._read(message)
        if reading.kind not in (Kind.WORD, Kind.NEEDS_READING) or not record.may_play(
            message.author
        ):
            return []
        if reading.kind is Kind.NEEDS_READING:
            if attempts.is_near_miss(game, reading):
                self._note(reading.kind, message)
            return []
        if own := attempts.corrected_word(game, seat, reading):
            is_news = own == game.chain.last and not self._inbox.outage
            return self._correct(seat, own, reading.word) if is_news else []
        if seat and seat == game.last_seat:
            if game.would_count(reading.word) and not is_remark(reading.word, game.language):
                self._note(NoteKind.TWICE, message, reading.word)
        elif game.vocabulary.refuses(reading.word):
            self._note(NoteKind.BLOCKED, message)
        elif len(reading.word) >= game.language.min_letters and game.is_unknown(reading.word):
            if not game.check(reading.word) and not is_remark(reading.word, game.language):
                self._note(NoteKind.UNKNOWN, message, reading.word)
        elif not game.check(reading.word) or self._breaks(message, reading):
            return game.say(reading.word, reading.typed, seat or len(record.users) + 1)
        return []

    def unreadable(self, message: Message) -> None:
        self._note(NoteKind.UNREADABLE, message)

    def _breaks(self, message: Message, reading: Reading) -> bool:
        game, inbox, word = self._game, self._inbox, reading.word
        if not game.chain.length or not attempts.is_attempt(game, reading):
            return False
        if excuse := self._excuse(message, word):
            self._timer.forgive(message.id)
            self._note(excuse, message, word)
        elif inbox.outage:
            inbox.outage.passed.append(word)
            self._timer.forgive(message.id)
        elif inbox.feed is Feed.UNSURE:
            inbox.put(message)
            inbox.fall_behind()
        else:
            return True
        return False

    def _excuse(self, message: Message, word: str) -> NoteKind | None:
        game, record = self._game, self._record
        if self._inbox.outage:
            return None
        if self._inbox.feed is Feed.DEAF or self._timer.excuses(message.id, word):
            return NoteKind.FORGIVEN
        if game.before:
            before, demand, _ = game.before
            was_new = word == game.chain.last or not game.chain.position_of(word)
            starts = game.chain.starts(demand.overlap, after=before)
            was_legal = was_new and len(word) >= demand.min_letters and word.startswith(starts)
            # With the last word deleted, the one before it looks like the last.
            is_deleted = not record.last_word_id
            is_close_behind = time_of(message.id) - time_of(record.cursor) <= RACE_SECONDS
            if was_legal and (is_close_behind or is_deleted):
                return NoteKind.RACE
        # It may have been edited more than once, and only the first is announced.
        return NoteKind.MISLED if game.corrections and not word.startswith(game.starts) else None

    def _note(self, kind: NoteKind | Kind, message: Message, word: str = "") -> None:
        """Each kind once between two words, and only a few a minute."""
        now, noted = time_of(message.id), self._noted_at
        is_flooding = len(noted) == NOTES_A_MINUTE and now - noted[0] < 60
        if not (is_flooding or self._inbox.outage or kind in self._refused.values()):
            noted.append(now)
            self._refused[message.id] = kind
            self._teller.add_note(Note(kind, word=word))
