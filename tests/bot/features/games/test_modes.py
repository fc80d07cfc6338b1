import pytest

from referee.word_lists import word_list
from tests.bot.club import labels, private


async def test_points_reward_long_and_rare_words_and_nobody_goes_out(club, ann, ben):
    await club.start(rounds=3)
    await club.play("gate ox")
    assert "misses the turn at **word 2**" in club.last.content
    await club.restart()
    await club.play("eqwertyuiopasdfe eland dog gazebo")
    assert f"{ben.mention} wins" in club.ending.content
    assert f"🥇 {ben.mention} · 16 points" in club.ending.content
    assert f"🥈 {ann.mention} · 8 points" in club.ending.content
    assert (await club.stats(ann))["Losses"] == "1"


async def test_points_shows_the_totals_after_each_round_and_the_last_words_score(club, ann, ben):
    await club.start(rounds=2)
    await club.play("gate earth")
    assert f"Totals: {ben.mention} **5**, {ann.mention} **4**" in club.last.content
    assert club.pinged(club.last) == {ann.id}
    await club.play("house")
    assert "Totals" not in club.last.content
    await club.play("eagle")
    assert "**eagle** (4) +5" in club.ending.content


async def test_points_with_a_clock_a_computer_and_a_latecomer(club, ben):
    await club.start(1, computers=1, rounds=2, timer=10)
    await club.play("gate")
    await club.wait(2)
    await club.slash(ben, "joingame")
    assert "with 4 points" in club.last.content
    await club.wait(60)
    assert "🥇" in club.ending.content


async def test_a_word_off_the_theme_goes_to_a_vote_with_its_meaning(club, ben):
    await club.start(theme="animals")
    await club.play("geese earth")
    assert "“earth” is not on my list of animals" in club.last.content
    assert "planet" in club.last.content
    await ben.send(club.channel, "table")
    await club.play("eagle")
    assert "**eagle** (2)" in club.last.content


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize(
    ("theme", "word"), [("animals", "cat"), ("food", "eggs"), ("places", "peru")]
)
async def test_computers_keep_to_the_theme(club, theme, word, level):
    await club.start(1, computers=1, theme=theme, difficulty=level)
    await club.play(word)
    await club.wait(2)
    assert club.game.moves[1].word in word_list(f"en-{theme}")


async def test_a_slow_game_lasts_days(club, ann):
    await club.start(pace="slow")
    with club.silence():
        await club.wait(23 * 3600)
    async with club.downtime():
        await ann.send(club.channel, "gate")
    await club.wait(2 * 86400)
    assert "Whenever you have a moment" in club.last.content
    assert labels(club.last) == ["Play on without them", "Give up"]
    await club.wait(6 * 86400)
    assert "idle for a week" in club.ending.content


@pytest.mark.parametrize("word", ["sing", "hand", "tent"])
async def test_an_ending_with_few_familiar_words_is_relaxed(club, word):
    await club.start(twist="last-two", dictionary=True)
    await club.play(word)
    assert f"your letter is **{word[-1].upper()}** · relaxed" in club.last.content


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"strict": True, "dictionary": False}, "needs `dict"),
        ({"rounds": 3, "lives": 2}, "needs `mode"),
    ],
)
async def test_options_that_clash(club, ann, options, why):
    assert why in private(await club.slash(ann, "startgame", **options))


async def test_a_computers_number_does_not_run_into_its_count(club):
    await club.start(1, computers=2)
    await club.play("gate")
    await club.wait(4)
    await club.play("ox")
    assert "P2 🤖 **1** · P3 🤖 **1**" in club.last.content


async def test_a_relaxed_turn_still_takes_the_two_letters(club):
    await club.start(twist="last-two", theme="animals")
    await club.play("otter")
    assert "your letter is **R** · relaxed" in club.last.content
    await club.play("ermine")
    assert "**ermine** (2)" in club.last.content
