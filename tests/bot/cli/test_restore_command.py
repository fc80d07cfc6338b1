"""What a restore takes from the file that it replaces, and what it says is lost."""

import json
import re
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli.backups import backup, check_is_not_lost, restore
from bot.cli.daily_backups import DailyBackups
from bot.db import copies, erased
from bot.db.database import format_of
from bot.errors import SetupError
from bot.features.daily import DailyStore
from bot.features.privacy.erasure import Erasure
from bot.store import open_store
from referee.daily.puzzle import puzzle_for
from referee.options import Options
from tests.bot.club import DAY, private, text_of
from tests.bot.features.daily.test_daily import today
from tests.bot.features.privacy.test_privacy import forget, on_disk
from tests.paths import FIXTURES
from tests.wire.seed import seed_game


@pytest.fixture
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("backup") / "copy.db"


async def back_up(club, file):
    backup(club.path, file, force=True)
    await club.wait(2)


async def put_back(club, file, *, first=lambda: None, times=1):
    """This gives what the host is told."""
    await club.wait(2)
    async with club.downtime():
        club.close_store()
        first()
        said = [restore(club.path, file) for _ in range(times)]
    await club.wait(5)
    return said[0]


async def solve(club, person):
    puzzle = puzzle_for(int(club.env.backend.clock.now().timestamp() // DAY), "en")
    assert "made par" in private(await club.slash(person, "daily", word=" ".join(puzzle.route)))


async def board(club, by):
    return text_of((await club.slash(club.mod, "leaderboard", by=by)).response)


async def test_what_moderators_have_done_since_stands(club, file, ann, ben, cat):
    await club.slash(club.mod, "moderate ban", member=cat)
    await back_up(club, file)
    await club.slash(club.mod, "moderate unban", member=cat)
    await club.slash(club.mod, "moderate ban", member=ben, days=2)
    await club.slash(club.mod, "words block", word="gate")
    await club.slash(club.mod, "settings", lives=2, locked=True)
    bans = private(await club.slash(club.mod, "moderate bans"))
    assert "Carried over from the replaced database: bans, blocked" in await put_back(club, file)
    assert private(await club.slash(club.mod, "moderate bans")) == bans
    assert "banned" in private(await club.slash(ben, "startgame", players=2))
    assert "locked" in private(await club.slash(ann, "startgame", players=2, lives=3))
    await club.slash(cat, "startgame", players=1)
    assert "blocked" in private(await club.slash(cat, "play", word="gate"))


async def test_it_stands_too_if_the_backups_last_trace_has_been_deleted(club, file, ann, ben):
    await club.wait(60)
    await club.slash(ann, "startgame", players=2)
    await back_up(club, file)
    await club.slash(ann, "leavegame")
    await club.slash(club.mod, "moderate ban", member=ben)
    assert "Carried over" in await put_back(club, file)


async def test_puzzle_days_are_kept(club, file, ann, ben):
    await solve(club, ann)
    await back_up(club, file)
    await club.wait(DAY)
    await solve(club, ben)
    await solve(club, ann)
    before = await board(club, "daily")
    await put_back(club, file)
    assert "Streak: 2 days" in private(await club.slash(ann, "daily"))
    assert await board(club, "daily") == before


async def test_tries_shares_and_figures_of_the_puzzle_are_kept(club, file, ann, ben):
    await back_up(club, file)
    await solve(club, ann)
    await ann.click((await club.slash(ann, "daily")).response, label="Share")
    shown = (await club.slash(ben, "daily")).response
    for _ in range(2):
        await ben.click(shown, label="Show par")
    await put_back(club, file)
    assert "You gave up" in private(await club.slash(ben, "daily"))
    shown = (await club.slash(ann, "daily")).response
    assert "already shared" in private(await ann.click(shown, label="Share"))
    daily, day = DailyStore(club.store), today(club)
    assert daily.figures(ann.id, day, day * DAY) == (1, 1, 1, 1)
    assert (
        daily.group_streak(club.guild.id, day, day * DAY),
        daily.last_played(club.guild.id),
    ) == (1, day)


async def test_a_later_chain_goes_on_with_its_karma(club, file, ann, ben):
    await club.slash(club.mod, "moderate ban", member=club.member("eve"))
    await back_up(club, file)
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle earth")
    figures, said = [await club.stats(ann), await club.stats(ben)], len(club.posts())
    assert "lost" not in await put_back(club, file)
    assert len(club.posts()) == said
    assert [await club.stats(ann), await club.stats(ben)] == figures
    await club.chain("house")
    assert (club.counted()[-1], club.game.chain.length) == ("house", 4)


async def test_a_chain_whose_options_have_changed_since_keeps_them(club, file):
    await club.slash(club.mod, "endless start")
    await club.chain("apple")
    await back_up(club, file)
    await club.slash(club.mod, "endless set", dictionary=False)
    await club.chain("ezzq")
    await put_back(club, file)
    assert (club.game.options.dictionary, club.game.chain.last) == (False, "ezzq")


@pytest.mark.parametrize("is_chain", [False, True])
@pytest.mark.parametrize("command", ["moderate ban", "words block"])
async def test_a_later_ban_or_block_does_not_undo_the_words_before_it(
    club, file, ann, ben, cat, is_chain, command
):
    await (club.slash(club.mod, "endless start") if is_chain else club.start(3))
    await back_up(club, file)
    await (club.chain if is_chain else club.play)("gate earth house eagle")
    await club.slash(
        club.mod, command, **{"member": ben} if "ban" in command else {"word": "earth"}
    )
    if not is_chain:
        await club.play("ox")
    figures = [await club.stats(person) for person in (ann, ben, cat)]
    await put_back(club, file)
    assert [await club.stats(person) for person in (ann, ben, cat)] == figures
    assert figures[0] and (not is_chain or club.game.chain.length == 4)


@pytest.mark.parametrize("change", ["deleted", "unblocked"])
async def test_a_chain_is_not_judged_again(club, file, ben, change):
    await club.slash(club.mod, "endless start")
    await club.slash(club.mod, "words block", word="earth")
    await club.chain("apple")
    await back_up(club, file)
    second = await club.chain("energy" if change == "deleted" else "earth energy")
    await club.chain("yellow water road")
    if change == "deleted":
        await ben.delete(second)
    else:
        await club.slash(club.mod, "words remove", word="earth")
    await put_back(club, file)
    assert (club.game.chain.length, club.game.chain.last) == (5, "road")


async def test_a_lobby_that_has_started_since_goes_on_as_a_game(club, file, ann, ben):
    card = (await club.slash(ann, "startgame", players=2)).response
    await back_up(club, file)
    await ben.click(card, label="Join")
    await club.play("gate")
    assert "lost" not in await put_back(club, file)
    await club.play("earth")
    assert "**earth** (2)" in club.last.content


async def test_a_restore_undoes_a_reset_of_someones_figures(club, file, ann):
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle")
    await back_up(club, file)
    figures = await club.stats(ann)
    await club.slash(club.mod, "moderate reset", member=ann)
    await put_back(club, file)
    assert await club.stats(ann) == figures != {}


@pytest.mark.parametrize("times", [1, 2])
async def test_a_later_game_is_named_to_the_host_and_once_in_its_channel(club, file, times):
    quiet = club.guild.create_text_channel("quiet")
    await club.start(channel=quiet)
    await back_up(club, file)
    await club.start()
    await club.play("gate")
    said = await put_back(club, file, times=times)
    assert f"with their results: 1. Their channels are {club.channel.id}." in said
    assert "had to restore a backup" in club.last.content and "no game" in club.last.content
    await club.restart()
    notices = [p for p in club.posts() + club.posts(quiet) if "a backup" in p.content]
    assert len(notices) == 1


def damage(path):
    path.write_bytes(path.read_bytes()[:100] + b"\xff" * 20_000)


@pytest.mark.parametrize("harm", [damage, lambda path: path.write_bytes(b"")])
async def test_a_file_that_cannot_be_read_is_set_aside_and_the_host_is_told(club, file, harm):
    await club.start()
    await back_up(club, file)
    said = await put_back(club, file, first=lambda: harm(club.path))
    assert "cannot be read" in said and "Carried" not in said
    assert "If this backup is from another computer" in said
    assert "-replaced-" in copies.newest(club.path).name
    await club.play("gate")


def spoil_table(path, table):
    with closing(sqlite3.connect(path)) as db:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = db.execute(query, (table,)).fetchone()
    with path.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(b"\xff" * size)


@pytest.mark.parametrize(
    ("table", "named"),
    [
        ("steps", "Chains that are lost"),
        ("games", "later games and chains"),
        ("bans", "could not be carried over: later bans."),
        ("last_seen", "could not be carried over: later daily puzzles."),
        ("origin", "daily puzzles, chains"),
        ("people", "Carried over"),
    ],
)
async def test_one_damaged_table_costs_only_what_needs_it(club, file, table, named):
    await club.start(channel=club.guild.create_text_channel("quiet"))
    await back_up(club, file)
    await club.slash(club.mod, "words block", word="zebra")
    await club.slash(club.mod, "endless start")
    assert named in await put_back(club, file, first=lambda: spoil_table(club.path, table))
    assert "zebra" in private(await club.slash(club.mod, "words list"))


@pytest.mark.parametrize("moves", [1, 2])
async def test_a_restore_that_was_killed_is_whole_when_run_again(club, file, monkeypatch, moves):
    def move(old, new):
        moved.append(old.rename(new))
        if len(moved) == moves:
            raise KeyboardInterrupt

    await back_up(club, file)
    await club.slash(club.mod, "words block", word="zebra")
    # This is the database as a kill leaves it, with its latest changes in the log.
    path, moved = file.with_name("games.db"), []
    for ending in ("", "-wal"):
        shutil.copy(f"{club.path}{ending}", f"{path}{ending}")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("shutil.move", move)
        restore(path, file)
    with pytest.raises(SetupError, match="interrupted"):
        check_is_not_lost(path)
    restore(path, file)
    with open_store(path) as store:
        assert store.db.execute("SELECT word FROM house_words").fetchall() == [("zebra",)]


async def test_a_later_chain_that_cannot_be_opened_is_left_behind(club, file):
    def spoil():
        with closing(sqlite3.connect(club.path)) as db, db:
            db.execute("""UPDATE steps SET events = '[["?"' WHERE number = 1""")

    await back_up(club, file)
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle")
    assert "Chains that are lost" in await put_back(club, file, first=spoil)
    assert "no endless chain" in club.last.content


@pytest.mark.parametrize("is_started_between", [False, True])
async def test_after_the_wrong_backup_the_right_one_is_whole(club, file, ben, is_started_between):
    await club.start()
    await back_up(club, older := file.with_name("older.db"))
    await club.slash(club.mod, "words block", word="gate")
    await club.play("earth")
    await back_up(club, file)
    if is_started_between:
        await put_back(club, older, first=club.path.unlink)
    await put_back(club, file, first=lambda: is_started_between or shutil.copy(older, club.path))
    assert "gate" in private(await club.slash(club.mod, "words list"))


@pytest.mark.parametrize("table", ["bans", "links"])
async def test_what_damage_kept_from_an_older_backup_is_whole_in_a_newer_one(
    club, file, ann, ben, table
):
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle")
    await back_up(club, file)
    await club.mod.slash(other := club.guild.create_text_channel("other"), "endless start")
    await ann.send(other, "tiger")
    await club.slash(club.mod, "moderate ban", member=ben)
    await back_up(club, newer := file.with_name("newer.db"))
    before = await club.stats(ann), private(await club.slash(club.mod, "moderate bans"))
    await club.wait(600)
    await club.people[2].send(club.channel, "earth")
    await put_back(club, file, first=lambda: spoil_table(club.path, table))
    await put_back(club, newer)
    assert (await club.stats(ann), private(await club.slash(club.mod, "moderate bans"))) == before


async def test_a_restore_that_was_undone_leaves_no_trace(club, file):
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle")
    await back_up(club, file)
    await club.wait(600)
    await club.start(channel=club.guild.create_text_channel("other"))
    async with club.downtime():
        club.close_store()
        kept = re.search(r"kept as (\S+)", restore(club.path, file))[1]
        said = restore(club.path, Path(kept))
    assert "nothing needs to be carried over" in said and "lost" not in said
    await club.slash(club.mod, "endless import", file=("words.txt", b"cat\ntiger\nriver"))
    await put_back(club, file)
    assert club.game.chain.last == "river"


async def test_a_file_that_was_begun_afresh_takes_nothing_from_the_backup(club, file, ann, ben):
    await club.slash(club.mod, "moderate ban", member=club.people[3])
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle")
    await back_up(club, file)
    figures = await club.stats(ann)
    async with club.downtime():
        club.close_store()
        club.path.unlink()
    await club.slash(club.mod, "moderate ban", member=ben)
    await put_back(club, file)
    bans = private(await club.slash(club.mod, "moderate bans"))
    assert ("dan" in bans, "ben" in bans, await club.stats(ann)) == (True, True, figures)


@pytest.mark.parametrize("gone", ["nothing", "the database", "the list of the erased"])
async def test_whoever_was_erased_stays_erased(club, file, ann, ben, gone):
    def lose():
        if gone != "nothing":
            next(club.path.parent.rglob("games.db" if "database" in gone else "*.erased")).unlink()

    await club.start()
    await club.play("gate earth house eagle ox")
    await solve(club, ann)
    await back_up(club, file)
    bens = await club.stats(ben)
    await forget(club, ann)
    await put_back(club, file, first=lose)
    assert (await club.stats(ann), await club.stats(ben)) == ({}, bens)
    assert "ann" not in await board(club, "words") + await board(club, "daily")
    assert not on_disk(club.path, ann.id)


@pytest.mark.parametrize("is_lost", [False, True])
@pytest.mark.parametrize("is_chain", [False, True])
async def test_their_words_since_the_backup_count_but_do_not_bring_them_back(
    club, file, ann, ben, is_chain, is_lost
):
    await (club.slash(club.mod, "endless start") if is_chain else club.start())
    await back_up(club, file)
    await (club.chain if is_chain else club.play)("gate earth house eagle")
    await forget(club, ann)
    bens = await club.stats(ben)
    await put_back(club, file, first=club.path.unlink if is_lost else lambda: None)
    assert (await club.stats(ann), await club.stats(ben)) == ({}, bens)
    assert not on_disk(club.path, ann.id)
    assert not is_chain or club.game.chain.length == 4


async def test_a_backup_names_the_list_of_the_erased_once_there_is_one(club, ann, tmp_path):
    assert ".erased" not in backup(club.path, tmp_path / "before.db", force=False)
    await forget(club, ann)
    assert str(erased.path_of(club.path)) in backup(club.path, tmp_path / "after.db", force=False)


async def test_what_they_played_after_being_erased_is_not_erased_again(club, file, ann, ben):
    await club.slash(club.mod, "endless start")
    await back_up(club, file)
    await club.chain("gate earth")
    await forget(club, ann)
    await club.chain("house eagle energy")
    figures = await club.stats(ann)
    await put_back(club, file, first=club.path.unlink)
    assert await club.stats(ann) == figures != {}


@pytest.mark.parametrize("is_lost", [False, True])
async def test_no_new_backup_holds_an_erased_id(club, file, cat, is_lost):
    await club.start(3)
    await club.play("gate")
    await back_up(club, file)
    await forget(club, cat)
    backups = DailyBackups(club.path, 3)
    async with club.downtime():
        club.close_store()
        if is_lost:
            club.path.unlink()
        restore(club.path, file)
        assert is_lost or not on_disk(club.path, cat.id)
        backups.look(time.time())
    await club.wait(5)
    backups.look(time.time())
    assert copies.newest(club.path) not in [None, *copies.not_daily(club.path)]
    assert not on_disk(club.path, cat.id)


async def test_a_server_that_was_erased_stays_erased(club, file):
    seed_game(club.store, club.env.backend.snowflake, 7, [1, 2], ["gate", "ox"], guild_id=555)
    club.store.db.executescript("UPDATE steps SET active_at = 0; UPDATE games SET seated_at = 0")
    await back_up(club, file)
    Erasure(club.store.db, club.store.jobs).note_departure(555, 0)
    await club.wait(3700)
    await put_back(club, file)
    assert 555 not in Erasure(club.store.db, club.store.jobs).known_servers()


async def test_someone_who_came_back_after_being_erased_keeps_what_is_new(club, file, ann):
    await forget(club, ann)
    await club.wait(2)
    await club.start()
    await club.play("gate earth ox")
    await back_up(club, file)
    figures = await club.stats(ann)
    await put_back(club, file, first=club.path.unlink)
    assert await club.stats(ann) == figures != {}


async def test_a_lobby_that_has_closed_since_gives_way_to_the_chain_in_its_channel(club, file, ann):
    await club.slash(ann, "startgame")
    await back_up(club, file)
    await club.slash(ann, "stopgame")
    await club.slash(club.mod, "endless start")
    await club.chain("apple")
    await put_back(club, file)
    assert [record.play.chain.last for record in club.store.open_records()] == ["apple"]


@pytest.mark.parametrize("version", [2, 7, 11])
def test_going_back_keeps_the_old_format_and_what_fits_in_it(tmp_path, version):
    path = shutil.copy(FIXTURES / f"format-{version}.sqlite", tmp_path / "games.db")
    with open_store(path) as store:
        record, *_ = store.open_records()
        store.bans.add(record.guild_id, 12345)
        Erasure(store.db, store.jobs).forget(user := record.users[0])
    said = restore(path, copies.newest(path))
    assert format_of(path) == version and f"has format {version}" in said
    assert ("could not be carried over: later bans" in said) == (version == 2)
    assert user.to_bytes(8) not in path.read_bytes()
    with open_store(path) as store:
        assert (12345 in store.bans.of(record.guild_id)) == (version > 2)
        assert record.id in [each.id for each in store.open_records()]


@pytest.mark.parametrize(("mode", "older"), [("party", "points"), ("teams", "knockout")])
def test_going_back_leaves_no_default_that_the_earlier_release_lacks(tmp_path, mode, older):
    path = shutil.copy(FIXTURES / "format-11.sqlite", tmp_path / "games.db")
    with open_store(path) as store:
        store.house_rules.set_defaults(7, Options(25, mode))
    restore(path, copies.newest(path))
    with open_store(path) as store:
        assert store.house_rules.defaults(7).mode == older


@pytest.fixture
async def upgraded(club):
    """The club's bot is started on a file of release 1.2.0. This gives the copy for going back."""
    async with club.downtime():
        club.close_store()
        shutil.copy(FIXTURES / "format-11.sqlite", club.path)
        with closing(sqlite3.connect(club.path)) as db, db:
            # Its games are of another simulation, so they are moved to before this one's time.
            db.executescript(
                "UPDATE games SET is_open = 0, seated_at = 0; UPDATE steps SET active_at = 0;"
                "DELETE FROM last_seen; DELETE FROM routes"
            )
            for table in ("games", "greeted"):
                db.execute(f"UPDATE {table} SET guild_id = ? WHERE guild_id", (club.guild.id,))
    await club.wait(2)
    return copies.newest(club.path)


@pytest.mark.parametrize("is_stopped", [False, True])
async def test_going_back_takes_a_chain_along_without_the_erased(
    club, upgraded, ann, ben, is_stopped
):
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle earth")
    await forget(club, ann)
    chain, bens = club.bot.registry.by_channel[club.channel.id].record, await club.stats(ben)
    if is_stopped:
        await club.slash(club.mod, "endless stop")
    async with club.downtime():
        club.close_store()
        said = restore(club.path, upgraded)
        assert format_of(club.path) == 11 and ann.id.to_bytes(8) not in club.path.read_bytes()
        with closing(sqlite3.connect(club.path)) as db:
            # Release 1.2.0 may misread a word of this release, so it must have none to replay.
            replayed = db.execute(
                "SELECT events FROM steps WHERE game_id = ?1"
                " AND number >= (SELECT max(number) FROM checkpoints WHERE game_id = ?1)",
                (chain.id,),
            ).fetchall()
    assert replayed and "word" not in str(replayed) and "are lost" not in said
    assert (await club.stats(ann), await club.stats(ben)) == ({}, bens)
    if is_stopped:
        await club.slash(club.mod, "endless start")
        await club.slash(club.mod, "endless restore")
    await club.chain("house")
    assert (club.counted()[-1], club.game.chain.length) == ("house", 4)


async def test_going_back_leaves_the_best_try_as_the_route(club, upgraded, ann):
    await club.wait(2 * DAY)
    await solve(club, ann)
    best = DailyStore(club.store).puzzle(day := today(club), "en").route
    await ann.click((await club.slash(ann, "daily")).response, label="Try again")
    await club.slash(ann, "daily", word=best[-1])
    async with club.downtime():
        club.close_store()
        assert "daily puzzles" in restore(club.path, upgraded).partition("Carried over")[2]
        with closing(sqlite3.connect(club.path)) as db:
            (words,) = db.execute("SELECT words FROM routes WHERE day = ?", (day,)).fetchone()
            assert db.execute("SELECT max(last_day) FROM streaks").fetchone() == (day,)
    assert tuple(key for key, _ in json.loads(words)) == best


async def test_going_back_names_a_game_whose_channel_a_chain_has_taken(club, upgraded):
    # The game is open in the copy, and has ended since.
    for path, is_open in ((upgraded, 1), (club.path, 0)):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(
                "INSERT INTO games (id, guild_id, channel_id, options, seated_at, is_open)"
                """ VALUES (1, ?, ?, '{"players": 2}', 0, ?)""",
                (club.guild.id, club.channel.id, is_open),
            )
    await club.slash(club.mod, "endless start")
    said = await put_back(club, upgraded)
    assert f"lost, with their results: 1. Their channels are {club.channel.id}." in said
    assert "catches up" not in said and "Games that will go on: 1." in said


@pytest.mark.parametrize("has_gone_back", [False, True])
async def test_a_lost_game_is_no_news_once_the_earlier_release_has_run(
    club, upgraded, has_gone_back
):
    await club.start()
    async with club.downtime():
        club.close_store()
        assert "please tell them yourself" in restore(club.path, upgraded)
        with closing(sqlite3.connect(club.path)) as db, db:
            db.execute("UPDATE last_seen SET seen_at = seen_at + ?", (has_gone_back,))
    await club.wait(5)
    assert ("had to restore a backup" in club.last.content) != has_gone_back


def test_going_back_names_what_the_earlier_release_cannot_do(tmp_path):
    with open_store(path := shutil.copy(FIXTURES / "format-11.sqlite", tmp_path / "games.db")):
        erased.note(path, 12345, time.time() + 9999 * DAY)
    path.unlink()
    said = restore(path, source := copies.newest(path), 5)
    assert "on the boards again" in said and "another computer" not in said
    last_day = time.strftime("%Y-%m-%d %H:%M", time.gmtime(source.stat().st_mtime + 5 * DAY))
    assert f"by {last_day} UTC: {source}" in said


@pytest.mark.parametrize("is_lost", [False, True])
def test_the_backup_of_another_database_is_refused(tmp_path, is_lost):
    with open_store(theirs := shutil.copy(FIXTURES / "format-11.sqlite", tmp_path / "games.db")):
        source, ours = copies.newest(theirs), tmp_path / "elsewhere/games.db"
    if is_lost:
        theirs.unlink()
        (tmp_path / "games.db.health").touch()
    with pytest.raises(SetupError, match="set WORDCHAIN_DB to"):
        restore(ours, source)
    assert not ours.parent.exists()
    assert f"into {ours}." in restore(ours, shutil.copy(source, tmp_path / "copy.db"))


def test_the_host_is_told_of_every_file_and_of_no_false_date(tmp_path, file):
    with open_store(path := tmp_path / "games.db"):
        backup(path, file, force=True)
        DailyBackups(path, 3).look(time.time())
    said = restore(path, file)
    assert "from before anything was played" in said
    assert all(str(copy) in said for copy in copies.not_daily(path))
    assert len([copy for copy in copies.copies_of(path) if "-replaced-" in copy.name]) == 1
