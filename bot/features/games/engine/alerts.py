"""Who is notified: only someone who has looked away."""

import math
from enum import Enum, auto

from bot.channel.engine.outgoing import Draft, Note
from bot.channel.engine.states import Turn
from bot.features.games.engine.clock import Clock
from bot.features.games.engine.record import GameRecord
from referee.game.events import Reminded

NUDGE_AFTER = 20
# A clock that tightens must not nudge ordinary thinking, nor when it is too late to answer.
SOONEST_NUDGE, TIME_TO_ANSWER = 10, 5


class GameNote(Enum):
    NUDGE = auto()


class Alerts:
    """Keeps a prompt silent for those who are looking, and nudges them once if they do not answer.

    None of this is stored, so after a restart everyone counts as having looked away.
    """

    def __init__(self, record: GameRecord, clock: Clock) -> None:
        self._record, self._game, self._clock = record, record.play, clock
        self._silent_turn = 0
        self._asked: set[int] = set()
        """The users whom the latest message found on turn."""

    @property
    def nudge_at(self) -> float:
        record, game, clock = self._record, self._game, self._clock
        is_waiting = clock.turn is Turn.RUNNING and not (game.unknown_words or game.reminded)
        if not is_waiting or self._silent_turn != game.turn:
            return math.inf
        wrote_at = (record.activity.wrote_at(record.channel_id, user) for user in self._asked)
        nudge_at = max([clock.asked_at, *wrote_at]) + self._patience
        return nudge_at if nudge_at + TIME_TO_ANSWER <= clock.rings_at else math.inf

    def nudge(self) -> Note:
        self._silent_turn = 0
        return Note(GameNote.NUDGE)

    def begin(self, draft: Draft, now: float) -> Draft:
        """Add who is looking to a message that is about to be sent."""
        record, game = self._record, self._game
        asked = self._asked = {*filter(None, map(record.user_in, game.asked))}
        people = filter(None, record.users)
        looking = {u for u in people if record.activity.is_looking(record.channel_id, u, now)}
        # One teammate who is looking is enough, and a computer needs none.
        if game.computer_on_turn or not looking.isdisjoint(asked):
            looking |= asked
        if _calls_people_back(draft) or not game.started:
            looking = set()
        if draft.prompt:
            needs_a_person = not (game.computer_on_turn or game.mode.is_all_at_once)
            self._silent_turn = game.turn if needs_a_person and asked & looking else 0
        return draft._replace(looking=frozenset(looking))

    @property
    def _patience(self) -> float:
        game = self._game
        if not game.seconds:
            return NUDGE_AFTER
        soonest = min(SOONEST_NUDGE, game.options.timer / 2)
        return min(max(game.seconds / 2, soonest), NUDGE_AFTER)


def _calls_people_back(draft: Draft) -> bool:
    if draft.note:
        return draft.note.about is GameNote.NUDGE
    return any(type(update.item) is Reminded for update in draft.updates)
