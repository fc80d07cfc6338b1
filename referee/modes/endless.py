from copy import copy
from dataclasses import replace

from referee.chain import Chain
from referee.checkpoint import Run
from referee.demands import demand_for
from referee.events import (
    Accepted,
    Event,
    Milestone,
    Move,
    RecordCleared,
    Restored,
    Slipped,
    Started,
    TurnOpened,
)
from referee.modes.mode import Action, Mode
from referee.next_demand import next_demand
from referee.state import State

RECENT_MOVES = 50


class Endless(Mode):
    """Anyone may add a word, but not twice in a row. A mistake starts a new run of words.

    Nobody takes a seat beforehand. A person gets one with their first word, because events name
    seats and never people.
    """

    name = "endless"
    actions = Action.RESTORE | Action.CLOSE
    has_lobby = has_result = expires = False
    answers_with_reaction = earns_karma = uses_checkpoints = True

    def may_play(self, game: State, seat: int) -> bool:
        return True

    def is_on_turn(self, game: State, seat: int) -> bool:
        return not seat or seat != game.last_seat

    def punishes(self, game: State, word: str) -> bool:
        """An empty chain cannot break, and a word that the dictionary lacks breaks nothing."""
        is_unknown = len(word) >= game.language.min_letters and game.is_unknown(word)
        return bool(game.chain.length) and not is_unknown

    def first_turn(self, game: State, seed: int) -> TurnOpened:
        return TurnOpened(0, demand_for(game.options, seed, None, Chain(game.language)))

    def after(self, game: State, move: Move) -> list[Event]:
        if not isinstance(move, Accepted):
            return [self.first_turn(game, game.seed)]
        events: list[Event] = []
        length = move.position
        is_record = length - 1 == game.to_beat > 0
        if is_record or length == 50 or not length % (100 if length < 1000 else 1000):
            events.append(Milestone(length, is_record))
        # A new turn takes a message, so there is one only when the last letter does not say it all.
        demand = next_demand(game, move, turn=None)
        return events if demand == game.demand else [*events, TurnOpened(0, demand)]

    def restore(self, game: State) -> list[Event]:
        if not (run := game.broken):
            return []
        # The options may have changed since it was cut off, so its demand is worked out afresh.
        restored = copy(game)
        restored.enter(replace(run, demand=self.first_turn(game, game.seed).demand))
        demand = next_demand(restored, None, turn=None)
        return [Restored(run.seat, run.length), TurnOpened(0, demand)]

    def apply(self, game: State, event: Event) -> None:
        match event:
            case Accepted():
                game.last_seat, game.best = event.seat, max(game.best, event.position)
                game.corrections = ()
                if len(game.moves) > RECENT_MOVES:
                    game.chain.leave_to_archive(game.moves.pop(0).word)
            case RecordCleared():
                game.best = game.to_beat = 0
            case Started():
                game.lives = {}
            case Slipped():
                game.broken = replace(game.checkpoint.run, seat=event.seat)
                game.enter(Run(game.run + 1, to_beat=game.best))
            case Restored():
                assert game.broken
                to_beat = game.best if game.best > event.length else 0
                game.enter(replace(game.broken, seat=0, to_beat=to_beat))
                game.broken = None
