"""A player who is stuck can concede the turn."""

import pytest

from tests.bot.club import labels, private


async def test_the_reminder_offers_it_to_the_player_on_turn_alone(club, ann, ben, cat):
    await club.start()
    await club.play("gate earth hat sneaky")
    reminder = club.last
    assert "player on turn" in private(await ann.click(reminder, label="Give up"))
    assert "not playing" in private(await cat.click(reminder, label="Give up"))
    await club.restart()
    await ben.click(reminder, label="Give up")
    assert f"{ben.mention} is out at **word 4**: they gave up." in club.ending.content
    assert labels(club.ending) == ["Rematch"]
    assert (await club.stats(ben))["Usual mistake"] == "Giving up (1)"


@pytest.mark.parametrize(
    ("options", "verdict"), [({"lives": 2}, "loses a life"), ({"rounds": 2}, "misses the turn")]
)
async def test_it_costs_what_a_mistake_costs_and_takes_no_position(club, ben, options, verdict):
    await club.start(**options)
    await club.play("gate")
    first, second = [(await club.slash(ben, "status")).response for _ in range(2)]
    await ben.click(first, label="Give up")
    assert f"{verdict} at **word 2**: they gave up." in club.last.content
    await club.play("earth")
    assert "**earth** (2)" in club.last.content
    assert "turn is over" in private(await ben.click(second, label="Give up"))


async def test_the_idle_reminder_offers_it_too(club, ann):
    await club.start()
    await club.wait(121)
    await ann.click(club.last, label="Give up")
    assert f"{ann.mention} is out at **word 1**" in club.ending.content


async def test_a_chain_has_no_turn_to_give_up(club, ann):
    await club.slash(club.mod, "endless start")
    await club.chain("apple sneaky")
    assert (club.last.content[0], labels(club.last)) == ("💡", [])
    assert labels((await club.slash(ann, "status")).response.message) == ["Hint"]
