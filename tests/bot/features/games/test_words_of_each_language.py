"""What a native speaker expects of the words: dead ends, readings, spelling, hints and meanings."""

import re

import pytest

from referee.languages import LANGUAGES
from tests.bot.club import labels, private
from tests.bot.features.games.test_languages import GAMES
from tests.bot.features.games.test_local_rules import say, solo


@pytest.mark.parametrize(
    ("code", "dead_end", "other"),
    [
        ("ko", "기쁨", "사과"),
        ("ko", "나트륨", "사과"),
        ("zh", "我们", "学生"),
        ("vi", "sạch sẽ", "học sinh"),
    ],
)
@pytest.mark.parametrize("dictionary", [False, True])
async def test_a_dead_end_is_refused_as_the_first_word_at_no_cost(
    club, code, dead_end, other, dictionary
):
    await solo(club, code, computers=1, difficulty="hard", dictionary=dictionary)
    await say(club, dead_end)
    assert re.match(f"💡.*{dead_end}", club.last.content)
    await club.restart()
    assert (club.game.position, club.game.asked[0], club.game.ended) == (1, 1, None)
    await say(club, other)
    assert club.game.chain.length == 1


async def test_a_dead_end_is_legal_later(club):
    await solo(club, "ko")
    await say(club, "모기,기쁨")
    assert club.game.chain.length == 2


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize(("code", "mash"), [("en", "qwrtx"), ("ko", "사뷁가"), ("ru", "фывапр")])
async def test_a_computer_challenges_a_word_that_it_does_not_know(club, code, mash, level):
    await solo(club, code, computers=1, difficulty=level)
    await say(club, mash)
    await club.wait(2)
    assert club.last.content.startswith("↩️")
    await club.restart()
    assert (club.game.chain.length, club.game.asked[0], club.game.lives) == (0, 1, {1: 1, 2: 1})
    await say(club, GAMES[code][0].split(",")[0])
    await club.wait(2)
    assert club.game.chain.length == 2


@pytest.mark.parametrize("level", ["easy", "hard"])
async def test_mash_that_a_player_allows_alone_never_beats_the_computer(club, ann, level):
    await solo(club, "en", computers=1, difficulty=level)
    for number in range(2, 60):
        await say(club, f"{club.game.link}{'qz' * (number // 2)}{'w' * (number % 2)}x")
        await club.wait(2)
        await ann.click(club.last, label="Allow it")
        await club.wait(2)
    assert (club.game.chain.length, club.game.ended) == (116, None)


async def test_a_word_that_a_player_allows_alone_earns_one_point(club, ann):
    await solo(club, "en", computers=1, mode="points", dictionary=True)
    await say(club, "qwrtzpsdfg")
    await ann.click(club.last, label="Allow it")
    assert club.game.points[1] == 1


@pytest.mark.parametrize(
    ("code", "word", "bonus"),
    [
        *(("en", word, 0) for word in ("white", "black", "knife", "dead")),
        ("en", "zymurgy", 3),
        ("es", "negro", 0),
        ("de", "Messer", 0),
        ("ru", "смерть", 0),
        ("ja", "がっこう", 0),
    ],
)
async def test_points_for_rarity_go_by_frequency(club, code, word, bonus):
    await solo(club, code, mode="points")
    await say(club, word)
    assert club.game.points[1] == len(word) + bonus


@pytest.mark.parametrize(
    ("kanji", "kana"), [("机", "つくえ"), ("海", "うみ"), ("東京", "とうきょう")]
)
async def test_kanji_take_their_usual_reading_and_it_is_shown(club, kanji, kana):
    await solo(club, "ja")
    await say(club, kanji)
    assert f"{kanji}（{kana}）" in club.last.content


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("缶", "かん"),
        ("本", "ほん"),
        ("つくえ,えんぴつ,机", "1"),
        ("うみ,みょうが,がっこう,海", "1"),
    ],
)
async def test_a_rare_reading_hides_no_repeat_and_no_losing_end(club, words, why):
    await solo(club, "ja")
    await say(club, words)
    verdict = next(post.content for post in club.posts() if post.content.startswith("❌"))
    assert why in verdict.partition(words[-1])[2]


