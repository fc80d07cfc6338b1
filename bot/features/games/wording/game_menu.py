"""The menu of the games on offer, which a lobby and an ending both have."""

from typing import NamedTuple

from bot.platform.buttons import Menu
from bot.platform.i18n import N_, _
from referee.options import PRESETS


class Entry(NamedTuple):
    """A game's name, and a line that says what it is and how many it suits."""

    name: str
    description: str


# Each mode has a preset of the same name.
GAMES = {
    "classic": Entry(N_("Classic"), N_("The first mistake ends the game. For 2 to 6 players.")),
    "knockout": Entry(
        N_("Knockout"), N_("Three lives each, and the last one in wins. For 2 to 4 players.")
    ),
    "blitz": Entry(N_("Blitz"), N_("A quick knockout on a shrinking clock. For 3 to 8 players.")),
    "party": Entry(
        N_("Party"), N_("Everyone answers at once, and nobody is out. For 3 to 25 players.")
    ),
    "teams": Entry(N_("Teams"), N_("Two teams, and each shares its lives. For 4 to 12 players.")),
    "points": Entry(
        N_("Points"), N_("Take turns to score with long, rare words. For 2 to 5 players.")
    ),
    "computer": Entry(
        N_("With a computer"), N_("An easy computer takes one seat. For 1 to 3 players.")
    ),
}


def game_menu(placeholder: str, action: str, game_id: int) -> Menu:
    names = {preset: _(GAMES[preset].name) for preset in PRESETS}
    descriptions = {preset: _(GAMES[preset].description) for preset in PRESETS}
    return Menu(placeholder, action, names, (game_id,), descriptions)
