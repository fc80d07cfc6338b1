"""Games: the lobby, the turns, votes, endings and recaps."""

from bot.features.games.driver import GameDriver
from bot.features.games.masking import begin_masking
from bot.features.games.wording.cards import GAME_GUIDE, option_lines
from bot.features.games.wording.game_menu import GAMES

__all__ = ["GAMES", "GAME_GUIDE", "GameDriver", "begin_masking", "option_lines"]
