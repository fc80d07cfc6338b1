"""A server's themes in an upgrade, a restore and an erasure."""

import json
import sqlite3
from contextlib import closing

from bot.cli.backups import restore
from bot.db.jobs import at_once
from bot.features.privacy.erasure import Erasure
from bot.store import open_store
from referee.game.game import GamePlay
from referee.options import Options
from tests.bot.cli.test_restore_command import back_up, put_back
from tests.bot.club import private
from tests.bot.db.test_upgrades import copy_of
from tests.bot.features.settings.test_own_themes import stored, theme


def test_a_word_that_was_allowed_in_an_earlier_release_still_counts_under_each_theme(tmp_path):
    script = "INSERT INTO house_words VALUES (5, 'en', 'pikachu', 0), (5, 'en', 'eevee', 1)"
    with open_store(copy_of("11", tmp_path, script)) as store:
        for name in ("none", "animals", "food", "places", "cities"):
            game = GamePlay(Options(2, theme=name), store.house_rules.vocabulary(5, "en"))
            assert game.is_real("pikachu") and not game.is_real("eevee")


async def test_a_restore_keeps_the_themes_that_were_made_since(club, tmp_path_factory):
    await club.slash(club.mod, "moderate ban", member=club.member("eve"))
    await back_up(club, file := tmp_path_factory.mktemp("backup") / "copy.db")
    await theme(club, words="Abra, Absol")
    await club.slash(club.mod, "endless start", theme="pokemon")
    await club.chain("abra")
    await put_back(club, file)
    await club.chain("absol")
    assert club.game.chain.length == 2
    assert "Abra · Absol" in private(await theme(club))


def test_going_back_leaves_no_theme_that_the_earlier_release_lacks(tmp_path, tmp_path_factory):
    backup, path = copy_of("11", tmp_path_factory.mktemp("backup")), copy_of("11", tmp_path)
    with open_store(path) as store:
        chain = store.chains.open_chains()[0]
        rules, own = store.house_rules, "en/1/Pokemon"
        rules.themes.save((chain.guild_id, "en", own), {"abra": "Abra"})
        rules.set_defaults(chain.guild_id, Options(25, theme=own, strict=True))
        change = "UPDATE games SET options = json_set(options, '$.theme', ?) WHERE id = ?"
        store.db.execute(change, (own, chain.id))
        store.chains.append(chain, chain.step_for([], chain.cursor + 1, chain.active_at))
    assert "could not be carried over: later themes" in restore(path, backup)
    with closing(sqlite3.connect(path)) as db:
        query = "SELECT options FROM defaults UNION ALL SELECT options FROM games WHERE id = ?"
        found = [json.loads(text) for (text,) in db.execute(query, (chain.id,))]
    assert len(found) > 1
    assert {(each["theme"], each.get("strict", False)) for each in found} == {("none", False)}


async def test_themes_are_erased_with_their_server(club):
    await theme(club, words="Abra")
    for name in ("animals", "food"):
        club.store.house_rules.themes.save((555, "en", name), {"abra": "Abra"})
    erasure = Erasure(club.store.db, club.store.jobs)
    assert 555 in erasure.known_servers()
    erasure.note_departure(555, 0)
    at_once(erasure.erase_server(555))
    assert [row[0] for row in stored(club)] == [club.guild.id]
