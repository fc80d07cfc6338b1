"""A word convicts only on its own evidence, whatever its author said before."""

import pytest

from tests.bot.channel.engine.test_following_the_channel import is_blamed, say


@pytest.mark.parametrize("is_chain", [False, True])
@pytest.mark.parametrize(
    ("language", "word", "remarks"),
    [
        ("en", "apple", "bet,lowkey,brutal,pressure"),
        ("en", "bird", "dw,dk,dq"),
        ("ja", "りんご", "さすが,なんだろ,ごめーん"),
        ("ja", "学校", "うんうん,うーわん"),
        ("ko", "사과", "어렵네,잠만"),
        ("vi", "học sinh", "chúc mừng,mọi người"),
    ],
)
async def test_a_run_costs_nothing_and_earns_one_reminder(
    club, ann, ben, language, word, remarks, is_chain
):
    if is_chain:
        await club.slash(club.mod, "endless start", language=language)
    else:
        await club.start(language=language)
    await say(club, (ann, word), *((ben, remark) for remark in remarks.split(",")))
    assert (is_blamed(club), club.game.chain.length) == (False, 1)
    assert sum(post.content.startswith("💡") for post in club.posts()) <= 1


@pytest.mark.parametrize(
    ("language", "word", "remark"),
    [("es", "casa", "tranquilo"), ("ru", "стол", "иду"), ("ko", "사과", "왔다")],
)
async def test_a_remark_that_is_said_again_is_no_insisting(club, ann, ben, language, word, remark):
    await club.start(language=language)
    await say(club, (ann, word), *[(ben, remark)] * 3)
    assert (is_blamed(club), club.game.chain.length) == (False, 1)


async def test_a_remark_after_a_lost_race_costs_nothing(club, ann, ben, cat):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "apple"), (ben, "earth"))
    await say(club, (cat, "eagle"), pause=1)
    assert "crossed with the last word" in club.last.content
    await say(club, (cat, "sniped"), (cat, "unlucky"))
    assert not is_blamed(club)


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "piano,ox"), ("en", "zqz,zqz"), ("ja", "すいか,かばん"), ("ru", "кот,ток,кот")],
)
async def test_on_the_right_link_a_repeat_or_a_real_word_convicts(club, language, words):
    await club.start(language=language)
    await club.play(words.replace(",", " "))
    assert is_blamed(club)
