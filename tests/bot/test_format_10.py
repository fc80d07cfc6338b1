"""A database that the bot wrote in format 10 must open whole. Never regenerate the fixture."""

import shutil
from pathlib import Path

import pytest

from bot.store import open_store
from bot.table.allowances import excuse_for, hints_left
from bot.table.history import Fate
from referee.modes.mode import Excuse

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-10.sqlite"
GUILD = 1456074443980800019
ANN, BEN, CAT = (1456074443980800024 + 2 * number for number in range(3))


@pytest.fixture
def store(tmp_path):
    with open_store(shutil.copy(FIXTURE, tmp_path / "games.db")) as store:
        yield store


def test_the_imported_chain_of_format_10_keeps_its_saves_and_its_daily_limits(store):
    (record,) = store.restore()
    game, now = record.game, record.active_at
    assert (game.chain.length, game.imported, game.best, game.saves) == (212, 200, 12, 1)
    assert (game.options.repeats, game.archive.position_of(game.run, "aaaaca")) == (2, 3)
    assert excuse_for(record, ANN, now) is Excuse.SPENT_A_SAVE
    assert hints_left(record, BEN, now) == 2
    (past,) = store.runs.restorable(GUILD, record.channel_id, now)
    assert (past.run.length, past.run.last, past.fate) == (4, "eagle", Fate.BROKEN)
    assert game.archive.position_of(past.run.number, "eagle") == 4


def test_the_bans_karma_and_ratings_of_format_10(store):
    (ban,) = store.bans.listed(GUILD)
    assert (ban.user_id, ban.ends_at is None, CAT in store.bans.of(GUILD)) == (CAT, False, True)
    tally, standing = store.karma.of(GUILD, ANN), store.standings.of(GUILD, BEN)
    assert (tally.words, tally.mistakes, tally.unexplained) == (4, 2, 0)
    assert (standing.rating, standing.rated) == (1138, 1)