async def test_kana_are_asked_for_when_only_a_rare_reading_links(club):
    await solo(club, "ja")
    await say(club, "こども,本")
    assert club.last.content.startswith("💡")
    assert (club.game.position, club.game.ended) == (2, None)


async def test_a_chain_says_which_of_two_common_readings_it_took(club, ann, ben):
    await club.slash(club.mod, "endless start", language="ja")
    with club.requests() as made:
        await ann.send(club.channel, "明日")
    assert (len(made), "明日（あした）" in club.last.content) == (1, True)
    await club.wait(6)
    await ben.send(club.channel, "すいか")
    assert (club.last.content[0], club.game.chain.length) == ("💡", 1)


async def test_a_japanese_prompt_lists_each_kana_once(club):
    await solo(club, "ja")
    await say(club, "サッカー")
    assert club.last.content.partition("·")[2].count("カ") == 1


@pytest.mark.parametrize("words", ["穿著,着急", "穿着,著名", "看着,著急"])
async def test_the_two_forms_of_a_character_link(club, words):
    await solo(club, "zh", dictionary=True)
    await say(club, words)
    assert club.game.chain.length == 2


async def test_vietnamese_syllables_are_spelled_right_even_with_the_dictionary_off(club, ann, ben):
    await club.start(language="vi")
    await ann.send(club.channel, "học sinh")
    await ben.send(club.channel, "sinh qqq")
    assert club.last.content.startswith("📖")
    assert (club.game.position, len(labels(club.last))) == (2, 2)
    await ben.send(club.channel, "sinh nghiêng")
    assert club.game.position == 3


async def test_y_and_i_are_alike_after_any_consonant(club):
    await solo(club, "vi")
    await say(club, "hùng vỹ,vĩ đại,đại hùng,hùng vĩ")
    assert club.bot.registry.by_channel.get(club.channel.id) is None
    assert re.search("❌.*4.*hùng vĩ.*1", "".join(post.content for post in club.posts()))


@pytest.mark.parametrize(
    ("code", "word", "pattern"),
    [
        ("ko", "사과", r"\*\*과[가-힣]*[ㄱ-ㅎ]+\*\*"),
        ("zh", "学生", r"\*\*生\w* [a-zāáǎàēéěèīíǐìōóǒòūúǔùüǘǚǜ ]+\*\*"),
    ],
)
async def test_a_hint_for_a_short_word_says_how_it_goes_on(club, ann, code, word, pattern):
    await solo(club, code)
    await say(club, word)
    hint = private(await club.slash(ann, "hint"))
    assert re.search(pattern, hint)
    assert "(in English)" in hint


CATS = "cat,con mèo,猫,고양이,小猫,kucing,kedi,кошка,кішка,gato,Katze,chat,gato,gatto"


@pytest.mark.parametrize(("code", "word"), [*zip(LANGUAGES, CATS.split(","), strict=True)])
async def test_define_gives_the_english_meaning_in_every_language(club, ann, code, word):
    await club.slash(club.mod, "settings", language=code)
    await club.slash(ann, "define", word=word)
    assert re.match(rf"📖 \*\*{word}\*\* \(.+\): .*(purrs|cat|kitten)", club.last.content)


@pytest.mark.parametrize(
    ("code", "word", "meaning"),
    [("zh", "猫", "cat"), ("ko", "물", "water"), ("tr", "su", "water"), ("vi", "mèo", "cat")],
)
async def test_a_word_that_is_too_short_to_play_has_a_meaning(club, ann, code, word, meaning):
    await club.slash(club.mod, "settings", language=code)
    await club.slash(ann, "define", word=word)
    assert meaning in club.last.content


async def test_among_people_any_familiar_reply_is_enough_for_a_first_word(club):
    await solo(club, "vi")
    await say(club, "giáo dục")
    assert club.game.chain.length == 1
