"""Every released format must open, whole, in every later release. Never regenerate a fixture.

Each was written by its release. An awkward one has a case in each channel: see `CHANNELS`.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from bot.cli.backups import restore
from bot.db import codec, copies
from bot.db.database import MIGRATIONS
from bot.errors import SetupError
from bot.features.daily.store import DailyStore
from bot.features.daily.streaks import Streaks
from bot.features.daily.uptime import Uptime
from bot.features.endless.engine.past_runs import Fate
from bot.features.privacy.erasure import Erasure
from bot.features.standings.boards import Boards, Ranking
from bot.features.standings.store import Standings
from bot.store import open_store
from referee.endless.endless import Excuse
from referee.endless.runs import Checkpoint, SavedRun
from referee.options import ChainOptions, Options
from referee.play.events import Ended, Ending
from tests.bot.club import DAY, labels, menu_of, text_of
from tests.bot.features.endless.test_restoring_a_chain import offered
from tests.bot.platform.test_expired_buttons import post_button
from tests.paths import FIXTURES

ALL = ["2", "2-open", "7", "7-awkward", "11", "11-awkward"]
CHANNELS = {
    "7-awkward": [
        *("restored", "broken again", "stopped", "vietnamese", "vietnamese game"),
        *("corrected", "vote", "lobby"),
    ],
    "11-awkward": ["imported", "banned", "cut off", "pardoned", "knockout", "vote", "lobby"],
}
GUILD_7, ANN_7, DAN_7 = 1456074443980800019, 1456074443980800024, 1456074443980800030
GUILD_11, ANN_11, BEN_11 = 1456074443980800020, 1456074443980800025, 1456074443980800027
TODAY = 20455


def copy_of(name, folder, script=""):
    path = shutil.copy(FIXTURES / f"format-{name}.sqlite", folder / "games.db")
    if script:
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)
    return path


def game_in(name, case):
    """The id and the channel of the last game of one case."""
    with closing(
        sqlite3.connect(f"{(FIXTURES / f'format-{name}.sqlite').as_uri()}?immutable=1", uri=True)
    ) as db:
        games = db.execute("SELECT max(id), channel_id FROM games GROUP BY 2 ORDER BY 2").fetchall()
    return games[CHANNELS[name].index(case)]


async def upgrade(club, name, case, script=""):
    """Start the club's bot on a fixture, with one case in its channel. Gives that game's id."""
    game_id, channel_id = game_in(name, case)
    async with club.downtime():
        club.close_store()
        await club.wait(200 if name == "7-awkward" else 1000)  # until after the fixture's last word
        card = club.env.backend.create_message(
            club.channel.id, club.env.backend.bot_user.id, "card"
        )
        with closing(sqlite3.connect(copy_of(name, club.path.parent, script))) as db, db:
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("DELETE FROM games WHERE channel_id != ?", (channel_id,))
            db.execute("UPDATE games SET channel_id = ?1, home_id = ?1", (club.channel.id,))
            db.execute("UPDATE games SET card_id = ? WHERE id = ?", (card.id, game_id))
            for table in ("games", "karma", "standings", "bests", "house_words", "greeted"):
                db.execute(f"UPDATE {table} SET guild_id = ?", (club.guild.id,))
            db.execute("UPDATE people SET user_id = -id")
            for number, person in enumerate(club.people, 1):
                db.execute("UPDATE people SET user_id = ? WHERE id = ?", (person.id, number))
    await club.wait(5)
    return game_id


async def say(club, person, word):
    await club.wait(6)
    await person.send(club.channel, word)


def stored(db):
    """Each piece of JSON in a file, with the codec's functions for it."""
    for query, kind in (
        ("options FROM games WHERE links_id IS NULL", Options),
        ("options FROM games WHERE links_id IS NOT NULL", ChainOptions),
        ("options FROM defaults", Options),
        ("state FROM checkpoints", Checkpoint),
        ("state FROM runs", SavedRun),
    ):
        load = partial(codec.load, kind=kind)
        yield from ((text, load, codec.dump) for (text,) in db.execute(f"SELECT {query}"))
    for (text,) in db.execute("SELECT events FROM steps"):
        yield text, codec.load_events, codec.dump_events


