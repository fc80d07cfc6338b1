"""What a moderator can do to an endless chain: change its options, or put another run in place."""

from dataclasses import replace

from referee.endless.endless import Endless, saves_earned
from referee.endless.events import OptionsChanged, Restored, SavesChanged
from referee.endless.runs import SavedRun
from referee.options import ChainOptions
from referee.play.events import Event


def change_options(endless: Endless, options: ChainOptions) -> list[Event]:
    """A chain that may now hold more saves gets those that its words would have earned."""
    run = endless.saved_run
    earned = saves_earned(run.length) - run.saves_spent
    saves = max(run.saves, earned) if options.saves > endless.options.saves else run.saves
    changed = SavesChanged(min(saves, options.saves))
    return [OptionsChanged(), changed, endless.turn_after(run, options)]


def restore(
    endless: Endless, run: SavedRun, *, was_dropped: bool = False, next_best: int = 0
) -> list[Event]:
    """Bring a run back. The present one is dropped, and with it any record that it has set.

    `next_best` is the length of the longest other run that still stands.
    """
    to_beat = endless.run.to_beat
    if not was_dropped and run.played == to_beat:  # It holds the record itself.
        to_beat = min(max(run.to_beat, next_best), to_beat)
    # It may have been played with no saves. Once it has spent any, a restore must not refill them.
    saves = run.saves if run.saves_spent else saves_earned(run.length)
    run = replace(run, to_beat=to_beat, saves=min(saves, endless.options.saves))
    return [Restored(run), endless.turn_after(run, endless.options)]


def start_from(endless: Endless, run: SavedRun, options: ChainOptions) -> list[Event]:
    """Go on from a run of imported words, with these options."""
    saves = min(saves_earned(run.length), options.saves)
    run = replace(run, to_beat=endless.best, saves=saves, imported=run.length)
    changed = [OptionsChanged()] if options != endless.options else []
    return [Restored(run, is_import=True), *changed, endless.turn_after(run, options)]
