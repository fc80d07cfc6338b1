"""Decides what one message is: a move, a near miss that earns a hint, or chat."""

from bot.table.clock import GAME_IDLE, Clock
from bot.table.inbox import Inbox
from bot.table.notices import Aside, Outage, Tip
from bot.table.record import Record
from bot.table.states import Feed, Message, time_of
from bot.table.teller import Teller
from referee.events import Accepted, Ended, Ending, Event, Slipped
from referee.words import Kind, Reading, read

MAX_REFUSALS = 3


class Judge:
    def __init__(self, record: Record, inbox: Inbox, clock: Clock, teller: Teller) -> None:
        self._record = record
        self._game = record.game
        self._inbox = inbox
        self._clock = clock
        self._teller = teller
        self._hinted: set[int] = set()
        self._refused: set[int] = set()
        # Each seat's latest word ahead of its turn: Discord may deliver out of order.
        self._early: dict[int, Message] = {}

    def new_turn(self) -> None:
        self._hinted.clear()
        self._refused.clear()

    def recall_early_word(self) -> None:
        if message := self._early.pop(self._game.seat, None):
            self._inbox.put(message)

    def rule(self, message: Message) -> list[Event]:
        record, game, inbox = self._record, self._game, self._inbox
        seat = record.seat_of(message.author)
        if not seat or message.id <= record.cursor:
            return []
        reading = read(message.text)
        on_turn = seat == game.seat and not record.awaiting_prompt
        if inbox.outage:
            return self._missed(message, reading, inbox.outage, on_turn)
        # An edited message's first text is gone, and only that would count.
        if message.edited:
            return []
        if reading.kind is not Kind.WORD:
            if on_turn and self._is_near_miss(reading):
                self._hint(Aside(reading.kind, seat), message)
            return []
        if inbox.feed is Feed.UNSURE and not (on_turn and game.is_playable(reading.word)):
            # It may answer a word that we never heard.
            inbox.put(message)
            inbox.fall_behind()
        elif on_turn:
            return self._play(message, reading.word)
        else:
            self._early[seat] = message
            if not record.awaiting_prompt and game.is_playable(reading.word):
                self._hint(Aside(Tip.OUT_OF_TURN, seat), message)
        return []

    def edited(self, message: Message) -> None:
        # Pins and link previews come as edits too.
        played = Reading(Kind.WORD, self._game.chain.last)
        if message.id == self._record.last_word_id and read(message.text) != played:
            self._record.last_word_id = None
            self._teller.aside(Aside(Tip.EDITED))

    def deleted(self, message_ids: set[int]) -> None:
        if self._record.last_word_id in message_ids:
            self._record.last_word_id = None
            self._teller.aside(Aside(Tip.DELETED))

    def _play(self, message: Message, word: str) -> list[Event]:
        is_deaf = self._inbox.feed is Feed.DEAF
        if self._clock.is_late(message.id) and not is_deaf:
            return []
        if word in self._game.vocabulary.blocked:
            self._refuse(Aside(Tip.BLOCKED), message)
        events = self._game.say(word)
        slipped = events and isinstance(events[0], Slipped)
        if slipped and (is_deaf or self._clock.excuses(message.id, word)):
            self._clock.forgive(message.id)
            self._refuse(Aside(Tip.FORGIVEN, word=word), message)
            return []
        return events

    def _missed(
        self, message: Message, reading: Reading, outage: Outage, on_turn: bool
    ) -> list[Event]:
        """Legal words count, and the others are passed over."""
        record = self._record
        if reading.kind is not Kind.WORD:
            return []
        if time_of(message.id) > time_of(record.cursor) + GAME_IDLE:
            return [Ended(Ending.IDLE)]
        events = self._game.say(reading.word) if on_turn and not message.edited else []
        if events and isinstance(events[0], Accepted):
            return events
        # After a word was passed over, the next players were answering it in good faith.
        if on_turn or outage.passed:
            outage.passed.append(reading.word)
            record.cursor = message.id
        return []

    def _is_near_miss(self, reading: Reading) -> bool:
        if reading.kind is Kind.TWO_WORDS:
            return reading.word.startswith(self._game.link)
        return reading.kind is not Kind.CHAT

    def _hint(self, aside: Aside, message: Message) -> None:
        if aside.seat not in self._hinted:
            self._hinted.add(aside.seat)
            self._teller.aside(aside)
            if aside.seat == self._game.seat:
                self._clock.hold(message.id)

    def _refuse(self, aside: Aside, message: Message) -> None:
        if message.id not in self._refused and len(self._refused) < MAX_REFUSALS:
            self._refused.add(message.id)
            self._teller.aside(aside)
            self._clock.hold(message.id)