@pytest.mark.parametrize("name", ALL)
def test_an_upgraded_file_is_sound_and_holds_just_what_the_bot_would_write(tmp_path, name):
    with open_store(copy_of(name, tmp_path)) as store:
        assert store.open_records()
        assert store.db.execute("PRAGMA user_version").fetchall() == [(len(MIGRATIONS),)]
        assert store.db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert store.db.execute("PRAGMA foreign_key_check").fetchall() == []
        for text, load, dump in stored(store.db):
            assert json.loads(text) == json.loads(dump(load(text)))


@pytest.mark.parametrize(
    "damage",
    [
        "CREATE TABLE jobs (in_the_way)",
        "UPDATE steps SET events = '[[' WHERE game_id = (SELECT max(game_id) FROM steps)",
    ],
)
def test_an_upgrade_that_fails_changes_nothing(tmp_path, damage):
    before = (
        path := copy_of("7-awkward", tmp_path, f"PRAGMA journal_mode = WAL; {damage}")
    ).read_bytes()
    with pytest.raises(SetupError), open_store(path):
        pass
    assert path.read_bytes() == before


def test_a_damaged_game_that_is_over_does_not_stop_an_upgrade(tmp_path):
    damage = (
        "UPDATE steps SET events = '[[' WHERE game_id IN (SELECT id FROM games WHERE NOT is_open)"
    )
    with open_store(copy_of("11", tmp_path, damage)) as store:
        assert len(store.open_records()) == 1


async def test_a_game_that_was_yet_to_be_counted_is_counted_once(club):
    """The open game goes, as it would end for want of its channel, and be counted too."""
    script = """PRAGMA foreign_keys = ON; DELETE FROM chains; DELETE FROM games WHERE is_open;
        INSERT INTO uncounted SELECT id FROM games;"""
    script += f"UPDATE games SET guild_id = {club.guild.id}; DELETE FROM standings;"
    script += "DELETE FROM defaults; DELETE FROM house_words"
    async with club.downtime():
        club.close_store()
        copy_of("2", club.path.parent, script)
    for _ in range(2):
        query = "SELECT games, wins, losses FROM standings ORDER BY person_id"
        assert club.store.db.execute(query).fetchall() == [(1, 0, 1), (1, 1, 0)]
        await club.restart()


def test_format_2(tmp_path):
    with open_store(copy_of("2", tmp_path)) as store:
        (record,) = store.open_records()
        game, guild_id = record.play, record.guild_id
        assert (game.options, game.link) == (Options(2, "knockout", 2, 30), "e")
        assert (game.vocabulary.allowed, game.vocabulary.blocked) == ({"pikachu"}, {"emu"})
        assert store.house_rules.defaults(guild_id) == Options(25, "knockout", 2, 30)
        ann, ben = (Standings(store.db).of(guild_id, user) for user in record.users)
        assert (ann.longest_word, ann.mistakes, ann.rating) == ("pikachu", {"wrong_letter": 1}, 927)
        assert (ben.wins, ben.rating) == (1, 1138)
        assert Boards(store.db).page(guild_id, Ranking("chains"), 1, 0, 0).entries == [
            (1, 4, record.users, 1)
        ]
        assert Erasure(store.db, store.jobs).overdue_servers(2e9) == [555]


