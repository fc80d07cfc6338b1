"""The daily puzzle, and its streaks."""

from bot.features.daily.puzzles import puzzle_of
from bot.features.daily.scores import LATE_SCORE, board_of
from bot.features.daily.store import DailyStore, Figures
from bot.features.daily.uptime import Uptime
from bot.features.daily.view import goal_of
from bot.features.daily.wording import DAILY_GOAL, par_route, play_button, stops_of

__all__ = [
    "DAILY_GOAL",
    "LATE_SCORE",
    "DailyStore",
    "Figures",
    "Uptime",
    "board_of",
    "goal_of",
    "par_route",
    "play_button",
    "puzzle_of",
    "stops_of",
]
