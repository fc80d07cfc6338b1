import pytest

from tests.bot.club import private, text_of


@pytest.mark.parametrize(
    "command", ["remove", "ban", "unban", "reset", "start", "stop", "restore", "roles"]
)
async def test_anyone_else_is_refused_in_private(club, ann, ben, command):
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
    assert ben.mention not in text_of(card)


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
    assert "locked" in private(await ann.click(card, label="Points"))
    await club.slash(club.mod, "settings", locked=False)
    await ann.click(card, label="Points")
    assert "rounds" in text_of(card)