def test_format_7(tmp_path):
    with open_store(copy_of("7", tmp_path)) as store:
        chain, record = store.open_records()
        guild_id, (ann, ben, computer, late) = record.guild_id, record.users
        game = record.play
        assert game.options == Options(3, "points", computers=1, rounds=3, language="de")
        assert (computer, game.latecomers, game.hints) == (0, (4,), (2,))
        assert ([move.typed for move in game.moves], game.unknown_words) == (
            ["Straße"],
            {"ezzq": 2},
        )
        assert game.vocabulary.blocked == {"sonne"}

        (past,) = store.chains.runs.restorable(guild_id, chain.channel_id, 0)
        assert (chain.play.best, chain.play.chain.last, past.run.length) == (2, "lemon", 2)
        assert [chain.play._archive.position_of(0, w) for w in ("apple", "eagle")] == [1, 2]
        assert (
            store.chains.karma.of(guild_id, late).mistakes,
            store.chains.karma.of(guild_id, ben).words,
        ) == (
            1,
            1,
        )
        assert Standings(store.db).longest_words(guild_id, ann) == {"ja": "しりとり"}
        assert chain.users[3] in store.bans.of(guild_id)
        assert store.house_rules.is_locked(guild_id)


async def test_the_words_that_a_restore_of_format_7_dropped_can_be_said_again(club, ann, ben, dan):
    await upgrade(club, "7-awkward", "restored")
    assert (club.game.chain.length, club.game.chain.last, club.game.best) == (4, "house", 4)
    await say(club, ann, "earth")
    assert "already said as word 3" in club.last.content
    await say(club, ben, "lemon")
    await say(club, dan, "nest")
    assert club.counted() == ["lemon", "nest"]


@pytest.mark.parametrize("script", ["", "UPDATE bookmarks SET told = 1"])
async def test_a_chain_of_format_7_that_broke_again_after_a_restore(club, ann, ben, script):
    await upgrade(club, "7-awkward", "broken again", script)
    game = club.game
    assert (game.chain.last, game._archive.position_of(game.run.number, "melon")) == ("melon", 1)
    assert (await club.stats(ben))["Accuracy"] != "100%"
    await club.slash(club.mod, "endless restore")
    assert (await club.stats(ben))["Accuracy"] == "100%"
    await club.restart()
    await say(club, ben, "house")
    await say(club, ann, "eagle")
    assert "at word 5: “eagle” was already said as word 2" in club.last.content


async def test_a_chain_that_was_stopped_in_format_7_can_be_restored_if_it_has_its_words(club):
    await upgrade(club, "7-awkward", "stopped")
    names = [choice["name"].split(" · ")[1] for choice in await offered(club)]
    assert names == ["… eagle", "… lemon"]


async def test_the_vietnamese_keys_of_format_7_are_renewed(club, ann, ben, cat):
    await upgrade(club, "7-awkward", "vietnamese")
    game = club.game
    assert (game.vocabulary.allowed, game.vocabulary.blocked) == ({"vĩ tuyến"}, {"vĩ mô"})
    assert (game._archive.position_of(0, "hùng vĩ"), game.moves[-1].typed) == (2, "hùng vỹ")
    assert Standings(club.store.db).longest_words(club.guild.id, ann.id) == {"vi": "vĩ tuyến"}
    await club.slash(club.mod, "words remove", word="vỹ mô")
    await say(club, cat, "vĩ mô")
    await say(club, ben, "mô hùng")
    assert (game.chain.length, game.check("hùng vĩ")) == (4, "repeat")


async def test_a_game_of_format_7_with_a_respelled_word_goes_on(club):
    await upgrade(club, "7-awkward", "corrected")
    await club.play("tree")
    assert list(club.game.chain.positions) == ["gate", "earht", "tree"]


async def test_the_karma_of_format_7_stays_and_adds_up(club, ann, ben):
    await upgrade(club, "7-awkward", "lobby", "UPDATE karma SET karma = 1 WHERE person_id = 2")
    shown = [(await club.slash(each, "stats")).response for each in (ann, ben)]
    anns, bens = [text_of((await ann.click(s, label="How karma adds up")).response) for s in shown]
    assert "12 (6 words × 2) + 3 (easy endings) − 10 (1 mistake) = **5**" in anns
    assert "12 (6 words × 2) − 1 (the same ending again) − 10 (1 mistake) = **1**" in bens


