"""How long a game waits: for a lobby to fill, for a word, and for anyone to come back.

Waiting runs on our clock and lateness on Discord's ids, so the two need not agree.
"""

import math
from collections import Counter
from typing import NamedTuple

from bot.channel.engine.record import Step
from bot.channel.engine.states import Turn
from bot.channel.engine.turn_timer import TurnTimer
from bot.features.games.engine import roll_call
from bot.features.games.engine.record import GameRecord
from bot.times import DAY, HOUR, MINUTE, time_of
from referee.chain import Fault
from referee.game.events import Returned, UnknownWord
from referee.game.topic import Challenged
from referee.play.events import Accepted, Slipped


class Patience(NamedTuple):
    """How many idle seconds close a lobby, bring a reminder, and close a game."""

    lobby: int
    reminder: int
    game: int


PATIENCE = {"live": Patience(10 * MINUTE, 2 * MINUTE, HOUR), "slow": Patience(DAY, DAY, 7 * DAY)}
# Slow mode mutes a player after each message, so a turn grows with each, up to this many.
MUTES_MADE_UP_FOR = 5
COMPUTER_PAUSE = 1.5
# A word sent in the last instant needs a moment to show in the channel's history.
GRACE = 0.5
# With nobody there, a clock and computers would play on by themselves.
SILENT_TURNS_EACH = 3


class Clock(TurnTimer):
    """Knows when a game's turn runs out."""

    _record: GameRecord

    def __init__(self, record: GameRecord) -> None:
        super().__init__(record)
        self._game = record.play
        self._started_at = 0.0
        self._back_at = 0.0
        """When the last outage in a planned game's roll call ended."""
        self._prompt_id = 0
        self._held_for = 0.0
        self._held_from = 0
        self._muted_for = 0
        self._spoken: dict[int, set[int]] = {}
        """For each seat, the messages after which slow mode has muted it in this turn."""
        self._silent_turns: Counter[int] = Counter()
        """For each side, how many of its turns have run out since anyone was last heard."""

    @property
    def is_timed(self) -> bool:
        return self._game.is_timed

    @property
    def is_abandoned(self) -> bool:
        """Whether the turn that has just run out is the last of too many, with nobody heard."""
        game = self._game
        missed = self._silent_turns + Counter(game.on_turn)
        return all(missed[game.side_of(s)] >= SILENT_TURNS_EACH for s in game.people_playing())

    @property
    def deadline(self) -> float:
        if not self._is_ticking:
            return math.inf
        deadline = time_of(self._prompt_id) + self._seconds
        return math.inf if self._held_from and time_of(self._held_from) <= deadline else deadline

    @property
    def asked_at(self) -> float:
        """When the player could first answer, which slow mode may have put off."""
        return self._started_at + self._mutes

    @property
    def idle_after(self) -> float:
        patience = PATIENCE[self._game.options.pace]
        return patience.game + self._mutes if self._game.started else patience.lobby

    @property
    def rings_at(self) -> float:
        game = self._game
        if not game.started:
            return self._lobby_rings_at
        if self.turn is not Turn.RUNNING or self._held_from:
            return math.inf
        if game.computer_on_turn:
            return self._started_at + COMPUTER_PAUSE
        if game.demand.seconds:
            return self._started_at + self._seconds + GRACE
        remind_at = self.asked_at + PATIENCE[game.options.pace].reminder
        return (
            max(self._record.active_at + self.idle_after, remind_at) if game.reminded else remind_at
        )

    def time_left(self, now: float) -> float | None:
        if not self._is_ticking:
            return self._game.seconds + self._mutes if self.is_timed else None
        if self._held_from:
            spent = max(time_of(self._held_from) - time_of(self._prompt_id), 0)
            return max(self._seconds - spent, 0)
        return max(self._started_at + self._seconds - now, 0)

    def prompt_again(self, *, surprise: bool) -> None:
        super().prompt_again(surprise=surprise)
        self._held_from, self._muted_for, self._spoken = 0, 0, {}

    def prompted(self, message_id: int, now: float) -> None:
        super().prompted(message_id, now)
        self._started_at, self._prompt_id, self._held_for = now, message_id, 0

    def restart_call(self, now: float) -> None:
        """Nobody could answer a roll call during an outage, so its time begins anew."""
        self._back_at = now

    def hold(self, message_id: int) -> None:
        self._held_from = self._held_from or message_id
        self._run_on()

    def all_said(self, message_id: int) -> None:
        super().all_said(message_id)
        if self._held_from:
            self._held_for += time_of(message_id) - time_of(max(self._held_from, self._prompt_id))
            self._held_from = 0

    def heard(self, seat: int, message_id: int, *, is_waited_for: bool) -> None:
        """A player sent a message, and so is there."""
        self._silent_turns.clear()
        if not (is_waited_for and self._record.channel.slow_mode):
            return
        spoken = self._spoken.setdefault(seat, set())
        if message_id not in spoken and len(spoken) < MUTES_MADE_UP_FOR - 1:
            spoken.add(message_id)
            if self.turn is Turn.EXPIRED:
                self.go(Turn.RUNNING)

    def see(self, step: Step) -> None:
        """Take in a step that has just been applied."""
        match step.events:
            case [Slipped(seat, fault=Fault.OUT_OF_TIME), *_]:
                self._silent_turns[self._game.side_of(seat)] += 1
            case [Accepted(seat) | Slipped(seat), *_] if self._game.is_computer(seat):
                pass
            case [_, *_]:
                self._silent_turns.clear()
        match step.events:
            case [*_, Returned()] if not self.is_timed:
                self._start_again(step.active_at)
            case [Challenged()] if self.is_timed:
                self._run_on()  # The vote has added to the turn.
            case [*_, UnknownWord()]:
                self.hold(step.cursor)
                self.excuse_until_told()
                if not self.is_timed:
                    self._start_again(step.active_at)

    @property
    def _lobby_rings_at(self) -> float:
        record, game = self._record, self._game
        if not game.starts_at:
            return record.active_at + self.idle_after
        if not game.awaited:
            return game.starts_at
        if roll_call.is_unsent(record):
            return math.inf
        return max(roll_call.call_ends_at(record), self._back_at + roll_call.SECONDS_TO_COME)

    @property
    def _mutes(self) -> int:
        """The seconds added for slow mode: one delay, and one for each message of one player."""
        record, slow_mode = self._record, self._record.channel.slow_mode
        if slow_mode and not record.unslowed.issuperset(map(record.user_in, self._game.asked)):
            # Time that was granted is kept.
            messages = max(map(len, self._spoken.values()), default=0)
            self._muted_for = max(self._muted_for, slow_mode * (1 + messages))
        return self._muted_for

    @property
    def _seconds(self) -> float:
        return self._game.seconds + self._mutes + self._held_for

    @property
    def _is_ticking(self) -> bool:
        return self.is_timed and self.turn not in (Turn.UNPROMPTED, Turn.PROMPTING)

    def _start_again(self, now: float) -> None:
        """The player has shown that they are there, so the wait for a reminder begins anew."""
        self._started_at = now
        self._run_on()

    def _run_on(self) -> None:
        if self.turn in (Turn.OVERDUE, Turn.CHECKING, Turn.EXPIRED):
            self.go(Turn.RUNNING)
