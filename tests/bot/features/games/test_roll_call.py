"""Before a game with a clock, people get a minute to say that they are still there."""

import re

import pytest

from bot.times import time_of
from tests.bot.club import controls, private, text_of
from tests.bot.features.games.test_option_forms import lobby

FREE = "Free their seats"


async def call_the_roll(club, **options):
    """Ann and Ben have waited long when Cat takes the last seat."""
    card = await lobby(club, players=3, timer=30, **options)
    await club.people[1].click(card, label="Join")
    await club.wait(400)
    await club.people[2].click(card, label="Join")
    return card


@pytest.mark.parametrize("restart", [False, True])
async def test_seats_can_be_freed_only_after_a_minute(club, ann, ben, cat, restart):
    card = await call_the_roll(club)
    call = club.last
    assert len(controls(card.message)) == 5
    assert "60 seconds to answer" in call.content
    assert abs(int(re.search(r"<t:(\d+):R>", call.content)[1]) - time_of(call.id) - 60) <= 2
    await club.wait(30)
    await ann.click(call, label="I'm here")
    if restart:
        await club.restart()
    assert re.search(r"[23]\d more seconds", private(await cat.click(call, label=FREE)))
    assert ben.name in text_of(card)
    await club.wait(31)
    await cat.click(call, label=FREE)
    assert f"**1.** {ann.name}\n**2.** {cat.name}\n**3.** *open*" in text_of(card)


async def test_an_old_calls_button_does_not_cut_a_new_call_short(club, ben, cat, dan):
    card = await call_the_roll(club)
    old = club.last
    await ben.click(card, label="Leave")
    assert "roll call is over" in private(await cat.click(old, label=FREE))
    await club.wait(100)
    await dan.click(card, label="Join")
    assert "more seconds" in private(await dan.click(old, label=FREE))


async def test_the_minute_begins_when_the_call_reaches_the_channel(club, ann, ben):
    card = await lobby(club, players=2, timer=30)
    await club.wait(400)
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await ben.click(card, label="Join")
    async with club.downtime():
        await club.wait(120)
    await club.wait(2)
    assert club.pinged(club.last) == {ann.id}
    assert "more seconds" in private(await ben.click(club.last, label=FREE))
