"""A streak survives one missed day, and a day on which the bot never ran is not missed."""

import random
from datetime import UTC

import pytest

from bot.features.daily import DailyStore
from bot.features.daily.streaks import Streaks
from bot.store import open_store
from tests.bot.club import DAY, private
from tests.bot.features.daily.places import LOS_ANGELES, TOKYO, elsewhere, finish, set_zone
from tests.bot.features.daily.test_daily import daily, today, until
from tests.bot.features.privacy.test_privacy import on_disk


async def test_it_survives_each_single_missed_day_and_counts_the_days_played(club, ann):
    await until(club, 12)
    for length in ("1 day", "2 days", "3 days"):
        assert f"Streak: {length}\n" in await finish(club, ann)
        await club.wait(2 * DAY)
    assert "Streak: 3 days" in private(await daily(club, ann))
    await club.wait(DAY)
    shown = private(await daily(club, ann))
    assert "🔥" not in shown and "Best streak: 3 days" in shown
    await club.wait(7 * DAY)
    assert DailyStore(club.store).figures(ann.id, today(club), club.env.now().timestamp()) == (
        0,
        3,
        3,
        3,
    )


@pytest.mark.parametrize(
    ("zone", "from_hour", "hours", "streak"),
    [
        ("UTC", 23, 26, "2 days"),
        ("UTC", 7, 26, "1 day"),
        (LOS_ANGELES, 7, 26, "2 days"),
        (LOS_ANGELES, 23, 26, "1 day"),
    ],
)
async def test_only_a_whole_local_day_without_the_bot_is_not_missed(
    club, ann, zone, from_hour, hours, streak
):
    await set_zone(club, zone)
    await until(club, 20)
    await finish(club, ann)
    three_days_on = club.env.now().timestamp() + 3 * DAY
    await until(club, from_hour)
    async with club.downtime():
        await club.wait(hours * 3600)
    await club.wait(three_days_on - club.env.now().timestamp())
    assert f"Streak: {streak}\n" in await finish(club, ann)


async def test_a_long_outage_leaves_the_missed_day_to_spend(club, ann):
    await until(club, 12)
    await finish(club, ann)
    async with club.downtime():
        await club.wait(9 * DAY)
    await club.wait(DAY)
    assert "Streak: 2 days" in await finish(club, ann)
    assert (
        DailyStore(club.store).group_streak(club.guild.id, today(club), club.env.now().timestamp())
        == 2
    )


async def test_a_zone_that_moves_forward_takes_no_day_away(club, ann):
    await set_zone(club, LOS_ANGELES)
    await until(club, 20)
    await finish(club, ann)
    await club.wait(2 * DAY)
    await set_zone(club, TOKYO)
    assert "Streak: 1 day" in private(await daily(club, ann))
    assert "Streak: 2 days" in await finish(club, ann)
    west = await elsewhere(club, ann, LOS_ANGELES)
    assert "Streak: 3 days" in await finish(club, west.member, west.channel)


async def test_the_groups_streak_counts_the_days_on_which_anyone_finished_here(club, ann, ben, cat):
    async def a_day_on(*finishers):
        await club.wait(DAY)
        for person in finishers:
            await finish(club, person)
        return DailyStore(club.store).group_streak(
            club.guild.id, today(club), club.env.now().timestamp()
        )

    await until(club, 12)
    there = await elsewhere(club, cat)
    assert [await a_day_on(*people) for people in ([ann, ben], [ben], [], [ann])] == [1, 2, 2, 3]
    await a_day_on()
    await finish(club, there.member, there.channel)
    assert [await a_day_on(), await a_day_on()] == [3, 0]


@pytest.mark.slow
async def test_an_erased_server_leaves_no_trace_in_what_a_person_keeps(club, ann):
    await finish(club, ann)
    club.env.backend.remove_guild(club.guild.id)
    await club.wait(30 * DAY + 7200)
    assert not on_disk(club.path, club.guild.id)
    assert DailyStore(club.store).figures(ann.id, today(club), club.env.now().timestamp()) == (
        0,
        1,
        1,
        1,
    )


def lengths_of(days):
    lengths = []
    for day in sorted(days):
        if day - 1 not in days and day - 2 not in days:
            lengths.append(0)
        lengths[-1] += 1
    return lengths


def test_days_may_come_late_or_twice_and_give_the_same_streaks(tmp_path):
    rng = random.Random(0)
    with open_store(tmp_path / "games.db") as store:
        streaks = Streaks(store.db)
        for user_id in range(1, 41):
            store.db.execute("INSERT INTO people (user_id) VALUES (?)", (user_id,))
            played = set()
            for day in range(100, 140):
                for finished in (each for each in range(day - 3, day + 1) if rng.random() < 0.2):
                    streaks.count(user_id, finished, UTC, day * DAY)
                    played.add(finished)
                    lengths = lengths_of(played)
                    assert streaks.of(user_id, day, day * DAY) == lengths[-1] * (
                        max(played) >= day - 2
                    )
                    assert streaks.best_of(user_id) == max(lengths)
