"""The ways to play a game. All other code asks the mode, and never which one it is."""

from referee.game.modes.blitz import Blitz
from referee.game.modes.classic import Classic
from referee.game.modes.knockout import Knockout
from referee.game.modes.party import Party
from referee.game.modes.points import Points
from referee.game.modes.teams import Teams

# These are the values of the option `mode`. They are stored, so they never change.
MODES = {mode.name: mode for mode in (Classic(), Knockout(), Blitz(), Points(), Party(), Teams())}
