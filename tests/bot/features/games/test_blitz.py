"""Blitz's clock in a channel."""

import re

from tests.bot.club import endless_words, private

# A word of A's follows any other, so these games are played with no dictionary.
BLITZ = {"mode": "blitz", "lives": 2, "dictionary": False}


def clock(club):
    """The seconds that the latest prompt allows."""
    return int(re.findall(r"(\d+) s\b", club.last.content)[-1])


async def clocks_over(club, turns, words):
    seen = [clock(club)]
    for _ in range(turns):
        await club.play(next(words))
        seen.append(clock(club))
    return seen


async def test_the_clock_tightens_to_one_second_and_then_ends_the_game(club):
    await club.start(3, **BLITZ)
    seen = await clocks_over(club, 70, endless_words())
    assert (seen[0], seen[17], seen[34], seen[-1]) == (20, 10, 5, 1)
    assert seen == sorted(seen, reverse=True)
    for _ in range(5):
        await club.wait(2)
    assert "🏆" in club.ending.content


async def test_a_turn_runs_out_when_its_prompt_says(club):
    await club.start(**BLITZ)
    assert (await clocks_over(club, 17, endless_words()))[-1] == 10
    await club.wait(9.9)
    assert "loses a life" not in club.last.content
    await club.wait(1)
    assert "loses a life at **word 18**" in club.last.content


async def test_the_timer_is_the_first_turns(club):
    await club.start(timer=60, **BLITZ)
    assert await clocks_over(club, 2, endless_words()) == [60, 58, 55]


async def test_the_faster_twist_tightens_it_sooner_and_never_holds_it_up(club):
    await club.start(twist="faster", **BLITZ)
    seen = await clocks_over(club, 40, endless_words())
    assert (seen[0], seen[10], seen[-1]) == (20, 8, 4)
    assert seen == sorted(seen, reverse=True)


async def test_a_restart_neither_loosens_the_clock_nor_costs_a_life(club):
    await club.start(**BLITZ)
    await clocks_over(club, 34, words := endless_words())
    async with club.downtime():
        await club.wait(60)
    assert await clocks_over(club, 1, words) == [5, 5]
    assert club.game.lives == {1: 2, 2: 2}


async def test_a_pardon_gives_back_the_turn_with_the_clock_that_it_had(club, ann):
    await club.start(**BLITZ)
    await club.play("gate zebra")
    await ann.click(club.with_button("That was chat"), label="That was chat")
    assert (club.game.asked, clock(club)) == ([2], 19)


async def test_it_is_refused_in_slow_mode_where_its_clock_could_not_run_down(club, ann):
    await club.slow_mode(5)
    assert "would shrink to 1" in private(await club.slash(ann, "startgame", **BLITZ))


async def test_slow_mode_that_comes_later_is_added_to_the_clock(club):
    await club.start(**BLITZ)
    await club.slow_mode(5)
    words = endless_words()
    for _ in range(34):
        await club.wait(5)
        await club.play(next(words))
    assert clock(club) == 5 + 5
    await club.wait(9)
    assert club.game.lives == {1: 2, 2: 2}


async def test_nonsense_buys_no_more_time_than_the_turn_had(club):
    await club.start(mode="blitz", timer=10, dictionary=True)
    await club.play("gatezq")
    assert "You get 10 more seconds" in club.last.content
    await club.wait(21)
    assert "time ran out" in club.ending.content
