"""A database that the bot wrote in format 8 must open whole. Never regenerate the fixture."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import open_store
from bot.store.boards import Ranking
from bot.store.database import MIGRATIONS
from bot.table import chains
from bot.table.lobby import Actor
from referee import Fault
from referee.events import Ended, Ending
from referee.options import Options

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-8.sqlite"
GUILD = 1456074443980800019
ANN, BEN, CAT, DAN = (1456074443980800024 + 2 * number for number in range(4))
FINISHED_GAME = 1456074745970688002


@pytest.fixture
def format_8(tmp_path):
    return shutil.copy(FIXTURE, tmp_path / "games.db")


def test_format_8_is_sound_once_it_is_brought_up_to_date(format_8):
    with closing(sqlite3.connect(format_8)) as db:
        assert db.execute("PRAGMA user_version").fetchall() == [(8,)]
    with open_store(format_8) as store:
        assert store.db.execute("PRAGMA user_version").fetchall() == [(len(MIGRATIONS),)]
        assert store.db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert store.db.execute("PRAGMA foreign_key_check").fetchall() == []


def test_the_standings_of_format_8_are_whole_and_not_counted_again(format_8):
    for _ in range(2):
        with open_store(format_8) as store:
            store.restore()
            ann, ben, cat = (store.standings.of(GUILD, user) for user in (ANN, BEN, CAT))
            ratings = store.boards.page(GUILD, Ranking("rating"), 1, 0, 0).entries
            chains = store.boards.page(GUILD, Ranking("chains"), 1, 0, 0).entries
        assert (ann.games, ann.wins, ann.losses, ann.words) == (1, 0, 1, 3)
        assert (ben.games, ben.wins, ben.losses, ben.words) == (1, 1, 0, 3)
        assert (ann.longest_word, ann.best_chain, ann.mistakes) == ("trumpet", 6, {"repeat": 1})
        assert ben.sigma == pytest.approx(8.066, abs=0.001)
        assert (cat.games, cat.rating) == (0, None)
        assert ratings == [(1, 1138, [BEN]), (2, 927, [ANN])]
        assert chains == [(1, 6, [ANN, BEN])]


def test_the_finished_game_of_format_8(format_8):
    with open_store(format_8) as store:
        record = store.games.load(FINISHED_GAME)
    game = record.game
    assert (record.users, game.ended) == ([ANN, BEN], Ended(Ending.PLAYED_OUT, winners=(2,)))
    assert " ".join(move.word for move in game.moves) == "stone emu urn nest trumpet tree emu"
    assert (game.moves[-1].fault, game.moves[-1].first_said) == (Fault.REPEAT, 2)


def test_the_game_in_play_of_format_8(format_8):
    with open_store(format_8) as store:
        _, record = store.restore()
    game = record.game
    assert (record.users, game.options) == ([ANN, BEN, CAT], Options(3, "knockout", 2))
    assert game.chain.positions == {"gate": 1, "earth": 3, "hat": 4}
    assert (game.lives, game.exits, game.ended) == ({1: 2, 3: 2}, [2], None)
    assert (game.seat, game.position, game.link) == (3, 6, "t")


def test_the_endless_chain_of_format_8(format_8):
    with open_store(format_8) as store:
        record, _ = store.restore()
        game = record.game
        assert game.options == Options(0, dictionary=True, endless=True)
        assert (game.chain.length, game.link, game.best, game.to_beat) == (2, "t", 3, 3)
        assert record.user_in(game.last_seat) == DAN
        assert [game.chain.position_of(word) for word in ("melon", "nest", "table")] == [1, 2, 0]

        assert (game.broken.length, record.user_in(game.broken.seat)) == (3, BEN)
        actor = Actor(ANN, record.cursor + 1, time.time())
        (past,) = store.runs.restorable(GUILD, record.channel_id, actor.now)
        store.append(record, step := chains.restore(record, actor, past))
        record.apply(step)
        assert store.karma.of(GUILD, BEN).mistakes == 0
        assert (game.chain.length, game.link) == (3, "e")
        assert [game.chain.position_of(word) for word in ("tiger", "table", "nest")] == [1, 3, 0]


def test_the_karma_of_format_8(format_8):
    with open_store(format_8) as store:
        tallies = [store.karma.of(GUILD, user) for user in (ANN, BEN, CAT, DAN)]
    figures = [(tally.words, tally.mistakes, tally.karma) for tally in tallies]
    assert figures == [(3, 0, 8), (2, 1, 0), (3, 0, 10), (2, 1, -3)]
