"""Results, ratings, /stats and /leaderboard."""

from bot.features.standings.board_wording import value_on
from bot.features.standings.boards import Boards, Entry, Ranking
from bot.features.standings.clearing import (
    CLEAR,
    FIGURES,
    GRANT_KEY,
    begin_clearing,
    clear_standings,
)
from bot.features.standings.evenings import ENDS_AFTER, Evenings
from bot.features.standings.offers import Offers, Pastime
from bot.features.standings.ratings import Unrated
from bot.features.standings.scoring import real_words
from bot.features.standings.stats_wording import streak_of
from bot.features.standings.store import Standings

__all__ = [
    "CLEAR",
    "ENDS_AFTER",
    "FIGURES",
    "GRANT_KEY",
    "Boards",
    "Entry",
    "Evenings",
    "Offers",
    "Pastime",
    "Ranking",
    "Standings",
    "Unrated",
    "begin_clearing",
    "clear_standings",
    "real_words",
    "streak_of",
    "value_on",
]
