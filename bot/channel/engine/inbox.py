"""The messages that a table has yet to judge."""

import heapq
import math

from bot.channel.engine.inputs import Connection, HistoryPage, Message, Source
from bot.channel.engine.outgoing import Outage
from bot.channel.engine.record import Record
from bot.channel.engine.states import Feed, transition

MOST_TURNED_DOWN = 50


class Inbox:
    """Puts a channel's messages in order, and holds new ones back until the missed are read."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self.feed = Feed.LIVE
        self.outage: Outage | None = None
        """While there is one, every message is judged as missed."""
        self.waiting: list[Message] = []
        self.newest = 0
        self.page_end = 0
        """The end of the last page of history, while more pages are to come."""
        self._may_judge_up_to = 0
        self.checked_up_to = 0
        """The history was read at some time after this message."""
        self._early: dict[int, Message] = {}
        """Each seat's latest word ahead of its turn, as Discord may deliver out of order."""
        self._turned_down: tuple[int, ...] = ()
        # After a gap, this is the first message that we heard. Earlier ones may have been missed.
        self._first_live_id: float = 0

    @property
    def is_live(self) -> bool:
        return self.feed in (Feed.LIVE, Feed.UNSURE) and not self.outage

    @property
    def is_reading(self) -> bool:
        return self.feed in (Feed.BEHIND, Feed.READING)

    @property
    def has_gap(self) -> bool:
        """Whether there was a time when nothing reached us, which the history has yet to fill."""
        return bool(self._first_live_id)

    def put(self, message: Message) -> None:
        if self._first_live_id == math.inf and message.source is Source.LIVE:
            self._first_live_id = message.id
        heapq.heappush(self.waiting, message)

    def take(self) -> Message | None:
        if not self.waiting:
            return None
        is_held = self.feed is Feed.AWAY or (self.is_reading and not self._record.play.ended)
        if is_held and self.waiting[0].id > self._may_judge_up_to:
            return None
        message = heapq.heappop(self.waiting)
        self.newest = max(self.newest, message.id)
        return message

    def is_new(self, message: Message) -> bool:
        """Whether a message is still to be judged.

        Discord may deliver a word just behind a later one, which has moved the cursor past it.
        """
        record = self._record
        after = record.opened_at if message.source is Source.LIVE else record.unheard_after
        is_late = message.id > after
        return message.id > record.cursor or (is_late and message.id not in self._turned_down)

    def turned_down(self, message: Message) -> None:
        """The cursor has passed this message, and its turn goes on."""
        kept = (id for id in self._turned_down[-MOST_TURNED_DOWN:] if id > self._record.opened_at)
        self._turned_down = (*kept, message.id)

    def keep_early(self, seat: int, message: Message) -> None:
        self._early[seat] = message

    def recall_early_words(self) -> None:
        for seat in [*filter(self._record.play.is_on_turn, self._early)]:
            self.put(self._early.pop(seat))

    def begin_outage(self) -> None:
        self.outage = self.outage or Outage()

    def restart_outage(self) -> None:
        """The channel has been told of all that was missed so far."""
        self.outage = Outage()

    def end_outage(self) -> None:
        self.outage = None

    def connection_changed(self, change: Connection) -> None:
        if change is Connection.RESUMED:
            if self.feed is Feed.DEAF:
                self._go(Feed.LIVE)
        elif change is Connection.DROPPED and self.feed is Feed.LIVE:
            self._go(Feed.DEAF)
        elif change is Connection.AWAY or self.feed is not Feed.DEAF:
            self.away()

    def away(self) -> None:
        self._go(Feed.AWAY)
        self._first_live_id = math.inf
        self.begin_outage()

    def present(self, last_message_id: int | None) -> None:
        if self.feed is Feed.AWAY:
            heard = max(self._record.bookmark.seen_id, self.newest)
            is_quiet = last_message_id and last_message_id <= heard and not self.waiting
            self._go(Feed.UNSURE if is_quiet else Feed.BEHIND)

    def turn_passed(self) -> None:
        """Whatever we may have missed is now too old to be a move."""
        if self.feed is Feed.UNSURE:
            self._go(Feed.LIVE)
            self._first_live_id = 0

    def fall_behind(self, *postponed: Message) -> None:
        """Read the history before judging anything more."""
        self._go(Feed.BEHIND)
        for message in postponed:
            self.put(message)
            self.checked_up_to = message.id

    def begin_read(self, after: int) -> int:
        """Give the id after which the next page starts."""
        if self.feed is Feed.BEHIND:
            self._go(Feed.READING)
        return max(after, self.page_end)

    def read(self, page: HistoryPage) -> None:
        record = self._record
        for message in page.messages:
            self.put(message)
            self.page_end, self.checked_up_to = message.id, max(self.checked_up_to, message.id)
            was_missed = (
                max(record.bookmark.seen_id, record.cursor) < message.id < self._first_live_id
            )
            if self.is_reading and was_missed and record.may_play(message.author):
                self.begin_outage()
        if not page.is_last:
            # The rest waits for the next page, which may hold the bot's answer to it.
            self._may_judge_up_to = page.messages[len(page.messages) // 2].id
        else:
            self.page_end = self._may_judge_up_to = 0
            if self.feed is Feed.READING:
                self._go(Feed.LIVE)
                self._first_live_id = 0

    def _go(self, feed: Feed) -> None:
        self.feed = transition(self.feed, feed)
