"""A daily score that a moderator has reset or cleared stays off the boards."""

import pytest

from tests.bot.club import DAY
from tests.bot.features.daily.test_daily import board, daily, solution, solve

PERIODS = ({}, {"period": "week"}, {"period": "month"}, {"period": "all"})


async def reset(club, person):
    await club.slash(club.mod, "moderate reset", member=person)


async def clear(club, person):
    shown = (await club.slash(club.mod, "settings")).response
    for label in ("Clear standings", "Clear all standings"):
        await club.mod.click(shown, label=label)


async def is_ranked(club, person, **options):
    return [person.name in await board(club, club.mod, **options, **each) for each in PERIODS]


@pytest.mark.parametrize("erase", [reset, clear])
async def test_looking_again_brings_nothing_back(club, ann, erase):
    await solve(club, ann)
    assert all(await is_ranked(club, ann))
    await erase(club, ann)
    await club.restart()
    await daily(club, ann)
    await daily(club, ann, "zebra")
    assert not any(await is_ranked(club, ann))
    await club.wait(DAY)
    await solve(club, ann)
    assert f"{ann.name} · 10 points" in await board(club, club.mod, period="all")


@pytest.mark.parametrize("erase", [reset, clear])
async def test_what_is_finished_afterwards_counts(club, ann, erase):
    await solve(club, ann)
    await daily(club, ann, language="de")
    await erase(club, ann)
    await daily(club, ann, solution(club, "de"), language="de")
    assert all(await is_ranked(club, ann, language="de"))
    assert not any(await is_ranked(club, ann, language="en"))
