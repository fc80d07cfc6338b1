"""The ways to play. This is the one place that picks a mode; all other code asks the mode."""

from referee.modes.classic import Classic
from referee.modes.endless import Endless
from referee.modes.knockout import Knockout
from referee.modes.mode import Mode
from referee.modes.points import Points
from referee.options import Options

# These are the values of the option `mode`. They are stored, so they never change.
MODES = {mode.name: mode for mode in (Classic(), Knockout(), Points())}
_ENDLESS = Endless()


def mode_for(options: Options) -> Mode:
    return _ENDLESS if options.endless else MODES[options.mode]
