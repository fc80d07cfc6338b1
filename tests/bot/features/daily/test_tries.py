"""Try again and Show par."""

import re

import pytest

from bot.features.daily import DailyStore
from tests.bot.club import DAY, labels, private
from tests.bot.features.daily.places import elsewhere
from tests.bot.features.daily.test_daily import (
    OVER_PAR,
    PAR_ROUTE,
    UNDER_PAR,
    board,
    daily,
    today,
    until,
)
from tests.bot.features.daily.test_reset_scores import clear, is_ranked, reset

pytestmark = pytest.mark.usefixtures("served")
PERIODS = ("week", "month", "all")


async def press(club, person, label):
    shown = (await daily(club, person)).response
    await person.click(shown, label=label)
    return shown


async def try_again(club, person, words=None):
    await press(club, person, "Try again")
    return private(await daily(club, person, words))


async def points(club, person):
    boards = [await board(club, person, period=period) for period in PERIODS]
    return [int(re.search(rf"{person.name} · (\d+) point", each)[1]) for each in boards]


async def test_par_is_shown_only_when_asked_for_and_that_ends_the_day(club, ann):
    result = (await daily(club, ann, OVER_PAR)).response
    old = (await daily(club, ann)).response
    assert "idol" not in result.content + await try_again(club, ann, "zebra")
    await ann.click(result, label="Show par")
    assert "**kiwi** → idol → **lamp**" in result.content and "**15 letters**" in result.content
    assert labels(result.message) == ["Share"]
    await club.restart()
    await ann.click(old, label="Try again")
    assert "You have seen par" in old.content
    assert "You have seen par" in private(await ann.user.slash("daily", word=PAR_ROUTE))
    assert "15 letters" in await board(club, ann)


async def test_a_better_try_replaces_the_score_in_every_server(club, ann):
    there = await elsewhere(club, ann)
    await daily(club, ann, OVER_PAR)
    await there.slash("daily")
    assert await points(club, ann) == [8, 8, 8]
    shown = await try_again(club, ann)
    assert "score to beat is 15" in shown and "**zebra** → attack" in shown
    await club.restart()
    assert "**12 letters** · par 13 (−1) · 2 tries" in private(await daily(club, ann, UNDER_PAR))
    assert "12 letters · 2 tries" in await board(club, ann)
    assert "12 letters · 2 tries" in await there.board()
    assert await points(club, ann) == [11, 11, 11]
    assert "11 points" in await there.board(period="week")
    assert DailyStore(club.store).figures(ann.id, today(club), club.env.now().timestamp()) == (
        1,
        1,
        1,
        1,
    )


async def test_a_worse_equal_or_abandoned_try_changes_nothing(club, ann):
    await daily(club, ann, PAR_ROUTE)
    before = await board(club, ann)
    assert "This try took 15 letters, so your best stands" in await try_again(club, ann, OVER_PAR)
    assert "so your best stands" in await try_again(club, ann, PAR_ROUTE)
    await try_again(club, ann, "zebra ask")
    assert (await board(club, ann), await points(club, ann)) == (before, [10, 10, 10])
    assert DailyStore(club.store).figures(ann.id, today(club), club.env.now().timestamp()) == (
        1,
        1,
        1,
        1,
    )
    assert "4 tries" in private(await daily(club, ann, UNDER_PAR))


async def test_equal_scores_rank_by_fewer_tries(club, ann, ben):
    await daily(club, ann, OVER_PAR)
    await try_again(club, ann, PAR_ROUTE)
    await daily(club, ben, PAR_ROUTE)
    ranked = re.findall(r"\*\*(\d)\.\*\* (\w+)", await board(club, ann))
    assert ranked == [("1", ben.name), ("2", ann.name)]


async def test_a_second_press_of_try_again_loses_no_word_and_counts_no_try(club, ann):
    old = (await daily(club, ann, OVER_PAR)).response
    await try_again(club, ann, "zebra ask")
    await ann.click(old, label="Try again")
    assert "**zebra** → ask" in old.content
    assert "2 tries" in private(await daily(club, ann, UNDER_PAR))


async def test_giving_up_asks_first_and_gives_no_score_or_streak(club, ann):
    old = (await daily(club, ann, "zebra ask")).response
    shown = await press(club, ann, "Show par")
    assert "Give up" in shown.content and "idol" not in shown.content
    await ann.click(shown, label="Cancel")
    assert "**zebra** → ask" in shown.content
    for _ in range(2):
        await ann.click(shown, label="Show par")
    assert "You gave up" in shown.content and "idol" in shown.content
    assert (await ann.click(old, label="Add words")).modal is None and labels(old.message) == []
    answer = private(await daily(club, ann, UNDER_PAR))
    assert "You have seen par" in answer and "Streak" not in answer
    assert ann.name not in await board(club, ann)
    assert DailyStore(club.store).figures(ann.id, today(club), club.env.now().timestamp()) is None


async def test_a_form_that_was_open_before_giving_up_adds_nothing(club, ann):
    box = await ann.click((await daily(club, ann)).response, label="Add words")
    await ann.click(await press(club, ann, "Show par"), label="Show par")
    await ann.submit_modal(box, {"words": PAR_ROUTE})
    assert ann.name not in await board(club, ann)


async def test_after_midnight_a_try_can_be_finished_but_not_begun(club, ann, ben):
    await until(club, 23)
    await daily(club, ann, OVER_PAR)
    await try_again(club, ann, "zebra")
    bens = (await daily(club, ben, OVER_PAR)).response
    await until(club, 1)
    result = await daily(club, ann, UNDER_PAR)
    assert labels(result.response.message) == ["Share", "Show par", "Today's puzzle"]
    await ben.click(bens, label="Try again")
    assert "only on the puzzle's own day" in bens.content
    assert (await points(club, ann), await points(club, ben)) == ([11] * 3, [8] * 3)
    await club.wait(DAY)
    assert "That puzzle is over" in private(await ben.click(bens, label="Show par"))


@pytest.mark.parametrize("erase", [reset, clear])
async def test_a_better_try_does_not_undo_a_reset(club, ann, erase):
    await daily(club, ann, OVER_PAR)
    await erase(club, ann)
    await try_again(club, ann, UNDER_PAR)
    assert not any(await is_ranked(club, ann))


async def test_a_ban_keeps_a_better_try_off_the_boards_while_it_lasts(club, ann):
    await daily(club, ann, OVER_PAR)
    await club.slash(club.mod, "moderate ban", member=ann)
    await try_again(club, ann, PAR_ROUTE)
    assert "13 letters" not in await board(club, club.mod)
    await club.slash(club.mod, "moderate unban", member=ann)
    await try_again(club, ann, UNDER_PAR)
    assert await points(club, ann) == [11, 11, 11]
