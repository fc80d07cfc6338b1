"""The puzzle's date is the server's, and a puzzle is over once it is so everywhere."""

import asyncio

import pytest

from bot.features.daily import DailyStore, puzzle_of
from referee.daily.puzzle import puzzle_for
from tests.bot.club import DAY, labels, private
from tests.bot.features.daily.places import (
    LOS_ANGELES,
    TOKYO,
    day_in,
    elsewhere,
    finish,
    par_words,
    set_zone,
)
from tests.bot.features.daily.test_daily import OVER_PAR, PAR_ROUTE, board, daily, today, until
from tests.bot.features.privacy.test_privacy import forget


def is_over(club, puzzle):
    return DailyStore(club.store).close_if_over(puzzle, club.env.now().timestamp())


async def test_the_puzzle_changes_at_the_servers_midnight(club, ann):
    await set_zone(club, TOKYO)
    await until(club, 14)
    shown = private(await daily(club, ann))
    assert day_in(shown) == today(club) and f"<t:{today(club) * DAY + 15 * 3600}:R>" in shown
    await until(club, 15)
    assert day_in(await finish(club, ann)) == today(club) + 1
    assert f"{ann.name} ·" in await board(club, ann)


async def test_outside_a_server_the_zone_is_that_of_the_last_one_until_forgetme(club, ann, ben):
    async def days_ahead(person):
        return day_in(private(await person.user.slash("daily"))) - today(club)

    await daily(club, ann)
    await set_zone(club, TOKYO)
    await until(club, 20)
    await club.wait(7 * DAY)
    assert (await days_ahead(ann), await days_ahead(ben)) == (1, 0)
    await (await elsewhere(club, ann, LOS_ANGELES)).slash("daily")
    assert await days_ahead(ann) == 0
    await daily(club, ann)
    await forget(club, ann)
    assert await days_ahead(ann) == 0


async def test_a_date_has_one_score_in_two_servers_a_day_apart(club, ann):
    await set_zone(club, TOKYO)
    west = await elsewhere(club, ann, LOS_ANGELES)
    await until(club, 20)
    ahead = await finish(club, ann)
    assert "Nobody is on" in await west.board()
    behind = await finish(club, west.member, west.channel)
    assert day_in(ahead) == day_in(behind) + 1 and "Streak: 2 days" in behind
    await until(club, 10)
    again = await finish(club, west.member, west.channel)
    assert day_in(again) == day_in(ahead) and "takes no more words" in again
    assert "20 points" in await west.board(period="all")
    assert "10 points" in await board(club, ann, period="all")
    assert DailyStore(club.store).figures(ann.id, today(club), club.env.now().timestamp()) == (
        2,
        2,
        2,
        2,
    )


@pytest.mark.parametrize(
    ("before", "after", "days"),
    [(TOKYO, "Pacific/Pago_Pago", -1), ("Pacific/Pago_Pago", "Pacific/Kiritimati", 2)],
)
async def test_a_change_of_zone_loses_no_route(club, ann, before, after, days):
    await set_zone(club, before)
    await until(club, 10)
    first, *rest = par_words(club, shown := private(await daily(club, ann)))
    old = (await daily(club, ann, first)).response
    await set_zone(club, after)
    result = await daily(club, ann, " ".join(rest))
    assert "You made par" in private(result) and day_in(private(result)) == day_in(shown)
    await ann.click(result.response, label="Today's puzzle")
    assert day_in(result.response.content) == day_in(shown) + days
    await set_zone(club, before)
    await ann.click(old, label="Undo")
    assert "You made par" in old.content
    assert "10 points" in await board(club, ann, period="all")


async def test_a_puzzle_is_over_when_its_date_has_ended_in_every_zone_in_use(club, ann, served):
    await daily(club, ann, PAR_ROUTE)
    await set_zone(club, LOS_ANGELES)
    await club.wait(DAY)
    await until(club, 7)
    assert not is_over(club, served)
    await until(club, 8)
    assert is_over(club, served)


@pytest.mark.parametrize("how", ["opened", "second try"])
async def test_an_open_try_keeps_it_from_being_over_for_another_day(club, ann, served, how):
    shown = (await daily(club, ann, OVER_PAR if how == "second try" else None)).response
    if how == "second try":
        await ann.click(shown, label="Try again")
    await club.wait(DAY)
    await until(club, 23)
    assert not is_over(club, served)
    await until(club, 0)
    assert is_over(club, served)
    assert "That puzzle is over" in private(await ann.click(shown, label="Add words"))


async def test_a_puzzle_that_was_over_stays_so_when_a_zone_moves_back(club, ann, ben, served):
    old = (await daily(club, ann, OVER_PAR)).response
    await club.wait(DAY + 3600)
    assert is_over(club, served)
    await set_zone(club, LOS_ANGELES)
    await club.restart()
    assert "its answer has been posted" in private(await daily(club, ben, PAR_ROUTE))
    await ann.click(old, label="Try again")
    assert labels(old.message) == ["Share", "Show par"]
    assert "13 letters" not in await board(club, ann) and is_over(club, served)


async def test_it_is_not_over_until_that_can_be_stored(club, served):
    await club.wait(DAY + 60)
    with club.disk_full():
        assert not is_over(club, served)
    assert is_over(club, served)


async def test_many_callers_choose_a_puzzle_once(club, monkeypatch):
    chosen = []

    def choose(*which):
        chosen.append(puzzle_for(*which))
        return chosen[-1]

    monkeypatch.setattr("bot.features.daily.puzzles.puzzle_for", choose)
    callers = [puzzle_of(club.bot.registry, today(club), "en") for _ in range(20)]
    assert await asyncio.gather(*callers) == chosen * 20


@pytest.mark.slow
async def test_what_is_old_is_kept_until_its_time_has_ended_everywhere(club, ann):
    async def kept_on(date, hour):
        """The simulation starts on Thursday 1 January, and `date` counts from then."""
        await club.wait((start + date - 1) * DAY + hour * 3600 - club.env.now().timestamp())
        query = "SELECT period FROM seasons UNION SELECT 'route' FROM routes"
        return {name for (name,) in club.store.db.execute(query)}

    start = today(club)
    await finish(club, ann)
    assert await kept_on(5, 11) == {"route", "day", "week", "month", "all"}
    assert await kept_on(5, 14) == await kept_on(12, 11) == {"week", "month", "all"}
    assert await kept_on(12, 14) == {"month", "all"}
    assert DailyStore(club.store).last_played(club.guild.id) == start
