"""No attempt meets silence, and none is paid for twice."""

from itertools import islice

import pytest

from tests.bot.channel.engine.test_following_the_channel import is_blamed, say
from tests.bot.club import endless_words


@pytest.mark.parametrize("dictionary", [False, True])
@pytest.mark.parametrize(
    ("language", "word", "attempt"),
    [
        ("ja", "すいか", "唐揚げ定食"),
        ("ja", "すいか", "からあげ定食"),
        ("ja", "すいか", "からあげていしょく"),
        ("zh", "学生", "生日蛋糕店"),
    ],
)
async def test_a_long_name_on_the_right_link_counts_or_is_answered(
    club, begin, ann, ben, language, word, attempt, dictionary
):
    await begin(language=language, dictionary=dictionary)
    await say(club, (ann, word))
    before = club.last.id
    await say(club, (ben, attempt))
    assert club.last.id != before or attempt in club.counted()
    assert not is_blamed(club)


@pytest.mark.parametrize("refused", ["hilarious", "ezzqh", "earth (the planet)"])
async def test_a_word_that_comes_behind_a_later_refused_message_counts(
    club, begin, ann, ben, cat, refused
):
    await begin(dictionary=True)
    await say(club, (ann, "apple"))
    await club.wait(6)
    word, later = club.unheard(ben, "earth"), club.unheard(ben, refused)
    for message in (later, word, later, word):
        await club.deliver(message)
    assert club.counted() == ["apple", "earth"] or "**earth** (2)" in club.last.content
    await club.restart()
    await say(club, (cat, "house"))
    assert list(club.game.chain.positions) == ["apple", "earth", "house"]


async def test_a_refused_message_that_is_delivered_twice_is_judged_once(club, ann, ben):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "apple"))
    await club.deliver(message := club.unheard(ben, "ezzqh"))
    await club.slash(club.mod, "words allow", word="ezzqh")
    await club.deliver(message)
    assert club.game.chain.last == "apple"


async def test_each_loser_of_a_race_is_answered(club, ann, ben, cat, dan):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "apple"), (ben, "earth"))
    await say(club, (cat, "eagle"), (dan, "elbow"), pause=1)
    assert sum("crossed with" in post.content for post in club.posts()) == 2


async def test_a_loser_who_is_delivered_after_the_winner_is_answered(club, ann, ben, cat):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "apple"))
    await club.wait(6)
    first, second = club.unheard(ben, "eagle"), club.unheard(cat, "earth")
    for message in (second, first, second, first):
        await club.deliver(message)
    assert club.counted() == ["apple", "earth"]
    assert [post.content.count("“eagle” crossed") for post in club.posts()[-2:]] == [0, 1]


async def test_an_attempt_is_answered_after_the_reminder_and_in_a_noisy_chain(club, ann, ben):
    await club.slash(club.mod, "endless start")
    crowd = [ben, *(club.member(f"guest{number}") for number in range(5))]
    await say(club, (ann, "apple"))
    await club.wait(6)
    await say(club, *((person, "hilarious") for person in crowd), (ben, "salad"), pause=1)
    assert "“salad” follows a word that did not count" in club.last.content


async def test_one_person_cannot_flood_the_channel_with_attempts(club, ann, ben):
    await club.start()
    await say(club, (ann, "apple"), (ben, "hilarious"), *[(ben, "salad")] * 8)
    assert sum(post.content.startswith("💡") for post in club.posts()) == 4


@pytest.mark.parametrize(("pause", "spent"), [(0, 1), (3, 1), (6, 2)])
async def test_the_same_wrong_word_at_once_spends_one_save(club, ann, ben, pause, spent):
    await club.slash(club.mod, "endless start", dictionary=False)
    await club.chain(" ".join(islice(endless_words(), 100)), pause=0)
    await say(club, (ann, "tower"))
    await say(club, (ben, "tower"), pause=pause)
    assert club.game.run.saves_spent == spent
    assert "“tower”" in club.last.content


async def test_a_name_in_kanji_is_answered_even_after_the_turns_reminder(club):
    await club.start(language="ja")
    await club.play("すいか りんご!")
    said = len(club.posts())
    await club.play("唐揚げ定食")
    assert (said, len(club.posts())) == (4, 5)


async def test_only_a_word_that_was_warned_of_can_be_insisted_on(club):
    await club.start()
    await club.play("apple hilarious! hilarious")
    assert not club.game.ended


async def test_the_note_on_a_lost_race_warns_of_sending_it_again(club):
    await club.slash(club.mod, "endless start")
    await club.chain("apple egg")
    await club.chain("exciting", pause=1)
    assert "crossed" in club.last.content and "the same word again" in club.last.content
