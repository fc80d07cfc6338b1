"""What a moderator can do to an endless chain: change its options, or put another run in place."""

from copy import copy
from dataclasses import replace

from referee.checkpoint import Run
from referee.events import Event, OptionsChanged, Restored, SavesChanged, TurnOpened
from referee.game import Game
from referee.modes.endless import saves_earned
from referee.next_demand import next_demand
from referee.options import Options


def change_options(game: Game, options: Options) -> list[Event]:
    """A chain that may now hold more saves gets those that its words would have earned."""
    run = game.checkpoint.run
    earned = saves_earned(run.length) - run.saves_spent
    saves = max(run.saves, earned) if options.saves > game.options.saves else run.saves
    return [OptionsChanged(), SavesChanged(min(saves, options.saves)), _turn(game, options, run)]


def restore(game: Game, run: Run, *, was_dropped: bool = False, next_best: int = 0) -> list[Event]:
    """Bring a run back. The present one is dropped, and with it any record that it has set.

    `next_best` is the length of the longest other run that still stands.
    """
    holds_record = not was_dropped and run.played == game.to_beat
    to_beat = min(max(run.to_beat, next_best), game.to_beat) if holds_record else game.to_beat
    # It may have been played with no saves. Once it has spent any, a restore must not refill them.
    saves = run.saves if run.saves_spent else saves_earned(run.length)
    run = replace(run, to_beat=to_beat, saves=min(saves, game.options.saves))
    return [Restored(0, run.length, run), _turn(game, game.options, run)]


def start_from(game: Game, run: Run, options: Options) -> list[Event]:
    """Go on from a run of imported words, with these options."""
    saves = min(saves_earned(run.length), options.saves)
    run = replace(run, to_beat=game.best, saves=saves, imported=run.length)
    changed = [OptionsChanged()] if options != game.options else []
    return [Restored(0, run.length, run, is_import=True), *changed, _turn(game, options, run)]


def _turn(game: Game, options: Options, run: Run) -> TurnOpened:
    """The run's demand is worked out afresh, because it may have had other options."""
    supposed = copy(game)
    supposed.options, supposed.seed = options, run.seed or game.seed
    supposed.enter(replace(run, demand=game.mode.first_turn(supposed, supposed.seed).demand))
    return TurnOpened(0, next_demand(supposed, None, turn=None))
