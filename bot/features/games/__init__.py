"""Games: the lobby, the turns, votes, endings and recaps."""

from bot.features.games.driver import GameDriver
from bot.features.games.masking import begin_masking
from bot.features.games.wording.cards import GAME_GUIDE, option_lines

__all__ = ["GAME_GUIDE", "GameDriver", "begin_masking", "option_lines"]
