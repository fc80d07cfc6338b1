import shutil
from contextlib import closing

import pytest

from bot.times import HOUR
from tests.bot.club import DAY, private, text_of
from tests.bot.features.home.mornings import Calendar


def times(days, channel=None):
    moments = (post.created_at.astimezone(days.zone) for post in days.posts(channel))
    return [f"{moment:%d %H:%M}" for moment in moments]


async def settings(club):
    return private(await club.slash(club.mod, "settings"))


async def test_nothing_is_posted_until_there_is_a_home(club, ann):
    await club.slash(club.mod, "settings", timezone="Tokyo", hour=7)
    await club.slash(ann, "daily")
    with club.silence():
        await club.wait(2 * DAY)


async def test_it_comes_once_a_day_and_costs_one_request(club, days):
    await days.until(8, 59)
    assert not days.posts()
    with club.requests() as made:
        await days.until(9, 1)
    assert len(made) == 1
    await club.restart()
    await days.set_up()
    await days.until(23)
    await days.until(10)
    assert times(days) == ["14 09:00", "15 09:00"]


@pytest.mark.parametrize(
    ("zone", "first", "hour", "expected"),
    [
        ("America/New_York", (2027, 3, 12), 2, ["13 02:00", "14 03:00", "15 02:00"]),
        ("America/New_York", (2027, 11, 5), 1, ["06 01:00", "07 01:00", "08 01:00"]),
        ("America/Santiago", (2027, 9, 3), 0, ["04 00:00", "05 01:00", "06 00:00"]),
        ("America/Nuuk", (2027, 3, 26), 23, ["26 23:00", "27 22:00", "28 23:00"]),
        ("Asia/Kathmandu", (2027, 1, 1), 9, ["02 09:00", "03 09:00", "04 09:00"]),
    ],
)
async def test_a_change_of_the_clocks_neither_drops_nor_doubles_it(
    club, zone, first, hour, expected
):
    days = Calendar(club, zone)
    await days.go_to(*first, 12)
    await days.set_up(hour)
    days.serve(4)
    await club.wait(3 * DAY)
    assert times(days) == expected


async def test_after_hours_down_it_is_still_sent(club, days):
    await days.go_to(2027, 1, 14, 15)
    await club.restart()
    await days.until(10)
    assert times(days) == ["14 15:00", "15 09:00"]


@pytest.mark.parametrize(("back_at", "late"), [(1, ["15 01:00"]), (11, [])])
async def test_an_outage_across_midnight_only_delays_it(club, days, ann, back_at, late):
    await days.set_up(22)
    await days.play(ann)
    await days.until(23)
    await days.go_to(2027, 1, 15, back_at)
    await club.restart()
    await days.until(23)
    assert times(days) == ["13 22:00", *late, "15 22:00"]
    if late:
        text = text_of(days.posts()[1])
        assert "**2027-01-13** · par 13\n👑" in text and "Yesterday" not in text
        assert "**Today's puzzle** · 2027-01-15" in text


async def test_a_post_from_before_midnight_is_not_sent_again_after_it(club, days):
    await days.set_up(22)
    with club.disk_full():
        await days.until(22, 1)
        await days.go_to(2027, 1, 14, 1)
    await club.restart()
    await days.until(21)
    assert times(days) == ["13 22:00"]


@pytest.mark.parametrize(("hour", "expected"), [(6, "25 09:00"), (11, "25 11:00")])
async def test_after_days_down_only_todays_is_sent(club, days, hour, expected):
    await days.go_to(2027, 1, 25, hour)
    await days.until(23)
    assert times(days) == [expected] and "2027-01-25" in text_of(club.last)


async def test_a_restored_backup_does_not_send_it_again(club, days, ann):
    with closing(club.store.db.execute("VACUUM INTO ?", (str(club.path.with_name("old")),))):
        await days.next_post()
    await ann.send(club.channel, "good morning")
    async with club.downtime():
        club.close_store()
        shutil.copy(club.path.with_name("old"), club.path)
    await days.until(10)
    assert times(days) == ["14 09:00"]


