"""Turns a channel's messages into moves and hints. Nothing here awaits, which keeps their order."""

import logging
import math
import sqlite3
from typing import TYPE_CHECKING

import discord

from bot.render import notices
from bot.render.posts import Post
from referee.events import Slipped
from referee.words import Kind, Reading, read

if TYPE_CHECKING:
    from bot.table import Table

log = logging.getLogger(__name__)

MAX_REFUSALS = 3
_SPOKEN = (discord.MessageType.default, discord.MessageType.reply)


def is_spoken(message: discord.Message) -> bool:
    """Whether these are a person's own words."""
    return message.type in _SPOKEN and not (
        message.author.bot or message.webhook_id or message.message_snapshots
    )


class Judge:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._record = table.record
        self._game = table.game
        self._hinted: set[int] = set()
        self._refused: set[int] = set()
        # Each seat's latest word ahead of its turn: Discord may deliver out of order.
        self._early: dict[int, tuple[int, str]] = {}
        self._forgive_until: float = 0
        self._forgive_prompt = 0

    def new_turn(self) -> None:
        self._hinted.clear()
        self._refused.clear()

    def forgive_until_prompted(self) -> None:
        """Illegal words cost nothing until the prompt just asked for is in the channel."""
        self._forgive_until = math.inf
        self._forgive_prompt = self._table.announcer.prompts

    def prompted(self, prompt: int, message_id: int) -> None:
        if self._forgive_until == math.inf and prompt >= self._forgive_prompt:
            self._forgive_until = message_id
        self._play_early_word()

    def hear(self, message: discord.Message) -> None:
        seat = self._record.seat_of(message.author.id)
        if not seat or message.id <= self._record.cursor:
            return
        if not self._game.started or self._game.ended or not is_spoken(message):
            return
        reading = read(message.content)
        on_turn = seat == self._game.seat and not self._record.awaiting_prompt
        if reading.kind is not Kind.WORD:
            if on_turn and self._is_near_miss(reading):
                self._hint(seat, notices.near_miss(self._record, reading.kind))
        elif on_turn:
            self._play(message.id, reading.word)
        else:
            self._early[seat] = (message.id, reading.word)
            if not self._record.awaiting_prompt and self._game.is_playable(reading.word):
                self._hint(seat, notices.out_of_turn(self._record, seat))

    def hear_edit(self, message: discord.Message) -> None:
        # Pins and link previews come as edits too.
        if message.id == self._record.last_word_id and read(message.content) != Reading(
            Kind.WORD, self._game.chain.last
        ):
            self._record.last_word_id = None
            self._table.announcer.aside(notices.edited(self._record))

    def hear_deletion(self, message_ids: set[int]) -> None:
        if self._record.last_word_id in message_ids:
            self._record.last_word_id = None
            self._table.announcer.aside(notices.deleted(self._record))

    def _play(self, message_id: int, word: str) -> None:
        table = self._table
        if table.clock.is_late(message_id):
            return
        events = self._game.say(word)
        if not events:
            if word in self._game.vocabulary.blocked:
                self._refuse(message_id, notices.blocked(self._record))
            return
        slipped = isinstance(events[0], Slipped)
        if slipped and (table.deaf or message_id < self._forgive_until):
            self._forgive_until = max(self._forgive_until, message_id + 1)
            self._refuse(message_id, notices.forgiven(self._record, word))
            return
        try:
            table.commit(events, message_id)
        except sqlite3.Error as error:
            log.error("Could not save a move of game %d: %s", self._record.id, error)
            self._record.cursor = message_id
            table.announcer.prompt(notices.UNSAVED)
            return
        if slipped:
            self.forgive_until_prompted()
        self._play_early_word()

    def _play_early_word(self) -> None:
        if self._record.awaiting_prompt or self._game.ended or self._table.behind:
            return
        message_id, word = self._early.pop(self._game.seat, (0, ""))
        if message_id > self._record.cursor:
            self._play(message_id, word)

    def _is_near_miss(self, reading: Reading) -> bool:
        if reading.kind is Kind.TWO_WORDS:
            return reading.word.startswith(self._game.link)
        return reading.kind is not Kind.CHAT

    def _hint(self, seat: int, post: Post) -> None:
        if seat not in self._hinted:
            self._hinted.add(seat)
            self._table.announcer.aside(post)

    def _refuse(self, message_id: int, post: Post) -> None:
        if message_id not in self._refused and len(self._refused) < MAX_REFUSALS:
            self._refused.add(message_id)
            self._table.announcer.aside(post)
