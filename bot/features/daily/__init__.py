"""The daily puzzle, and its streaks."""

from bot.features.daily.store import DailyStore, board_of
from bot.features.daily.streaks import Streaks
from bot.features.daily.wording import DAILY_GOAL

__all__ = ["DAILY_GOAL", "DailyStore", "Streaks", "board_of"]