async def test_a_full_disk_does_not_repeat_it(club, days):
    await days.until(8, 59)
    with club.disk_full():
        await club.wait(HOUR / 2)
    await club.wait(HOUR / 4)
    await club.restart()
    await days.until(8)
    await days.until(10)
    assert times(days) == ["14 09:00", "15 09:00"]


async def test_it_is_tried_again_when_discord_fails(club, days):
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=3)
    await days.until(10)
    assert times(days) == ["14 09:01"]


async def test_changing_the_hour_or_the_zone_gives_no_date_a_second_post(club, days):
    await days.next_post()
    await days.set_up(20)
    await days.set_up(20, timezone="Honolulu")
    await days.until(23)
    assert times(days) == ["14 09:00"]
    await days.until(23)
    assert times(days) == ["14 09:00", "15 22:00"]


@pytest.mark.slow
@pytest.mark.parametrize("what", ["puzzle", "game", "chain"])
async def test_it_goes_quiet_after_a_week_and_comes_back_with_a_player(club, days, ann, what):
    if what == "chain":
        await club.slash(club.mod, "endless start")
    await club.wait(10 * DAY)
    assert [when[:2] for when in times(days)] == [str(day) for day in range(14, 21)]
    assert ["stay quiet" in text_of(post) for post in days.posts()] == [False] * 6 + [True]
    assert "went quiet" in await settings(club)
    if what == "game":
        await club.start(2)
        await club.play("apple ox")
    else:
        await (club.chain("apple") if what == "chain" else days.play(ann))
    await club.wait(2 * DAY)
    assert times(days)[7:] == ["24 09:00", "25 09:00"]
    assert "went quiet" not in await settings(club)


@pytest.mark.parametrize("how", ["deleted", "deleted while off", "muted", "hidden"])
async def test_a_lost_channel_switches_it_off_and_settings_says_so(club, days, how):
    office = club.guild.create_text_channel("office")
    if how == "deleted":
        club.env.backend.delete_channel(club.channel.id)
    elif how == "deleted while off":
        async with club.downtime():
            club.env.backend.delete_channel(club.channel.id)
    else:
        club.deny(**{"send_messages" if how == "muted" else "view_channel": True})
    await (club.env.settle() if how == "deleted" else days.until(10))
    answer = await club.mod.slash(office, "settings", hour=11)
    assert f"off, because I lost its channel, <#{club.channel.id}>" in private(answer)
    with club.silence():
        await club.wait(2 * DAY)
    await club.mod.slash(office, "settings", home=office)
    await club.wait(DAY)
    assert len(days.posts(office)) == 1


async def test_a_server_that_removed_the_bot_is_not_written_to(club, days):
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.env.settle()
    with club.silence():
        await club.wait(2 * DAY)


async def test_an_earlier_hour_does_not_cost_that_days_post(club, days):
    await days.until(8, 30)
    await days.set_up(8)
    await days.until(23)
    await days.until(23)
    assert times(days) == ["14 08:30", "15 08:00"]


async def test_a_later_hour_right_after_setting_up_still_comes_today(club, days):
    await days.set_up(13)
    await days.until(23)
    assert times(days) == ["13 13:00"]


async def test_a_zone_further_east_does_not_cost_that_days_post(club, days):
    await days.next_post()
    await days.until(8, 30)
    await days.set_up(timezone="Denver")
    await days.until(8, 10)
    assert times(days) == ["14 09:00", "15 08:30", "16 08:00"]


@pytest.mark.parametrize("mended_after", [0, DAY])
async def test_a_refused_post_leaves_its_champions_to_the_next(club, days, ann, mended_after):
    await days.play(ann)
    await days.go_to(2027, 1, 18, 8)
    club.deny(send_messages=True)
    await days.until(10)
    await club.wait(mended_after)
    club.deny()
    await club.env.settle()
    await days.set_up()
    assert "🏆 **ann**" in await days.next_post()


async def test_choosing_the_home_again_wakes_a_quiet_post(club, days):
    await club.wait(9 * DAY)
    assert "went quiet" not in private(await days.set_up())
    assert "Today's puzzle" in await days.next_post()


async def test_settings_shows_the_time_in_the_zone(club, days):
    assert "It is **21:00** there now" in private(await days.set_up(timezone="Valencia, Spain"))
