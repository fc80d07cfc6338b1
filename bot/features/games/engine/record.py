"""All that is stored about one game, and what is known of its people while it is open."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.channel.engine.outgoing import MessageKind, Update
from bot.channel.engine.record import Actor, Record, Step
from bot.features.games.engine.evening import Evening
from bot.features.games.engine.refusals import ALREADY_ANSWERED, NO_HINTS_LEFT, NOT_YOUR_TURN
from referee.game.events import UnknownWord, VotedToStop
from referee.game.game import GamePlay
from referee.game.hindsight import Suggestion
from referee.game.progress import Progress
from referee.options import AnyOptions, Options
from referee.play.demands import Demand
from referee.play.events import Accepted, Event, Slipped, TurnOpened
from referee.words.dictionary import Vocabulary

FEWEST_WORDS_FOR_A_RECAP = 4


class Result(NamedTuple):
    """What the store found when it counted a finished game, for its ending to say."""

    unrated: str = ""
    """Why it changed no rating."""
    progress: Sequence[Progress] = ()
    suggestions: Sequence[Suggestion] = ()


@dataclass(eq=False)
class GameRecord(Record):
    """A game begins as a lobby, and ends with a result and perhaps a recap."""

    play: GamePlay
    evening: Evening = field(default_factory=Evening)
    result: Result = field(default_factory=Result)
    demands: dict[int, Demand] = field(default_factory=dict)
    """What each turn asked for, by the number of moves before it."""
    unknown_ids: dict[str, int] = field(default_factory=dict)
    """The messages of the unknown words that a vote may yet accept."""
    offered_at: float = 0
    """When the first of the votes to stop was cast."""
    names: dict[int, str] = field(default_factory=dict)
    """What its people are called, for its card. These are never stored."""
    unslowed: frozenset[int] = frozenset()
    """The people who were last seen with Bypass Slowmode."""
    seen_at: dict[int, float] = field(default_factory=dict)
    """When each person last pressed something in the lobby. A restart only makes it ask again."""
    host: int | None = None
    """Who was player 1 in the lobby, before a rematch rotated the seats. It is not stored."""

    no_hints_left = NO_HINTS_LEFT

    @property
    def not_on_turn(self) -> str:
        return ALREADY_ANSWERED if self.play.mode.is_all_at_once else NOT_YOUR_TURN

    @property
    def unheard_after(self) -> int:
        """Where everyone answers at once, one person's answer says nothing of another's."""
        return self.opened_at if self.play.mode.is_all_at_once and self.is_playing else self.cursor

    @property
    def in_own_thread(self) -> bool:
        return self.home_id != self.channel_id

    @property
    def has_recap(self) -> bool:
        return self.play.position > FEWEST_WORDS_FOR_A_RECAP

    @property
    def card_state(self) -> object:
        game = self.play
        stage = (game.ended, game.starts_at, game.awaited)
        return game.started or (*stage, game.options, game.sides, *self.users)

    @property
    def closing_messages(self) -> list[MessageKind]:
        result = [MessageKind.RESULT] if self.home_id and self.in_own_thread else []
        return [MessageKind.ENDING, *result, *([MessageKind.RECAP] if self.has_recap else [])]

    def hints_left(self, user_id: int, now: float) -> int:
        return self.play.hints_left(self.seat_of(user_id))

    def seat_for_word(self, user_id: int) -> int:
        """A newcomer sits after the computers."""
        return super().seat_for_word(user_id) if self.has_sat(user_id) else len(self.play.seats) + 1

    def step_for(
        self, events: Sequence[Event], opens_at: int | None, now: float, user_id: int = 0
    ) -> Step:
        step = super().step_for(events, opens_at, now, user_id)
        computers = [0] * (len(self.play.seats) - len(self.users))
        return step._replace(newcomers=[*computers, user_id]) if step.newcomers else step

    def kind_with(self, action: str, channel_id: int) -> MessageKind:
        if action == "rematch":
            return MessageKind.ENDING if channel_id == self.channel_id else MessageKind.RESULT
        return MessageKind.CARD if action == "join" else MessageKind.UPDATE

    def home_with(self, options: AnyOptions) -> int | None:
        """A lobby can turn its thread on or off."""
        assert isinstance(options, Options)
        if self.play.started or options.thread == self.play.options.thread:
            return self.home_id
        return None if options.thread else self.channel_id

    def apply(self, step: Step, vocabulary: Vocabulary | None = None) -> None:
        if not self.play.started:
            self.host = self.user_in(1)
        super().apply(step, vocabulary)

    def note_names(self, names: Mapping[int, str]) -> None:
        self.names.update(names)

    def note_slow_mode(self, user_id: int, is_bypassed: bool) -> None:
        self.unslowed = self.unslowed | {user_id} if is_bypassed else self.unslowed - {user_id}

    def note_seen(self, actor: Actor) -> None:
        self.seen_at[actor.user] = actor.now

    def note_unknown(self, word: str, message_id: int) -> None:
        self.unknown_ids[word] = message_id

    def note_evening(self, evening: Evening) -> None:
        self.evening = evening

    def note_result(self, result: Result) -> None:
        self.result = result

    def forget(self, user_id: int) -> None:
        super().forget(user_id)
        self.names.pop(user_id, None)
        self.evening = self.evening.without(user_id)

    def _update_for(self, event: Event, step: Step) -> Update:
        update, game = super()._update_for(event, step), self.play
        if isinstance(event, Slipped):
            return update._replace(lives=game.lives.get(game.side_of(event.seat), 0))
        return update

    def _note_when(self, event: Event, step: Step) -> int:
        sent_as = super()._note_when(event, step)
        match event:
            case Accepted():
                self.demands.pop(len(self.play.moves), None)  # It followed a word that was undone.
                return sent_as and self.unknown_ids.get(event.word, sent_as)
            case TurnOpened():
                self.demands[len(self.play.moves)] = event.demand
                self.unknown_ids = {event.withdrawn: self.last_word_id} if event.withdrawn else {}
            case UnknownWord():
                self.unknown_ids.setdefault(event.word, step.cursor)
            case VotedToStop(is_first=True):
                self.offered_at = step.active_at
        return sent_as
