"""How each mode is put into words. This is the one place that picks a wording."""

from bot.features.games.wording.modes.base import ModeWording
from bot.features.games.wording.modes.knockout import BlitzWording, KnockoutWording
from bot.features.games.wording.modes.party import PartyWording
from bot.features.games.wording.modes.points import PointsWording
from bot.features.games.wording.modes.teams import TeamsWording
from referee.options import Options

WORDINGS = {
    "classic": ModeWording(),
    "knockout": KnockoutWording(),
    "blitz": BlitzWording(),
    "points": PointsWording(),
    "party": PartyWording(),
    "teams": TeamsWording(),
}


def wording_for(options: Options) -> ModeWording:
    return WORDINGS[options.mode]