def test_a_ban_of_format_7_gets_its_name(tmp_path):
    with open_store(copy_of("7-awkward", tmp_path)) as store:
        assert store.bans.listed(GUILD_7) == [(DAN_7, None)]


def test_a_chain_of_format_7_spares_newcomers(tmp_path):
    with open_store(copy_of("7", tmp_path)) as store:
        chain, _ = store.open_records()
        chain.play.chain.length = 25
        assert chain.excuse_for(12345, chain.active_at) is Excuse.NEWCOMER


@pytest.mark.parametrize("case", ["restored", "corrected", "lobby"])
def test_the_older_of_two_open_games_in_a_channel_ends(tmp_path, case):
    older, channel_id = game_in("7-awkward", case)
    script = f"""INSERT INTO games (id, guild_id, channel_id, options, seated_at)
        VALUES ({2**62}, {GUILD_7}, {channel_id}, '{{"players":2}}', 0)"""
    with open_store(copy_of("7-awkward", tmp_path, script)) as store:
        assert [each.id for each in store.open_records() if each.channel_id == channel_id] == [
            2**62
        ]
        is_kept = store.db.execute("SELECT 1 FROM games WHERE id = ?", (older,)).fetchone()
        assert bool(is_kept) == (case != "lobby")
        load = store.chains.load if case == "restored" else store.games.load
        assert case == "lobby" or load(older).play.ended == Ended(Ending.UNREACHABLE)
        lasts = [past.run.last for past in store.chains.runs.restorable(GUILD_7, channel_id, 0)]
        assert lasts == ["house"] * (case == "restored")
        assert len(store.jobs.pending("count", GUILD_7)) == (case == "corrected")


@pytest.mark.parametrize("name", CHANNELS)
async def test_an_open_lobby_goes_on(club, ann, ben, cat, name):
    game_id = await upgrade(club, name, "lobby")
    card = club.with_button("Join")
    assert {"Options", "Knockout"} <= {*labels(card), *menu_of(card)}
    await ann.click(post_button(club, f"wc:preset:{game_id}:points"), label="Old")
    for page in (0, 1):
        old = post_button(club, f"wc:options:{game_id}:{page}")
        assert (await ann.click(old, label="Old")).modal
    for person, action in ((cat, "join"), (ben, "join"), (cat, "leave"), (ann, "start")):
        await person.click(post_button(club, f"wc:{action}:{game_id}"), label="Old")
    assert (club.game.people, club.game.options.mode) == (2, "points")


@pytest.mark.parametrize("name", CHANNELS)
async def test_an_open_vote_goes_on(club, ann, name):
    game_id = await upgrade(club, name, "vote")
    await ann.click(post_button(club, f"wc:allow:{game_id}:2:0"), label="Old")
    assert club.game.chain.last == "ezzq"


@pytest.mark.parametrize(
    ("name", "case", "language"),
    [("7-awkward", "vietnamese game", "vi"), ("11-awkward", "pardoned", "en")],
)
async def test_a_finished_game_has_its_rematch(club, ann, name, case, language):
    game_id = await upgrade(club, name, case)
    await ann.click(post_button(club, f"wc:rematch:{game_id}"), label="Old")
    assert club.game.options == Options(2, language=language)


def test_the_puzzle_routes_streaks_and_seasons_of_format_11(tmp_path):
    with open_store(copy_of("11", tmp_path)) as store:
        (chain,) = store.open_records()
        puzzle = DailyStore(store).puzzle(TODAY, "en")
        assert (chain.play.chain.last, puzzle.stops[0], puzzle.par) == ("egg", "narration", 12)
        assert DailyStore(store).route(ANN_11, puzzle).is_finished
        assert DailyStore(store).route(BEN_11, puzzle).words == [("iguana", "")]
        assert (
            Streaks(store.db).of(ANN_11, TODAY, TODAY * DAY),
            Streaks(store.db).of(BEN_11, TODAY, TODAY * DAY),
        ) == (2, 0)
        for board, value in {"daily": 20, "wins": 1, "chain-words": 1}.items():
            page = Boards(store.db).page(GUILD_11, Ranking(board, "en", "week"), 1, ANN_11, TODAY)
            assert page.entries[0] == (1, value, [ANN_11], 1)


