import itertools
import random

import discord
import pytest

from bot.features.privacy.erasure import Erasure
from bot.features.standings.store import Standings
from bot.store import open_store
from tests.bot.club import DAY, help_pages, text_of
from tests.wire.seed import seed_game


def on_disk(path, number):
    data = b"".join(file.read_bytes() for file in path.parent.rglob(path.name + "*"))
    return number.to_bytes(8) in data or str(number).encode() in data


async def forget(club, person, button="Forget me"):
    question = (await club.slash(person, "forgetme")).response
    assert question.message.components[0].children[0].style is discord.ButtonStyle.danger
    await person.click(question, label=button)
    return text_of(question)


async def test_forgetme_erases_the_caller_and_nobody_else(club, ann, ben):
    await club.start()
    await club.play("gate earth ox")
    bens = await club.stats(ben)
    await forget(club, ann, "Cancel")
    assert on_disk(club.path, ann.id)

    assert "erased" in await forget(club, ann)
    assert not on_disk(club.path, ann.id)
    assert (await club.stats(ann), await club.stats(ben)) == ({}, bens)
    chains = text_of((await club.slash(ben, "leaderboard", by="chains")).response)
    assert f"someone and {ben.name} · 2 words" in chains


async def test_in_the_middle_of_a_game_it_leaves_first_and_stays_forgotten(club, ann, ben, cat):
    elsewhere = club.guild.create_text_channel("elsewhere")
    await ann.slash(elsewhere, "startgame", players=2)
    await club.start(3)
    await club.play("sun nap pig gate earth hat")
    await forget(club, ann)
    assert f"{ben.mention}, your letter is **T**" in club.last.content
    await club.play("ox")
    assert not on_disk(club.path, ann.id)
    assert ann.mention not in club.last.content
    assert int((await club.stats(cat))["Rating"]) > int((await club.stats(ben))["Rating"])


def test_no_copy_of_an_id_is_left_in_a_well_used_file(tmp_path):
    """SQLite leaves stale copies behind when it rearranges a page, even with secure_delete."""
    rng, new_id = random.Random(0), itertools.count(1).__next__
    people = [rng.randrange(2**59, 2**60) for _ in range(300)]
    with open_store(tmp_path / "games.db") as store:
        for _ in range(1500):
            seed_game(store, new_id, 7, rng.sample(people, 3), ["gate", "ox"], rng.randrange(3))
        for person in people[:100]:
            Erasure(store.db, store.jobs).forget(person)
        list(Erasure(store.db, store.jobs).rewrite_people())
        assert Erasure(store.db, store.jobs).truncate_log()
        assert [person for person in people if on_disk(store.path, person)] == people[100:]


async def test_chat_is_never_stored(club, ann):
    await club.start()
    await ann.send(club.channel, "my secret plan")
    assert not any(b"secret" in file.read_bytes() for file in club.path.parent.iterdir())
    assert "never chat" in (await help_pages(club, ann))["Privacy"]


@pytest.fixture
async def history(club):
    await club.slash(club.mod, "settings", timer=30)
    await club.slash(club.mod, "words allow", word="pikachu")
    await club.start()
    await club.play("bus sun nap pig gate ox")


@pytest.mark.parametrize("while_down", [False, True])
@pytest.mark.slow
async def test_a_servers_data_goes_30_days_after_it_removed_the_bot(club, history, while_down):
    seed_game(
        club.store,
        club.env.backend.snowflake,
        7,
        [1, 2],
        ["bus", "sun", "nap", "pig", "gate", "ox"],
        guild_id=555,
    )
    if while_down:
        async with club.downtime():
            club.env.backend.remove_guild(club.guild.id)
    else:
        club.env.backend.remove_guild(club.guild.id)
    await club.wait(30 * DAY - 60)
    assert on_disk(club.path, club.guild.id)
    await club.wait(3660)
    for number in (club.guild.id, club.channel.id, club.people[0].id):
        assert not on_disk(club.path, number)
    assert while_down or Standings(club.store.db).of(555, 1).wins == 1


@pytest.mark.parametrize("is_outage", [False, True])
@pytest.mark.slow
async def test_a_mistaken_kick_or_an_outage_loses_nothing(club, ann, history, is_outage):
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": is_outage})
    await club.wait((40 if is_outage else 29) * DAY)
    async with club.downtime():
        await club.wait(5 * DAY)
    await club.wait(2 * 3600)
    assert (await club.stats(ann))["Wins"] == "1"


def test_people_can_come_and_be_forgotten_while_the_table_is_rewritten(tmp_path, monkeypatch):
    for module in ("features.privacy.erasure", "db.jobs"):
        monkeypatch.setattr(f"bot.{module}.ROWS_PER_SLICE", 7)
    rng, new_id = random.Random(0), itertools.count(1).__next__
    games, forgotten = {}, []
    with open_store(tmp_path / "games.db") as store:
        for _ in range(200):
            person = rng.randrange(2**59, 2**60)
            games[person] = seed_game(store, new_id, 7, [person], ["gate", "ox"]).id
            if rng.random() < 0.2:
                forgotten.append(rng.choice([person, rng.choice(list(games))]))
                Erasure(store.db, store.jobs).forget(forgotten[-1])
            next(Erasure(store.db, store.jobs).rewrite_people(), None)
        list(Erasure(store.db, store.jobs).rewrite_people())
        assert Erasure(store.db, store.jobs).truncate_log()
        for person, game_id in games.items():
            is_kept = person not in forgotten
            assert store.games.load(game_id).users == [person if is_kept else None]
            assert on_disk(store.path, person) == is_kept


def test_every_server_that_has_anything_stored_is_known(tmp_path):
    """Only a known server can be found to have removed the bot."""
    with open_store(tmp_path / "games.db") as store:
        new_id = itertools.count(1).__next__
        for guild_id in (30, 10, 30, 20):
            seed_game(store, new_id, 7, [1, 2], ["bus", "ox"], guild_id=guild_id)
        store.db.executemany("INSERT INTO greeted (guild_id) VALUES (?)", [(5,), (25,)])
        store.jobs.add("clear", 40)
        store.jobs.add("erase-old-data")
        assert sorted(Erasure(store.db, store.jobs).known_servers()) == [5, 10, 20, 25, 30, 40]
