import re
from datetime import timedelta

import pytest

from tests.bot.club import DAY, private, text_of
from tests.bot.features.privacy.test_privacy import forget

WON_BY_BEN = "bus sun nap pig ox"
WON_BY_ANN = "bus sun nap pig gate ox"


async def ranked(club, by, period):
    result = await club.slash(club.mod, "leaderboard", by=by, period=period)
    if "Nobody is on" in (text := text_of(result.response)):
        return {}
    return {who: int(n) for who, n in re.findall(r"\.\*\* (\w+) · (-?\d+)", text)}


async def until_the_end_of(club, period):
    """Wait until half a minute before a week ends, or a month."""
    now = club.env.now()
    end = now.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(1)
    while (end.weekday() if period == "week" else end.day - 1) != 0:
        end += timedelta(1)
    await club.wait((end - now).total_seconds() - 30)


async def game(club, words):
    await club.start()
    await club.play(words)


@pytest.mark.parametrize(("period", "other"), [("week", "month"), ("month", "week")])
async def test_a_newcomer_can_be_first_in_a_new_period(club, period, other):
    await until_the_end_of(club, period)
    for _ in range(2):
        await game(club, WON_BY_ANN)
    assert await ranked(club, "wins", period) == {"ann": 2}
    await club.wait(60)
    await club.restart()
    assert await ranked(club, "wins", period) == {}
    await game(club, WON_BY_BEN)
    assert await ranked(club, "wins", period) == {"ben": 1}
    assert await ranked(club, "words", period) == {"ann": 2, "ben": 2}
    for longer in (other, "all"):
        assert await ranked(club, "wins", longer) == {"ann": 2, "ben": 1}


async def test_a_pardon_takes_the_win_out_of_the_week_in_which_it_was_counted(club, ben):
    await until_the_end_of(club, "week")
    await game(club, WON_BY_BEN)
    await club.wait(40)
    await ben.click(club.ending, label="That was chat")
    assert await ranked(club, "wins", "month") == await ranked(club, "words", "week") == {}
    await club.play("gate ox")
    assert await ranked(club, "wins", "week") == await ranked(club, "wins", "month") == {"ann": 1}


async def test_karma_of_a_week_follows_mistakes_and_restores(club):
    await until_the_end_of(club, "week")
    await club.slash(club.mod, "endless start")
    await club.chain("apple egg ox gate")
    last_week = await ranked(club, "karma", "week")
    assert last_week == await ranked(club, "karma", "all") and last_week["cat"] == -10
    await club.chain("earth hat", pause=20)
    assert await ranked(club, "chain-words", "week") == {"ann": 1, "ben": 1}
    question = (await club.slash(club.mod, "endless restore")).response
    await club.mod.click(question, label="Replace it")
    assert await ranked(club, "karma", "week") == {}
    kept = {name: last_week[name] for name in ("ann", "ben")}
    assert await ranked(club, "karma", "month") == await ranked(club, "karma", "all") == kept
    await club.slash(club.mod, "endless restore")
    assert await ranked(club, "chain-words", "week") == {"ann": 1, "ben": 1}
    assert await ranked(club, "karma", "month") == await ranked(club, "karma", "all")


async def test_a_reset_and_a_clearing_reach_the_seasons(club, ann):
    await game(club, WON_BY_ANN)
    await club.slash(club.mod, "moderate reset", member=ann)
    assert await ranked(club, "words", "week") == {"ben": 2}
    question = (await club.slash(club.mod, "settings")).response
    for label in ("Clear standings", "Clear all standings"):
        await club.mod.click(question, label=label)
    assert await ranked(club, "words", "month") == {}


async def test_a_period_alone_ranks_wins_and_is_refused_for_ratings(club, ann):
    await game(club, WON_BY_ANN)
    alone = (await club.slash(ann, "leaderboard", period="week")).response
    assert "wins · this week" in alone.content
    assert "all time" in private(await club.slash(ann, "leaderboard", by="rating", period="week"))


async def test_turning_a_page_keeps_the_period(club, ann):
    club.people += [club.member(f"guest{number}") for number in range(8)]
    await club.slash(club.mod, "endless start", dictionary=False)
    for person, letter in zip(club.people, "bcdfgklmnprs", strict=True):
        await person.send(club.channel, f"a{letter}{letter}a")
    page = (await club.slash(ann, "leaderboard", by="karma", period="month")).response
    await ann.click(page, label="Next")
    assert "karma · this month · page 2 of 2" in page.content


async def rematch(club, words=""):
    card = (await club.people[0].click(club.ending, label="Rematch")).response
    await club.people[1].click(card, label="Join")
    if words:
        await club.play(words)
    return card


async def test_a_rematch_shows_the_evenings_score(club, ann, ben):
    card = await club.start()
    await club.play(WON_BY_ANN)
    assert "so far" not in card.content + club.ending.content
    card = await rematch(club, WON_BY_ANN)  # Ben goes first, so he is the one to win.
    assert f"Wins so far: {ann.name} 1, {ben.name} 0" in card.content
    await rematch(club)
    await club.restart()
    await club.play(WON_BY_ANN)
    assert f"Wins so far: {ann.mention} 2, {ben.mention} 1" in club.ending.content
    await forget(club, ben)
    card = (await ann.click(club.ending, label="Rematch")).response
    assert card.content.endswith("Wins so far: ann 2")


async def test_the_score_counts_a_computer_and_ends_with_the_evening(club, ann):
    await club.start(1, computers=1)
    await club.play("ox")
    await ann.click(club.ending, label="Rematch")
    await club.play("ox")
    assert f"Computer 2, {ann.mention} 0" in club.ending.content
    await club.wait(DAY)
    assert "so far" not in (await ann.click(club.ending, label="Rematch")).response.content
