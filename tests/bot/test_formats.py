"""Every released format must open, whole, in every later release. Never regenerate a fixture."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.errors import SetupError
from bot.store import open_store
from bot.store.boards import Ranking
from bot.store.database import MIGRATIONS
from referee import Fault
from referee.events import Ended, Ending, Voted
from referee.options import Options

FIXTURES = Path(__file__).parents[1] / "fixtures"
PARDONED_GAME_9, DOUBTED_WORD_9 = 1456074443980800033, 1456074469146624000


@pytest.fixture
def format_1(tmp_path):
    return shutil.copy(FIXTURES / "format-1.sqlite", tmp_path / "games.db")


def test_the_open_games_of_format_1(format_1):
    with open_store(format_1) as store:
        bare, lobby, rich, unannounced = store.restore()

    assert (list(bare.game.chain.positions), bare.game.seat) == (["lamp", "pillow"], 1)
    assert bare.game.reminded

    assert lobby.game.options == Options(4, timer=30, thread=True)
    assert (lobby.users, lobby.home_id, lobby.game.started) == (bare.users, None, False)

    game = rich.game
    assert game.options == Options(5, "knockout", 2, 0, True, 1, "hard", "last-two")
    assert (game.lives, game.exits) == ({1: 2, 2: 1, 3: 2, 5: 2}, [4])
    assert (game.seat, game.position, game.link) == (3, 3, "te")
    assert (game.unknown_words, game.votes) == (["tezzq"], [Voted(1, "tezzq")])

    assert unannounced.game.moves[-1].fault is Fault.TOO_SHORT
    assert unannounced.game.ended == Ended(Ending.PLAYED_OUT, winners=(2,))


def test_the_finished_games_of_format_1(format_1):
    with open_store(format_1) as store:
        ids = store.db.execute("SELECT id FROM games WHERE NOT is_open ORDER BY id").fetchall()
        played, stopped = (store.games.load(game_id).game for (game_id,) in ids)
    assert [move.word for move in played.moves] == ["stone", "emu", "urn", "nest", "tree", "emu"]
    assert played.moves[-1].first_said == 2
    assert stopped.ended == Ended(Ending.STOPPED, stopped_by=3)


def test_games_that_ended_in_format_1_are_counted_once(format_1):
    for _ in range(2):
        with open_store(format_1) as store:
            bare, *_ = store.restore()
            ann, ben = (store.standings.of(bare.guild_id, user) for user in bare.users)
        assert (ann.games, ann.wins, ann.losses, ann.words) == (3, 1, 1, 4)
        assert (ben.games, ben.wins, ben.mistakes) == (3, 1, {"repeat": 1})


def test_an_upgrade_that_fails_changes_nothing(format_1):
    with closing(sqlite3.connect(format_1)) as db:
        db.execute("CREATE TABLE departures (in_the_way)")
    before = format_1.read_bytes()
    with pytest.raises(SetupError), open_store(format_1):
        pass
    assert format_1.read_bytes() == before


def test_format_2(tmp_path):
    with open_store(shutil.copy(FIXTURES / "format-2.sqlite", tmp_path / "games.db")) as store:
        (record,) = store.restore()
        game, guild_id = record.game, record.guild_id
        assert (game.options, game.link) == (Options(2, "knockout", 2, 30), "e")
        assert (game.vocabulary.allowed, game.vocabulary.blocked) == ({"pikachu"}, {"emu"})
        assert store.house_rules.defaults(guild_id) == Options(25, "knockout", 2, 30)
        ann, ben = (store.standings.of(guild_id, user) for user in record.users)
        assert (ann.longest_word, ann.mistakes, ann.rating) == ("pikachu", {"wrong_letter": 1}, 927)
        assert (ben.wins, ben.rating) == (1, 1138)
        assert store.boards.page(guild_id, Ranking("chains"), 1, 0, 0).entries == [
            (1, 4, record.users)
        ]
        assert store.erasure.overdue_servers(2e9) == [555]


def test_format_7(tmp_path):
    with open_store(shutil.copy(FIXTURES / "format-7.sqlite", tmp_path / "games.db")) as store:
        chain, record = store.restore()
        guild_id, (ann, ben, computer, late) = record.guild_id, record.users
        game = record.game
        assert game.options == Options(3, "points", computers=1, rounds=3, language="de")
        assert (computer, game.latecomers, game.hints) == (0, (4,), (2,))
        assert ([move.typed for move in game.moves], game.unknown_words) == (["Straße"], ["ezzq"])
        assert game.vocabulary.blocked == {"sonne"}

        assert (chain.game.best, chain.game.chain.last, chain.game.broken.length) == (2, "lemon", 2)
        assert [chain.game.archive.position_of(0, w) for w in ("apple", "eagle")] == [1, 2]
        assert (store.karma.of(guild_id, late).mistakes, store.karma.of(guild_id, ben).words) == (
            1,
            1,
        )
        assert store.standings.longest_words(guild_id, ann) == {"ja": "しりとり"}
        assert chain.users[3] in store.bans.of(guild_id)
        assert store.house_rules.is_locked(guild_id)


@pytest.fixture
def format_9(tmp_path):
    return shutil.copy(FIXTURES / "format-9.sqlite", tmp_path / "games.db")


def test_format_9_is_sound_once_it_is_brought_up_to_date(format_9):
    with closing(sqlite3.connect(format_9)) as db:
        assert db.execute("PRAGMA user_version").fetchall() == [(9,)]
    with open_store(format_9) as store:
        assert store.db.execute("PRAGMA user_version").fetchall() == [(len(MIGRATIONS),)]
        assert store.db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert store.db.execute("PRAGMA foreign_key_check").fetchall() == []


def test_the_game_of_format_9_that_was_pardoned_and_ended_again_counts_once(format_9):
    for _ in range(2):
        with open_store(format_9) as store:
            store.restore()
            record = store.games.load(PARDONED_GAME_9)
            ann, ben = (store.standings.of(record.guild_id, user) for user in record.users)
        words = " ".join(move.word for move in record.game.moves)
        assert words == "apple earth house elephant tiger rabbit tower zebra"
        assert record.game.ended == Ended(Ending.PLAYED_OUT, winners=(1,))
        assert (ann.games, ann.wins, ann.words, ann.rating) == (1, 1, 4, 1138)
        assert (ben.games, ben.losses, ben.words, ben.rating) == (1, 1, 3, 927)
        assert (ben.mistakes, ben.longest_word) == ({"wrong_letter": 1}, "elephant")


def test_the_open_game_of_format_9_keeps_its_reminder_and_its_pardon(format_9):
    with open_store(format_9) as store:
        (record,) = store.restore()
    game = record.game
    assert (game.options, game.lives) == (Options(2, "knockout", 2), {1: 2, 2: 2})
    assert game.chain.positions == {"gate": 1, "earth": 2}
    assert (game.seat, game.link, game.reminded) == (1, "h", True)
    assert (record.cursor, record.untold, record.bookmark.stale) == (DOUBTED_WORD_9, [], ())

    may_be_pardoned = []
    for _ in game.lives:
        for event in game.say("zebra"):
            game.apply(event)
        may_be_pardoned.append(bool(game.undo))
    assert may_be_pardoned == [True, True]
