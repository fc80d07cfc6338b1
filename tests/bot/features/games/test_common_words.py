"""Easy and medium computers, and hints, keep to words that people know."""

import pytest

from referee.word_lists import word_list
from tests.bot.club import private
from tests.bot.features.games.test_local_rules import say, solo

ONLY_RARE_REPLIES = [("ko", "치킨"), ("ko", "패션"), ("zh", "肥皂"), ("vi", "bút chì")]
NO_HINT = "That used none of your hints"


@pytest.mark.parametrize(("code", "word"), ONLY_RARE_REPLIES)
@pytest.mark.parametrize(("level", "dictionary"), [("easy", False), ("medium", True)])
async def test_the_turn_is_relaxed_where_only_a_rare_word_fits(
    club, ann, code, word, level, dictionary
):
    await solo(club, code, computers=1, difficulty=level, dictionary=dictionary)
    await say(club, word)
    assert f"\n🧱 {ann.mention}" in club.last.content
    await club.restart()
    await club.wait(3)
    assert club.game.chain.length == 2 and club.game.chain.last in word_list(f"{code}-everyday")
    assert not club.game.demand.relaxed


@pytest.mark.parametrize(("level", "word"), [("hard", "치킨"), ("easy", "날씨")])
async def test_hard_has_the_rare_word_and_easy_has_a_common_one(club, level, word):
    await solo(club, "ko", computers=1, difficulty=level)
    await say(club, word)
    await club.wait(3)
    assert club.game.chain.last[0] == word[-1]
    assert club.game.chain.last not in word_list("ko-everyday")


async def test_with_the_dictionary_off_a_true_dead_end_still_beats_a_computer(club):
    await club.start(computers=1, difficulty="easy", language="ko")
    await club.play("모기 기쁨")
    game = club.game
    await club.wait(3)
    assert game.ended.winners == (1, 2)


async def test_in_a_party_a_computer_passes_rather_than_say_a_rare_word(club, ann):
    await solo(club, "ko", computers=1, difficulty="easy", mode="party")
    word = f"{club.game.link}치킨"
    await club.slash(club.mod, "words allow", word=word, language="ko")
    await ann.send(club.channel, word)
    await club.wait(3)
    assert club.game.link == "킨"
    await club.wait(25)
    assert not club.game.closed_rounds[1].answers


@pytest.mark.parametrize(("code", "word"), [*ONLY_RARE_REPLIES, ("ko", "스마트폰")])
async def test_a_hint_with_nothing_to_say_costs_nothing(club, ann, code, word):
    await solo(club, code)
    await say(club, word)
    assert NO_HINT in private(await club.slash(ann, "hint"))
    assert club.game.hints_left(1) == 2 and not club.game.demand.relaxed


async def test_nor_does_it_in_a_chain(club, ann, ben):
    await club.slash(club.mod, "endless start", language="ko")
    await club.chain("치킨")
    assert NO_HINT in private(await club.slash(ben, "hint"))
    assert not club.game.hints


async def test_a_common_word_with_a_clue_is_a_hint(club, ann):
    await solo(club, "ko")
    await say(club, "날씨")
    assert "(in English)" in private(await club.slash(ann, "hint"))


@pytest.mark.parametrize(("code", "word", "letter"), [("id", "tangan", "N"), ("es", "madre", "E")])
async def test_a_syllable_that_starts_no_common_noun_gives_way_to_the_letter(
    club, ann, code, word, letter
):
    await solo(club, code, twist="syllable")
    await say(club, word)
    assert f"**{letter}**" in club.last.content
    assert f"Try **{letter.lower()}" in private(await club.slash(ann, "hint"))


async def test_the_prompt_says_so_when_a_computer_is_spared_a_twist(club):
    await club.start(1, computers=1, twist="last-two")
    await club.play("sing")
    assert "on **G**… · relaxed for this turn, as it knows too few" in club.last.content
