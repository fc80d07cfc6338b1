"""How each mode is put into words. This is the one place that picks a wording."""

from bot.features.games.wording.modes.base import ModeWording
from bot.features.games.wording.modes.knockout import KnockoutWording
from bot.features.games.wording.modes.points import PointsWording
from referee.options import Options

WORDINGS = {
    "classic": ModeWording(),
    "knockout": KnockoutWording(),
    "blitz": KnockoutWording(),
    "points": PointsWording(),
    "party": PointsWording(),
    "teams": KnockoutWording(),
}


def wording_for(options: Options) -> ModeWording:
    return WORDINGS[options.mode]
