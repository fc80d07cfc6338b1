"""All that is stored about one game: its events, who sits where, and its place in Discord."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.events import Accepted, Event, Queried, Reminded, TurnOpened
from referee.game import Game


class Step(NamedTuple):
    """The events of one action, and the record's bookmarks after it."""

    events: Sequence[Event]
    cursor: int
    awaiting_prompt: bool
    active_at: float


@dataclass(eq=False, slots=True)
class Record:
    id: int
    """The id of the interaction that opened the lobby."""
    guild_id: int
    channel_id: int
    home_id: int | None
    """The channel of the lobby, or None until the game's own thread has been made."""
    game: Game
    users: list[int | None]
    """The person in each seat; None once they have asked to be forgotten."""
    active_at: float
    card_id: int | None = None
    ending_id: int | None = None
    recap_id: int | None = None
    cursor: int = 0
    """The Discord id at which the turn opened. Only a later message can be its move."""
    awaiting_prompt: bool = False
    """The bot itself began this turn, so it opens only when its prompt is posted."""
    steps: int = 0
    last_events: Sequence[Event] = ()
    last_word_id: int | None = None
    query_ids: dict[str, int] = field(default_factory=dict)
    """The messages of the unknown words that a vote may yet accept."""

    @property
    def in_own_thread(self) -> bool:
        return self.home_id != self.channel_id

    def user_in(self, seat: int) -> int | None:
        return self.users[seat - 1] if 0 < seat <= len(self.users) else None

    def seat_of(self, user_id: int) -> int:
        """The seat of someone who is in the lobby or still playing, or else 0."""
        if user_id not in self.users:
            return 0
        seat = self.users.index(user_id) + 1
        return seat if seat in self.game.lives or not self.game.started else 0

    def step_for(self, events: Sequence[Event], opens_at: int | None, now: float) -> Step:
        active_at = now if events and not isinstance(events[0], Reminded) else self.active_at
        if opens_at is not None:
            return Step(events, max(self.cursor, opens_at), False, active_at)
        new_turn = any(isinstance(event, TurnOpened) for event in events)
        return Step(events, self.cursor, self.awaiting_prompt or new_turn, active_at)

    def apply(self, step: Step) -> None:
        for event in step.events:
            self.game.apply(event)
            if isinstance(event, Queried):
                self.query_ids[event.word] = step.cursor
            elif isinstance(event, Accepted) and not step.awaiting_prompt:
                self.last_word_id = self.query_ids.get(event.word, step.cursor)
            elif isinstance(event, Accepted):
                self.last_word_id = None
            elif isinstance(event, TurnOpened):
                self.query_ids.clear()
        self.last_events = step.events or self.last_events
        _, self.cursor, self.awaiting_prompt, self.active_at = step
        self.steps += 1
