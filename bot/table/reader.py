"""Reads what one table missed. An outage never eliminates anyone."""

import sqlite3

import discord

from bot.live import delivery
from bot.render import notices, turns
from bot.table import Table, lobby
from bot.table.clock import now
from bot.table.judge import is_spoken
from referee.events import Accepted, Ending, Left, Reminded, Slipped, Started
from referee.words import Kind, read


class Reader:
    """Legal words count, and the others are passed over."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._record = table.record
        self._game = table.game
        self.arrivals: list[discord.Message] = []
        self.read_again = False
        self.delays = delivery.backoff()
        self._read_to = 0
        self._prompt_id = 0
        # Until the channel shows that they were announced, a crash may have swallowed them.
        self._unsaid = table.record.last_events if table.restored else ()
        self._counted: list[Accepted] = []
        self._passed: list[str] = []
        self._unsaved = False

    async def run(self) -> None:
        table, game = self._table, self._game
        if game.ended:
            table.behind = False
            if table.restored and not table.outbox.is_busy:
                table.announcer.report(self._record.last_events)
        elif table.clock.idle_at <= now():
            self._close(Ending.IDLE)
        elif not game.started:
            table.behind = table.restored = False
            table.outbox.wake()
            lobby.start_if_full(table, None)
        elif table.lacks_permission():
            self._close(Ending.UNREACHABLE)
        else:
            await self._read_history()
            if not self.read_again:
                self._resume()
        table.outbox.paced = table.outbox.is_busy
        table.clock.arm()

    def _close(self, reason: Ending) -> None:
        self._table.end(reason)
        self._table.behind = False

    async def _read_history(self) -> None:
        self.read_again = False
        self.arrivals.clear()
        if self._record.home_id is None:
            return
        hall = self._table.hall
        # The message at the cursor may be the turn's prompt.
        after = max(self._read_to, self._record.cursor - 1, self._record.id)
        async for message in delivery.messages_after(
            hall.channel(self._record), after, hall.pacer.wait
        ):
            self._take(message)
        if not self.read_again:
            for message in sorted(self.arrivals, key=lambda message: message.id):
                self._take(message)

    def _take(self, message: discord.Message) -> None:
        record = self._record
        if message.id <= self._read_to or self._game.ended:
            return
        self._read_to = message.id
        if message.author.id == self._table.hall.bot_id:
            announces_turn = turns.whose_turn(record) in message.content
            if announces_turn and not (record.awaiting_prompt and message.id == record.cursor):
                self._prompt_id = message.id
                is_reminder = message.content == turns.reminder(record).content
                if is_reminder or Reminded() not in self._unsaid:
                    self._unsaid = ()
                if record.awaiting_prompt:
                    self._table.open_turn(message.id)
        elif message.id > record.cursor and is_spoken(message):
            seat, reading = record.seat_of(message.author.id), read(message.content)
            if seat and reading.kind is Kind.WORD:
                self._take_word(message, seat, reading.word)

    def _take_word(self, message: discord.Message, seat: int, word: str) -> None:
        if seat != self._game.seat or self._record.awaiting_prompt:
            # After a word was passed over, the next players were answering it in good faith.
            if self._passed:
                self._passed.append(word)
            return
        # An edited message's first text is gone, and only that would count.
        events = [] if message.edited_at else self._game.say(word)
        if events and isinstance(events[0], Accepted):
            try:
                self._table.commit(events, message.id, quiet=True)
            except sqlite3.Error:
                self._unsaved = True
            else:
                self._counted.append(events[0])
                return
        self._passed.append(word)

    def _resume(self) -> None:
        table, announcer = self._table, self._table.announcer
        table.behind = table.restored = False
        if self._game.ended:
            return
        if self._passed and not self._record.awaiting_prompt:
            table.open_turn(self._read_to)
        if self._counted:
            announcer.report([event for event in self._unsaid if isinstance(event, Slipped | Left)])
        else:
            announcer.report(self._unsaid)
        if self._unsaid and isinstance(self._unsaid[0], Started):
            table.outbox.card_shown = None
        if self._counted or self._passed or self._game.is_timed:
            lines = turns.caught_up(self._game, self._counted, self._passed)
            announcer.prompt(*lines, *([notices.UNSAVED] if self._unsaved else []))
        elif self._unsaid and not self._prompt_id:
            announcer.prompt()
        else:
            if self._prompt_id:
                table.clock.start(self._prompt_id)
            return
        table.judge.forgive_until_prompted()