def test_a_finished_route_of_format_11_has_seen_par_and_an_open_one_goes_on(tmp_path):
    with open_store(copy_of("11", tmp_path)) as store:
        daily = DailyStore(store)
        puzzle = daily.puzzle(TODAY, "en")
        assert daily.route(ANN_11, puzzle).has_seen_par and daily.route(BEN_11, puzzle).is_open
        assert (
            daily.figures(ANN_11, TODAY, TODAY * DAY),
            daily.figures(BEN_11, TODAY, TODAY * DAY),
        ) == ((2, 2, 2, 2), None)
        assert (daily.group_streak(GUILD_11, TODAY, TODAY * DAY), daily.last_played(GUILD_11)) == (
            2,
            TODAY,
        )
        assert not daily.close_if_over(puzzle, (TODAY + 2) * DAY - 1)
        assert daily.close_if_over(puzzle, (TODAY + 2) * DAY)


@pytest.mark.parametrize("zone", ["UTC", "Asia/Tokyo"])
@pytest.mark.parametrize(
    ("days_ago", "days_down", "length"),
    [(1, [], 31), (3, [], 1), (4, [1, 2, 3], 31), (6, [1, 2, 4, 5], 31), (6, [1, 2, 5], 1)],
)
def test_a_streak_of_format_11_keeps_the_days_that_it_was_excused_and_gains_none(
    tmp_path, zone, days_ago, days_down, length
):
    last = TODAY - days_ago
    script = (
        f"DELETE FROM streaks WHERE last_day < {TODAY}; DELETE FROM days_down;"
        f"UPDATE streaks SET first_day = {last - 29}, last_day = {last}, length = 30;"
    ) + "".join(f"INSERT INTO days_down VALUES ({TODAY - ago});" for ago in days_down)
    with open_store(copy_of("11", tmp_path, script)) as store:
        Uptime(store.db).note_connected(now := TODAY * DAY + 14 * 3600)
        (streaks := Streaks(store.db)).count(ANN_11, TODAY, ZoneInfo(zone), now)
        assert (streaks.of(ANN_11, TODAY, TODAY * DAY), streaks.best_of(ANN_11)) == (
            length,
            max(length, 30),
        )


def test_a_route_that_format_11_had_entered_is_not_entered_again(tmp_path):
    with open_store(copy_of("11", tmp_path)) as store:
        route = DailyStore(store).route(ANN_11, DailyStore(store).puzzle(TODAY, "en"))
        DailyStore(store).save(ANN_11, route, GUILD_11, now=0)
        page = Boards(store.db).page(GUILD_11, Ranking("daily", "en", "week"), 1, ANN_11, TODAY)
        assert page.entries[0] == (1, 20, [ANN_11], 1)


def test_the_imported_chain_of_format_11_keeps_its_saves_and_its_daily_limits(tmp_path):
    with open_store(copy_of("11-awkward", tmp_path)) as store:
        record, *_ = store.open_records()
        game, now = record.play, record.active_at
        assert (game.chain.length, game.run.imported, game.best, game.run.saves) == (
            312,
            300,
            12,
            2,
        )
        assert (game.options.repeats, game._archive.position_of(game.run.number, "aaaaca")) == (
            2,
            3,
        )
        assert record.excuse_for(ANN_11, now) is Excuse.SPENT_A_SAVE
        assert record.excuse_for(BEN_11, now) is None  # His was pardoned.
        assert record.hints_left(BEN_11, now) == 2
        (past,) = store.chains.runs.restorable(GUILD_11, record.channel_id, now)
        assert (past.run.length, past.run.last, past.fate) == (2, "eagle", Fate.BROKEN)
        assert game._archive.position_of(past.run.number, "eagle") == 2


