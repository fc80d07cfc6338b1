from dataclasses import replace

from referee.chain import Chain
from referee.checkpoint import Run
from referee.demands import demand_for
from referee.events import (
    Accepted,
    Cost,
    Event,
    Milestone,
    Move,
    RecordCleared,
    Restored,
    SavesChanged,
    Slipped,
    Started,
    TurnOpened,
)
from referee.modes.mode import Action, Excuse, Mode
from referee.next_demand import next_demand
from referee.state import State

RECENT_MOVES = 50
FIRST_SAVE, WORDS_PER_SAVE = 25, 100
HINTS_A_DAY = 3
# Someone with fewer words than the first of these cannot harm a chain as long as the second.
NEWCOMERS_WORDS, LONG_CHAIN = 3, 25


def saves_earned(length: int) -> int:
    """The first comes early, because most chains would break before their 100th word."""
    return (length >= FIRST_SAVE) + length // WORDS_PER_SAVE


class Endless(Mode):
    """Anyone may add a word, but not twice in a row. A mistake starts a new run of words.

    Nobody takes a seat beforehand. A person gets one with their first word, because events name
    seats and never people.
    """

    name = "endless"
    actions = Action.MODERATE | Action.HINT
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

    def excuse(self, game: State, words: int, saves_today: int) -> Excuse | None:
        if game.options.mistakes == "ignore":
            return None
        if words < NEWCOMERS_WORDS and game.chain.length >= LONG_CHAIN:
            return Excuse.NEWCOMER
        return Excuse.SPENT_A_SAVE if saves_today and game.options.saves else None

    def charge(self, game: State, slip: Slipped, now: float) -> Slipped:
        if game.options.mistakes == "ignore":
            return replace(slip, cost=Cost.NOTHING)
        if game.saves:
            return replace(slip, cost=Cost.SAVE, saves_left=game.saves - 1, at=int(now))
        return slip

    def hints_left(self, game: State, seat: int, taken_today: int) -> int:
        return HINTS_A_DAY - taken_today

    def has_hint(self, game: State, seat: int) -> bool:
        return seat in game.hints

    def first_turn(self, game: State, seed: int) -> TurnOpened:
        return TurnOpened(0, demand_for(game.options, seed, None, Chain(game.language)))

    def after(self, game: State, move: Move) -> list[Event]:
        if isinstance(move, Slipped) and move.cost is not Cost.FULL:
            return [TurnOpened(0, game.demand)]
        if not isinstance(move, Accepted):
            return [self.first_turn(game, game.seed)]
        events: list[Event] = []
        length = move.position
        is_first_save = length >= FIRST_SAVE and not (game.saves or game.saves_spent)
        if (is_first_save or not length % WORDS_PER_SAVE) and game.saves < game.options.saves:
            events.append(SavesChanged(game.saves + 1))
        is_record = length - game.imported - 1 == game.to_beat > 0
        if is_record or length == 50 or not length % (100 if length < 1000 else 1000):
            events.append(Milestone(length - game.imported * is_record, is_record))
        # A new turn takes a message, so there is one only when the last letter does not say it all.
        demand = next_demand(game, move, turn=None)
        return events if demand == game.demand else [*events, TurnOpened(0, demand)]

    def apply(self, game: State, event: Event) -> None:
        match event:
            case Accepted():
                game.last_seat = event.seat
                game.best = max(game.best, event.position - game.imported)
                game.hints = ()
            case SavesChanged():
                game.saves = event.saves
            case RecordCleared():
                game.best = game.to_beat = 0
            case Started():
                game.lives = {}
            case Slipped(cost=Cost.FULL):
                game.enter(Run(game.next_run, to_beat=game.best))
            case Slipped():
                game.position = event.position
                if event.cost is Cost.SAVE:
                    game.saves, game.saves_spent = event.saves_left, game.saves_spent + 1
            case Restored(run=run):
                game.highest_run = game.next_run - 1
                game.best = max(run.to_beat, run.played)
                game.seed = run.seed or game.seed
                game.enter(run)
        if len(game.moves) > RECENT_MOVES:
            game.chain.leave_to_archive(game.moves.pop(0).word)
