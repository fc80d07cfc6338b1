"""The boards of last week, last month and yesterday."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.bot.club import DAY, private, text_of
from tests.bot.features.standings.puzzles import solve
from tests.bot.features.standings.test_seasons import (
    WON_BY_ANN,
    WON_BY_BEN,
    game,
    ranked,
    until_the_end_of,
)

each_period = pytest.mark.parametrize("period", ["week", "month"])


@each_period
async def test_a_period_can_be_seen_until_the_next_one_ends(club, period):
    last = f"last-{period}"
    await until_the_end_of(club, period)
    await game(club, WON_BY_ANN)
    assert await ranked(club, "wins", last) == {}
    await club.wait(60)
    await game(club, WON_BY_BEN)
    await until_the_end_of(club, period)
    await club.restart()
    assert await ranked(club, "wins", last) == {"ann": 1}
    assert f"wins · last {period}" in club.last.content
    await club.wait(60)
    assert await ranked(club, "wins", last) == {"ben": 1}


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "America/Los_Angeles"])
async def test_a_week_ends_at_the_servers_own_midnight(club, zone):
    await club.slash(club.mod, "settings", timezone=zone)
    now = club.env.now().astimezone(ZoneInfo(zone))
    monday = datetime(now.year, now.month, now.day, tzinfo=now.tzinfo)
    monday += timedelta(7 - now.weekday())
    await club.wait(monday.timestamp() - now.timestamp() - 30)
    await game(club, WON_BY_ANN)
    assert await ranked(club, "wins", "week") == {"ann": 1}
    await club.wait(60)
    await game(club, WON_BY_BEN)
    assert await ranked(club, "wins", "week") == {"ben": 1}
    assert await ranked(club, "wins", "last-week") == {"ann": 1}


@each_period
async def test_a_pardon_after_midnight_takes_the_win_away(club, ben, period):
    await until_the_end_of(club, period)
    await game(club, WON_BY_BEN)
    await club.wait(40)
    assert await ranked(club, "wins", f"last-{period}") == {"ben": 1}
    await ben.click(club.ending, label="That was chat")
    assert await ranked(club, "wins", f"last-{period}") == {}


@each_period
async def test_a_restore_takes_back_and_returns_what_was_earned_then(club, period):
    last = f"last-{period}"
    await until_the_end_of(club, period)
    await club.slash(club.mod, "endless start")
    await club.chain("apple egg ox gate")
    await club.wait(60)
    before = await ranked(club, "karma", last)
    assert before.keys() == {"ann", "ben", "cat", "dan"}
    await club.slash(club.mod, "endless restore")
    assert await ranked(club, "chain-words", last) == {"ann": 1, "ben": 1}
    assert await ranked(club, "karma", last) == {name: before[name] for name in ("ann", "ben")}
    question = (await club.slash(club.mod, "endless restore")).response
    await club.mod.click(question, label="Replace it")
    assert (await ranked(club, "karma", last))["dan"] == before["dan"]
    assert await ranked(club, "karma", period) == {}


async def test_a_remark_that_is_replaced_after_midnight_leaves_its_week(club, ann, ben):
    await until_the_end_of(club, "week")
    await club.slash(club.mod, "endless start")
    await club.chain("elbow wait", pause=12)
    await club.wait(10)
    await ben.send(club.channel, "window")
    assert club.counted() == ["elbow", "window"]
    assert await ranked(club, "chain-words", "last-week") == {"ann": 1}
    assert await ranked(club, "chain-words", "week") == {"ben": 1}
    earlier, later = [await ranked(club, "karma", each) for each in ("last-week", "week")]
    assert "ben" not in earlier and earlier | later == await ranked(club, "karma", "all")


async def test_a_reset_and_a_clearing_reach_them(club, ann):
    await until_the_end_of(club, "week")
    await game(club, WON_BY_ANN)
    await club.wait(60)
    await club.slash(club.mod, "moderate reset", member=ann)
    assert await ranked(club, "words", "last-week") == {"ben": 2}
    question = (await club.slash(club.mod, "settings")).response
    for label in ("Clear standings", "Clear all standings"):
        await club.mod.click(question, label=label)
    assert await ranked(club, "words", "last-week") == {}


async def test_yesterday_has_its_own_scores_and_par(club, ann, ben):
    par = await solve(club, ann)
    await club.wait(DAY)
    await solve(club, ben)
    board = text_of((await club.slash(ben, "leaderboard", period="yesterday")).response)
    assert f"yesterday · par {par}\n**1.** ann · {par} letters" in board
    assert "ben: not ranked" in board


@pytest.mark.parametrize(
    ("by", "period", "why"),
    [("wins", "yesterday", "Only the daily puzzle"), ("chains", "last-month", "all time")],
)
async def test_a_period_that_a_board_lacks_is_refused(club, ann, by, period, why):
    assert why in private(await club.slash(ann, "leaderboard", by=by, period=period))