async def test_a_run_of_format_11_keeps_its_banned_letters(club):
    await upgrade(club, "11-awkward", "banned")
    await club.slash(club.mod, "endless start", twist="banned", dictionary=False)
    await club.slash(club.mod, "endless restore")
    assert (club.game.chain.length, club.game.demand.banned) == (2, "gmo")


async def test_a_chain_that_format_11_ended_for_a_lost_channel_goes_on(club, ann):
    await upgrade(club, "11-awkward", "cut off")
    await say(club, ann, "earth")
    assert (club.counted(), club.game.chain.length) == (["earth"], 4)


def test_the_game_of_format_11_that_was_pardoned_and_ended_again_counts_once(tmp_path):
    path = copy_of("11-awkward", tmp_path)
    for _ in range(2):
        with open_store(path) as store:
            store.open_records()
            record = store.games.load(game_in("11-awkward", "pardoned")[0])
            ann, ben = (Standings(store.db).of(record.guild_id, user) for user in record.users)
        words = " ".join(move.word for move in record.play.moves)
        assert words == "apple earth house elephant tiger rabbit tower zebra"
        assert record.play.ended == Ended(Ending.PLAYED_OUT, winners=(1,))
        assert (ann.games, ann.wins, ann.words, ann.rating) == (1, 1, 4, 1138)
        assert (ben.games, ben.losses, ben.words, ben.rating) == (1, 1, 3, 927)
        assert (ben.mistakes, ben.longest_word) == ({"wrong_letter": 1}, "elephant")


def test_a_game_that_was_counted_before_rated_games_were_can_be_taken_back(tmp_path):
    script = (
        "UPDATE standings SET earlier = json_set(json_remove(earlier, '$.rated'), '$.games', 5)"
    )
    with open_store(copy_of("11-awkward", tmp_path, script)) as store:
        Standings(store.db).take_back(store.games.load(game_in("11-awkward", "pardoned")[0]))
        ann = Standings(store.db).of(GUILD_11, ANN_11)
        assert (ann.games, ann.rated) == (5, 0)


async def test_the_open_game_of_format_11_keeps_its_reminder_and_its_pardon(club):
    await upgrade(club, "11-awkward", "knockout")
    game = club.game
    assert (game.options, game.lives) == (Options(3, "knockout", 2), {1: 2, 2: 2, 3: 2})
    assert (game.asked[0], game.link, game.reminded) == (3, "h", True)
    await club.play("house")
    assert list(game.chain.positions) == ["gate", "earth", "house"]


async def test_chains_that_went_back_to_format_11_are_upgraded_again(club, ann, ben):
    game_id = await upgrade(club, "11-awkward", "imported")
    await say(club, ben, "aroma")
    before = {text for text, *_ in stored(club.store.db)}
    async with club.downtime():
        club.close_store()
        restore(club.path, copies.copies_of(club.path, "-format-11.db")[0])
        with closing(sqlite3.connect(club.path)) as db:
            (options,) = db.execute("SELECT options FROM games WHERE id = ?", (game_id,)).fetchone()
        assert json.loads(options)["spares_newcomers"] is True  # Release 1.2.0 needs that.
    assert before <= {text for text, *_ in stored(club.store.db)}
    assert (club.game.chain.length, club.game.run.saves) == (313, 2)
    await say(club, ann, "arena")
    assert club.counted() == ["aroma", "arena"]


async def test_an_upgrade_greets_only_the_servers_that_come_later(club, monkeypatch):
    emptied = "DELETE FROM games; DELETE FROM defaults; DELETE FROM house_words"
    async with club.downtime():
        club.close_store()
        copy_of("2", club.path.parent, f"PRAGMA foreign_keys = ON; {emptied}")
        await club.wait(10)
        now = club.env.backend.clock.now().timestamp()
        with monkeypatch.context() as simulated:
            simulated.setattr("time.time", lambda: now)
            with open_store(club.path):
                pass
        await club.wait(10)
        channel = club.env.create_guild("New").create_text_channel("general")
    await club.restart()
    assert (len(channel.history()), club.posts()) == (1, [])
