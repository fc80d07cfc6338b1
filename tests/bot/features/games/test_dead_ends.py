"""Where a turn is relaxed for a dead end, whoever left it is named, and the recap counts it."""

import pytest

from bot.channel.wording.signs import signs_in
from referee.word_lists import word_list
from tests.bot.features.games.endings import line_with

CREDIT = "🧱 {} left a dead end, so any word may follow **{}**."


def no_x(club):
    """Make X a dead end, as some syllables are in Korean."""
    club.game.vocabulary.blocked.update(word_list().starting("x"))


def credits(club):
    return [line for post in club.posts() if (line := line_with(post, "🧱"))]


@pytest.mark.parametrize(
    ("code", "words"), [("ko", "모기,기쁨"), ("vi", "sách sạch,sạch sẽ"), ("zh", "自我,我们")]
)
async def test_the_prompt_names_them_in_one_request_and_notifies_only_the_next(
    club, ann, ben, code, words
):
    first, dead_end = words.split(",")
    await club.slash(club.mod, "words allow", word=first, language=code)
    await club.start(language=code, dictionary=True)
    await ann.send(club.channel, first)
    await club.wait(200)
    with club.requests() as made:
        await ben.send(club.channel, dead_end)
    assert len(made) == 1 and club.pinged(club.last) == {ann.id}
    credit = line_with(club.last, "🧱")
    assert ben.mention in credit and f"**{dead_end}**" in credit
    assert not signs_in(club.last.content)


@pytest.mark.parametrize(
    "options", [{}, {"mode": "points", "rounds": 3}, {"mode": "teams", "lives": 1}]
)
async def test_the_recap_counts_them_after_a_restart(club, ann, ben, options):
    await club.start(dictionary=True, **options)
    no_x(club)
    await club.play("box cat tax fox")
    assert credits(club) == [
        CREDIT.format(who.mention, word) for who, word in ((ann, "box"), (ann, "tax"), (ben, "fox"))
    ]
    await club.restart()
    await club.play("ox ox" if "rounds" in options else "ox")
    await club.wait(5)
    tally = f"🧱 Dead ends: P1 {ann.mention} **2** · P2 {ben.mention} **1**"
    assert line_with(club.last, "🧱") == tally


async def test_it_is_the_best_trap(club):
    await club.start(language="ko", dictionary=True)
    await club.play("모기 기쁨 사과 과자 모기")
    assert "**기쁨**" in line_with(club.last, "🪤")


async def test_a_turn_that_is_passed_on_or_played_again_credits_nobody_twice(club, ann):
    await club.start(4, dictionary=True, lives=2)
    no_x(club)
    await club.play("box ox")
    await ann.click(club.last, label="That was chat")
    await club.slash(club.on_turn(), "leavegame")
    await club.play("ox")
    assert club.game.demand.relaxed and credits(club) == [CREDIT.format(ann.mention, "box")]


async def test_a_made_up_word_earns_nothing(club, ann, ben):
    await club.start(dictionary=True)
    no_x(club)
    await ann.send(club.channel, "blorpx")
    await ben.click(club.last, label="Allow it")
    assert club.game.demand.relaxed
    await club.play("cat top pen ox")
    assert "📊" in club.last.content and not credits(club)


async def test_a_twist_that_is_dropped_is_no_dead_end(club):
    await club.start(twist="last-two", dictionary=True)
    await club.play("rock")
    assert club.game.demand.relaxed and not credits(club)


async def test_a_word_that_was_replaced_is_not_counted(club, ann):
    await club.start(dictionary=True)
    club.game.vocabulary.blocked.update(word_list().starting("t"))
    await club.play("arc cow wait")
    assert club.game.demand.relaxed
    await ann.send(club.channel, "wolf")
    await club.play("fig gum ox")
    assert "📊" in club.last.content and "🧱" not in club.last.content


async def test_a_party_credits_the_best_word(club, ann, ben):
    await club.start(mode="party", rounds=5)
    word = f"{club.game.link}boxboxbox"
    await club.slash(club.mod, "words allow", word=word)
    no_x(club)
    await ben.send(club.channel, word)
    await club.wait(22)
    assert credits(club) == [CREDIT.format(ben.mention, word)]
    assert "The best word was" in club.last.content and not club.pinged(club.last)


async def test_a_chain_credits_it_in_the_message_that_it_sends_anyway(club, ben):
    await club.slash(club.mod, "endless start", language="ko")
    await club.chain("모기")
    with club.requests() as made:
        await club.chain("기쁨")
    assert len(made) == 2  # The reaction, and the prompt.
    assert ben.mention in line_with(club.last, "🧱") and not club.pinged(club.last)
    await club.restart()
    await club.chain("사과 과자")
    assert len(credits(club)) == 1


async def test_a_computer_is_credited_too_and_its_line_is_still_read_back(club, ann):
    await club.start(1, computers=1, dictionary=True)
    words = {*word_list().starting("x"), *word_list().starting("t")} - {"tax"}
    club.game.vocabulary.blocked.update(words)
    await ann.send(club.channel, "elephant")
    await club.wait(3)
    assert credits(club) == [CREDIT.format("🤖 Computer", "tax")]
    assert [user for _, user in signs_in(club.last.content)] == [ann.id]
