"""The turn: whether people can see what is asked, and from when a word can be a mistake."""

import math

from bot.channel.engine.record import Record
from bot.channel.engine.states import Turn, transition


class TurnTimer:
    """Follows each turn from its prompt on. As it is here, a turn may last for ever.

    A game adds its clock by overriding the properties that give a time.
    """

    def __init__(self, record: Record) -> None:
        self._record = record
        self.turn = Turn.UNPROMPTED
        self._mistakes_count_from: float = 0
        self._prompt_visible_from: float = 0

    @property
    def is_timed(self) -> bool:
        return False

    @property
    def deadline(self) -> float:
        """The time, by Discord's ids, after which a word is late."""
        return math.inf

    @property
    def idle_after(self) -> float:
        """How many seconds with no move end play."""
        return math.inf

    @property
    def rings_at(self) -> float:
        """When time alone will next make something happen."""
        return math.inf

    def time_left(self, now: float) -> float | None:
        return None

    def hold(self, message_id: int) -> None:
        """The player is owed an answer to this message, and loses no time waiting for it."""

    def go(self, turn: Turn) -> None:
        self.turn = transition(self.turn, turn)

    def prompt_again(self, *, surprise: bool) -> None:
        """A new prompt is due. After a surprise no word is a mistake until it shows."""
        self.go(Turn.UNPROMPTED)
        if surprise:
            self._mistakes_count_from = math.inf

    def prompt_failed(self) -> None:
        if self.turn is Turn.PROMPTING:
            self.go(Turn.UNPROMPTED)

    def prompted(self, message_id: int, now: float) -> None:
        self.go(Turn.RUNNING)
        if self._mistakes_count_from == math.inf:
            self._mistakes_count_from = message_id

    def excuse_until_told(self) -> None:
        """The player cannot tell what is asked until all that is owed has been said."""
        self._prompt_visible_from = math.inf

    def all_said(self, message_id: int) -> None:
        if self._prompt_visible_from == math.inf:
            self._prompt_visible_from = message_id

    def forgive(self, message_id: int) -> None:
        self._mistakes_count_from = max(self._mistakes_count_from, message_id + 1)

    def excuses(self, message_id: int, word: str) -> bool:
        is_long_enough = len(word) >= self._record.play.language.min_letters
        is_unseen = message_id < self._prompt_visible_from and is_long_enough
        return is_unseen or message_id < self._mistakes_count_from
