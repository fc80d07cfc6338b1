"""Share, and the Play button under a share."""

import asyncio
import re

import pytest

from tests.bot.club import DAY, labels, private
from tests.bot.features.daily.places import day_in
from tests.bot.features.daily.test_daily import OVER_PAR, PAR_ROUTE, daily, solution, today
from tests.bot.features.daily.test_tries import press, try_again

pytestmark = pytest.mark.usefixtures("served")


async def test_a_share_explains_its_squares_and_gives_no_word_away(club, ann):
    await ann.click((await daily(club, ann, OVER_PAR)).response, label="Share")
    (post,) = club.posts()
    assert "🟧🟩🟩🟩" in post.content and "15 letters" in post.content and "🔥" in post.content
    assert "🟩 shortest possible" in post.content and labels(post) == ["Play"]
    assert not set(re.findall(r"\w+", post.content)) & {*OVER_PAR.split(), *PAR_ROUTE.split()}
    assert club.pinged(post) == set()


async def test_a_score_is_posted_once_in_each_channel(club, ann):
    shown = (await daily(club, ann, OVER_PAR)).response
    await ann.click(shown, label="Share")
    await club.restart()
    assert "already shared" in private(await ann.click(shown, label="Share"))
    await try_again(club, ann, "zebra")
    await press(club, ann, "Share")
    assert len(club.posts()) == 1
    other = club.guild.create_text_channel("other")
    await ann.click((await ann.slash(other, "daily")).response, label="Share")
    assert "15 letters" in club.posts(other)[0].content
    await daily(club, ann, PAR_ROUTE)
    for _ in range(2):
        await ann.click(shown, label="Share")
    assert ["13 letters" in post.content for post in club.posts()] == [False, True]


async def test_a_double_tap_posts_once(club, ann, monkeypatch):
    shown = (await daily(club, ann, OVER_PAR)).response
    dispatch = club.bot.dispatch
    answers = []

    async def answer(interaction, content):
        await asyncio.sleep(0)
        answers.append(content)

    def twice(event, *arguments):
        for _ in range(2 if event == "press" else 1):
            dispatch(event, *arguments)

    monkeypatch.setattr(club.bot, "dispatch", twice)
    monkeypatch.setattr("bot.features.daily.cog.reply_publicly", answer)
    assert "already shared" in private(await ann.click(shown, label="Share"))
    assert len(answers) == 1


@pytest.mark.logs_errors
async def test_a_post_that_failed_can_be_made_again(club, ann):
    shown = (await daily(club, ann, OVER_PAR)).response
    club.env.inject_error("POST", "/interactions/*", status=503, times=1)
    await ann.click(shown, label="Share")
    assert club.posts() == []
    await ann.click(shown, label="Share")
    assert len(club.posts()) == 1


async def test_play_opens_todays_puzzle_in_the_language_of_the_share(club, ann, ben):
    await daily(club, ann, language="de")
    await ann.click((await daily(club, ann, solution(club, "de"))).response, label="Share")
    before = club.last.content
    await club.wait(3 * DAY)
    await club.restart()
    shown = private(await ben.click(club.last, label="Play"))
    assert "Deutsch" in shown and day_in(shown) == today(club)
    assert [post.content for post in club.posts()] == [before]
