"""Equal scores in the puzzle rank by fewer tries."""

import re

from tests.bot.features.standings.puzzles import today
from tests.bot.features.standings.test_standings import board


def enter(club, person, letters, tries):
    db = club.store.db
    person_id = db.execute("INSERT INTO people (user_id) VALUES (?)", (person.id,)).lastrowid
    db.execute(
        "INSERT INTO seasons (guild_id, person_id, board, period, first_day, value, tries)"
        " VALUES (?, ?, 'daily-en', 'day', ?, ?, ?)",
        (club.guild.id, person_id, today(club), -letters, tries),
    )


def ranks(shown):
    return re.findall(r"\*\*(\d+)\.\*\* (\w+)", shown.content)


async def test_ranks_go_by_letters_and_then_tries_across_pages(club, ann, ben, cat, dan):
    for person, letters, tries in ((dan, 13, 1), (ann, 12, 3), (cat, 11, 4)):
        enter(club, person, letters, tries)
    for number in range(9):
        enter(club, club.member(f"p{number}"), 12, 2)
    enter(club, ben, 12, 1)
    shown = await board(club, ann, by="daily")
    assert ranks(shown)[:4] == [("1", "cat"), ("2", "ben"), ("3", "p0"), ("3", "p1")]
    assert "ben · 12 letters\n**3.** p0 · 12 letters · 2 tries" in shown.content
    assert "ann: rank **12** · 12 letters · 3 tries" in shown.content
    await ann.click(shown, label="Next")
    assert ranks(shown) == [("3", "p8"), ("12", "ann"), ("13", "dan")]
