"""Results, ratings, /stats and /leaderboard."""

from bot.features.standings.clearing import (
    CLEAR,
    FIGURES,
    GRANT_KEY,
    begin_clearing,
    clear_standings,
)
from bot.features.standings.ratings import Unrated
from bot.features.standings.scoring import record_words
from bot.features.standings.store import Standings

__all__ = [
    "CLEAR",
    "FIGURES",
    "GRANT_KEY",
    "Standings",
    "Unrated",
    "begin_clearing",
    "clear_standings",
    "record_words",
]
