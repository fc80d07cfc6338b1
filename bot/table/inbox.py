"""Puts a channel's messages in Discord's order, and holds newer ones until the missed are read."""

import heapq
from collections.abc import Iterable

from bot.table.inputs import Message, Source
from bot.table.outgoing import Outage
from bot.table.record import Record
from bot.table.states import Feed


class Inbox:
    def __init__(self, record: Record) -> None:
        self._record = record
        self.feed = Feed.LIVE
        self.outage: Outage | None = None
        """While there is one, every message is judged as missed."""
        self.waiting: list[Message] = []
        self.read_to = 0
        """The end of the last page, while more pages are to come."""
        self.newest = 0
        self._heard_while_unsure: set[int] = set()

    @property
    def is_live(self) -> bool:
        return self.feed in (Feed.LIVE, Feed.UNSURE) and not self.outage

    @property
    def is_reading(self) -> bool:
        return self.feed in (Feed.BEHIND, Feed.READING)

    def put(self, message: Message) -> None:
        heapq.heappush(self.waiting, message)

    def take(self) -> Message | None:
        if not self.waiting:
            return None
        if (self.is_reading or self.feed is Feed.AWAY) and self.waiting[0].id > self.read_to:
            return None
        message = heapq.heappop(self.waiting)
        self.newest = max(self.newest, message.id)
        if self.feed is Feed.UNSURE:
            self._heard_while_unsure.add(message.id)
        is_missed = self.outage and message.author and message.source is not Source.EDIT
        return message._replace(source=Source.MISSED) if is_missed else message

    def begin_outage(self) -> None:
        self.outage = self.outage or Outage()

    def disconnected(self) -> None:
        if self.feed is Feed.LIVE:
            self.feed = Feed.DEAF
        elif self.feed is not Feed.DEAF:
            self.away()

    def away(self) -> None:
        self.feed = Feed.AWAY
        self.begin_outage()

    def resumed(self) -> None:
        if self.feed is Feed.DEAF:
            self.feed = Feed.LIVE

    def present(self, last_message_id: int | None) -> None:
        if self.feed is Feed.AWAY:
            heard = max(self._record.bookmark.seen_id, self.newest)
            is_quiet = last_message_id and last_message_id <= heard and not self.waiting
            self.feed = Feed.UNSURE if is_quiet else Feed.BEHIND

    def turn_passed(self) -> None:
        """Whatever we may have missed is now too old to be a move.

        But in an endless chain anyone's word may be on its way, so none breaks it without a look.
        """
        if self.feed in (Feed.LIVE, Feed.UNSURE):
            self.feed = Feed.UNSURE if self._record.game.options.endless else Feed.LIVE
            self._heard_while_unsure.clear()

    def fall_behind(self) -> None:
        self.feed = Feed.BEHIND

    def begin_read(self) -> None:
        if self.feed is Feed.BEHIND:
            self.feed = Feed.READING

    def read(self, page: Iterable[Message], *, is_last: bool) -> None:
        record = self._record
        known = {message.id for message in self.waiting} | self._heard_while_unsure
        self._heard_while_unsure.clear()
        for message in page:
            self.read_to = message.id
            if message.id not in known:
                self.put(message)
                is_new = message.id > record.bookmark.seen_id
                if self.is_reading and is_new and record.may_play(message.author):
                    self.begin_outage()
        if is_last:
            self.read_to = 0
            if self.feed is Feed.READING:
                self.feed = Feed.LIVE
