"""Shorthand for playing the daily puzzle, for the tests of its boards and figures."""

from bot.db.days import Days
from bot.features.daily import DailyStore


def today(club):
    return Days(club.store.db).of(club.guild.id, club.env.now().timestamp())


async def solve(club, person, language="en"):
    """Finish today's puzzle at par, and give that number of letters."""
    await club.slash(person, "daily", language=language)
    puzzle = DailyStore(club.store).puzzle(today(club), language)
    await club.slash(person, "daily", word=" ".join(puzzle.route))
    return puzzle.par
