import re
from contextlib import nullcontext

import pytest

from tests.bot.club import DAY, labels, pick, private, text_of
from tests.bot.features.privacy.test_privacy import forget, on_disk


@pytest.mark.parametrize(
    "command",
    ["remove", "ban", "unban", "reset", "start", "set", "stop", "restore", "export", "roles"],
)
async def test_anyone_else_is_refused_in_private(club, ann, ben, command):
    assert not any(
        name.startswith(("endless", "moderate")) for name in ann.available_commands(club.channel)
    )
    club.show_to_all("endless")
    club.show_to_all("moderate")
    if command in ("remove", "ban", "unban", "reset"):
        result = await club.slash(ann, f"moderate {command}", member=ben)
    else:
        result = await club.slash(ann, f"endless {command}")
    assert "Only a moderator" in private(result)


async def test_remove_from_a_game_and_from_a_lobby(club, ann, ben):
    await club.start(3)
    await club.slash(club.mod, "moderate remove", member=ann)
    assert f"{ben.mention}, start with any word" in club.last.content
    assert "no seat" in private(await club.slash(club.mod, "moderate remove", member=ann))
    await club.play("ox")
    card = (await club.slash(ann, "startgame")).response
    await ben.click(card, label="Join")
    await club.slash(club.mod, "moderate remove", member=ben)
    assert ben.name not in text_of(card)


async def test_a_ban_ends_a_seat_and_bars_the_next_until_it_is_lifted(club, ann, ben):
    await club.start()
    await club.slash(club.mod, "moderate ban", member=ben)
    assert f"{ann.mention} wins" in club.ending.content
    await club.restart()
    assert "banned" in private(await ben.click(club.ending, label="Rematch"))
    card = (await club.slash(ann, "startgame", players=2)).response
    assert "banned" in private(await ben.click(card, label="Join"))
    await club.slash(club.mod, "moderate unban", member=ben)
    await ben.click(card, label="Join")
    assert "Game on" in club.last.content


async def test_reset_clears_one_person(club, ann, ben):
    await club.start()
    await club.play("gate ox")
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle")
    await club.slash(club.mod, "moderate reset", member=ann)
    assert await club.stats(ann) == {}
    assert {"Rating", "Karma"} < (await club.stats(ben)).keys()


async def test_locked_defaults_bind(club, ann):
    await club.start()
    await club.play("ox")
    await club.slash(club.mod, "settings", locked=True)
    assert "locked" in private(await club.slash(club.mod, "settings", timer=30))
    await club.restart()
    assert "fixes `timer`" in private(await club.slash(ann, "startgame", timer=0))
    assert "locked" in private(await ann.click(club.ending, label="Rematch"))
    card = (await club.slash(ann, "startgame", timer=30)).response
    assert "locked" in private(await pick(ann, card, "Points"))
    await club.slash(club.mod, "settings", locked=False)
    await pick(ann, card, "Points")
    assert "rounds" in text_of(card)


async def bans(club):
    return private(await club.slash(club.mod, "moderate bans"))


@pytest.mark.parametrize("is_down", [False, True])
async def test_a_ban_for_some_days_ends_by_itself(club, ann, ben, is_down):
    await club.slash(club.mod, "endless start")
    await club.slash(club.mod, "moderate ban", member=ann, days=2)
    await club.slash(club.mod, "moderate ban", member=ben)
    await club.wait(2 * DAY - 60)
    await club.chain("apple")
    listed = rf"{ann.name} · until <t:\d+:f>\n{ben.name} · until it is lifted"
    assert (bool(re.search(listed, await bans(club))), club.counted()) == (True, [])
    async with club.downtime() if is_down else nullcontext():
        await club.wait(60)
    await club.burst((ben, "lemon"), (ann, "melon"))
    assert (ann.name in await bans(club), club.counted()) == (False, ["melon"])


async def test_a_ban_outlives_forgetting_but_the_name_does_not(club, ann):
    assert "Nobody is banned" in await bans(club)
    await club.slash(club.mod, "moderate ban", member=ann)
    await forget(club, ann)
    # The next person to be stored gets the number of her row.
    await club.mod.slash(club.guild.create_text_channel("elsewhere"), "startgame", players=1)
    assert ("id is not stored" in await bans(club), on_disk(club.path, ann.id)) == (True, False)
    assert "banned" in private(await club.slash(ann, "startgame"))


async def test_the_bans_are_paged_and_only_for_moderators(club, ann):
    for number in range(21):
        club.store.bans.add(club.guild.id, 1000 + number)
    club.show_to_all("moderate")
    assert "Only a moderator" in private(await club.slash(ann, "moderate bans"))
    listed = (await club.slash(club.mod, "moderate bans")).response
    await club.mod.click(listed, label="Next")
    assert "page 2 of 2\n<@1020>" in text_of(listed)


async def test_locked_defaults_bind_chains(club):
    await club.slash(club.mod, "settings", theme="animals", dictionary=True, locked=True)
    for options in ({"theme": "none"}, {"dictionary": False}, {"language": "de"}):
        assert "locked" in private(await club.slash(club.mod, "endless start", **options))
    await club.slash(club.mod, "endless start", saves=1)
    assert "locked" in private(await club.slash(club.mod, "endless set", twist="longer"))
    assert (club.game.options.theme, club.game.options.saves) == ("animals", 1)
    await club.chain("cat")
    await club.slash(club.mod, "endless stop")
    await club.slash(club.mod, "settings", theme="food")
    await club.slash(club.mod, "endless restore")
    assert club.game.options.theme == "food"


async def test_a_lock_binds_the_lobbies_that_are_open(club, ann, ben):
    card = (await club.slash(ann, "startgame", players=2, lives=3)).response
    elsewhere = club.guild.create_text_channel("elsewhere")
    german = (await ben.slash(elsewhere, "startgame", language="de")).response
    await club.slash(club.mod, "settings", timer=30, locked=True)
    assert ("30 seconds" in text_of(card), labels(german.message)) == (True, [])
    await club.restart()
    await ben.click(card, label="Join")
    assert (club.game.options.timer, club.game.options.lives) == (30, 1)


async def test_a_default_that_a_language_lacks_only_rests(club, ann):
    await club.slash(club.mod, "settings", twist="last-two")
    await club.slash(club.mod, "settings", language="vi")
    shown = private(await club.slash(club.mod, "settings", timer=30))
    assert "`twist:last-two` applies only in languages that have it" in shown
    await club.start(1, language="en")
    assert club.game.options.twist == "last-two"


async def test_a_word_that_was_added_to_a_theme_counts_under_it(club, ann):
    await club.slash(club.mod, "words theme", name="animals", words="pikachu, ruby-tiger")
    await club.start(1, theme="animals")
    await club.burst((ann, "ruby tiger"), (ann, "ram"), (ann, "map"))
    assert (club.game.chain.length, club.game.is_real("pikachu")) == (2, True)


async def test_reset_takes_a_solo_record_and_leaves_a_shared_one(club, ann, ben):
    for people, words in ((1, "gate earth hat ox"), (2, "gate earth ox")):
        await club.start(people)
        await club.play(words)
    await club.slash(club.mod, "moderate reset", member=ann)
    board = text_of((await club.slash(ben, "leaderboard", by="chains")).response)
    assert ("3 words" in board, "2 words" in board) == (False, True)
