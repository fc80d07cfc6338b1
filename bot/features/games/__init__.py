"""Games: the lobby, the turns, votes, endings and recaps."""

from bot.features.games.driver import GameDriver
from bot.features.games.masking import begin_masking
from bot.features.games.wording import option_form
from bot.features.games.wording.cards import option_lines
from bot.features.games.wording.game_menu import GAMES
from bot.features.games.wording.modes.base import GAME_GUIDE

__all__ = ["GAMES", "GAME_GUIDE", "GameDriver", "begin_masking", "option_form", "option_lines"]
