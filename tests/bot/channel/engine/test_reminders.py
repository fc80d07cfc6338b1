"""A doubt costs nothing but a reminder, and only the same word after it can convict."""

import pytest

from bot.platform.i18n import _, use_locale
from referee.languages import LANGUAGES
from referee.word_lists import word_list
from tests.bot.channel.engine.test_following_the_channel import is_blamed, say
from tests.bot.club import labels, text_of

TALK = {
    "en": ("apple", "hilarious,Genius!,sneaky 😂,uh-oh,hmph,kekw,typo,mods,troll,noob"),
    "vi": ("học sinh", "để xem,khó thật,ok ok,chào mn"),
    "ja": ("しりとり", "えっと,そっか,うそ,ただいま,よろしく〜"),
    "ko": ("노력", "헉,글쎄,패스"),
    "zh": ("学生", "等会"),
    "ru": ("зебра", "ща,ужас,прикол"),
    "tr": ("elma", "kanka"),
    "de": ("Sonne", "boah"),
}


@pytest.mark.parametrize("is_chain", [False, True])
@pytest.mark.parametrize("language", TALK)
async def test_a_remark_costs_nothing_and_one_request_at_most(club, ann, ben, language, is_chain):
    word, remarks = TALK[language]
    for remark in remarks.split(","):
        if is_chain:
            await club.slash(club.mod, "endless start", language=language, dictionary=False)
        else:
            await club.start(language=language)
        await say(club, (ann, word))
        with club.requests() as made:
            await say(club, (ben, remark))
        assert (len(made) <= 1, club.game.position, is_blamed(club)) == (True, 2, False), remark
        await club.slash(club.mod, "endless stop" if is_chain else "stopgame")


@pytest.mark.parametrize("words", ["piano ok ok", "lemon no no", "good dog good good"])
async def test_a_remark_on_the_right_letter_never_convicts(club, words):
    await club.start()
    await club.play(words)
    assert club.last.content.startswith("💡 “")
    assert not is_blamed(club)


async def test_the_reminder_is_one_line_that_says_what_is_needed(club, ben):
    await club.start()
    await club.play("apple hilarious")
    assert text_of(club.last) == (
        f"💡 No harm done. {ben.mention}, your letter is **E**"
        " · the same word again will count as a mistake"
    )
    assert (labels(club.last), club.pinged(club.last)) == (["Give up"], {ben.id})


@pytest.mark.parametrize("restarts", [False, True])
async def test_after_it_only_the_same_word_convicts(club, ben, restarts):
    await club.start()
    await club.play("apple hilarious")
    if restarts:
        await club.restart()
    before = club.last.id
    await club.burst(*((ben, text) for text in ("nice", "zebra!", "zebra 🦓", "whaaat", "e")))
    assert club.last.id == before
    await club.play("quickly quickly hilarious!")
    assert club.last.id == before
    await club.play("Hilarious")
    assert f"{ben.mention} is out at **word 2**" in club.ending.content


@pytest.mark.parametrize("word", ["exactly?", "zebra!", "e"])
async def test_it_warns_only_of_a_word_that_would_convict(club, word):
    await club.start()
    await club.play(f"apple {word}")
    assert club.last.content.startswith("💡")
    assert "mistake" not in club.last.content


async def test_after_a_restart_a_word_that_is_gone_from_the_channel_is_a_doubt(club, ben):
    await club.start()
    message = await club.play("apple hilarious")
    async with club.downtime():
        await ben.delete(message)
    await club.play("hilarious")
    assert not is_blamed(club)


async def test_a_word_sent_before_it_showed_is_not_bound_by_it(club, ben):
    await club.start()
    await club.play("apple")
    await club.burst((ben, "hilarious"), (ben, "hilarious"))
    assert sum(post.content.startswith("💡") for post in club.posts()) == 1
    assert not is_blamed(club)


@pytest.mark.parametrize("restarts", [False, True])
async def test_it_lasts_for_one_turn(club, restarts):
    await club.start()
    await club.play("apple hilarious earth hat")
    if restarts:
        await club.restart()
    await club.play("sneaky")
    assert club.last.content.startswith("💡")


async def test_in_a_chain_it_binds_only_the_person_whom_it_answered(club, ann, ben, cat):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "apple"), (ben, "hilarious"), (cat, "hilarious"), (ben, "qzzx"))
    assert not is_blamed(club)
    assert club.pinged(club.last) == set()
    await say(club, (ben, "hilarious"))
    assert f"{ben.mention} broke the chain" in club.last.content


async def test_a_reminder_that_was_never_sent_binds_nobody(club, ann):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "apple"))
    await club.wait(6)
    crowd = [club.member(f"guest{number}") for number in range(6)]
    await say(club, *((person, "hilarious") for person in crowd), (crowd[-1], "hilarious"), pause=1)
    assert sum(post.content.startswith("💡") for post in club.posts()) == 5
    assert not is_blamed(club)


async def test_it_buys_no_time(club):
    await club.start(timer=10)
    await club.play("apple")
    await club.wait(8)
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.play("hilarious")
    await club.wait(2.6)
    assert "time ran out" in club.ending.content


@pytest.mark.parametrize("word", ["nice", "hilarious", "lol", "zebra!"])
async def test_play_is_always_an_attempt(club, ben, word):
    await club.start()
    await club.play("apple")
    await club.slash(ben, "play", word=word)
    assert f"{ben.mention} is out at **word 2**" in club.ending.content


@pytest.mark.parametrize(
    ("language", "word", "dressed"),
    [
        ("ko", "사과", "과자ㅋㅋ"),
        ("ja", "ぞう", "ウサギw"),
        ("ja", "ぞう", "うさぎ（笑）"),
        ("ja", "かき", "着物（きもの）"),
        ("en", "apple", "eagle lol"),
        ("ru", "арбуз", "зебра)))"),
    ],
)
async def test_a_move_that_is_dressed_up_counts(club, ann, ben, language, word, dressed):
    await club.start(language=language)
    await say(club, (ann, word), (ben, dressed))
    assert club.game.chain.length == 2


async def test_a_greeting_is_not_the_first_word_and_a_long_name_is_answered(club, ann, ben):
    await club.start(language="ja")
    await say(club, (ann, "よろしく〜"))
    assert club.game.position == 1
    await say(club, (ann, "ココア"), (ben, "アンパンマン"))
    assert "アンパンマン" in club.posts()[-1].content


@pytest.mark.parametrize(("wait", "convicts"), [(3000, True), (4000, False)])
async def test_a_reminder_binds_for_an_hour(club, ann, ben, wait, convicts):
    await club.slash(club.mod, "endless start")
    await say(club, (ann, "apple"), (ben, "hilarious"))
    await say(club, (ben, "hilarious"), pause=wait)
    assert is_blamed(club) == convicts
    await say(club, (ben, "hilarious"))
    assert is_blamed(club)


@pytest.mark.parametrize(
    ("language", "first", "second", "is_about_marks"),
    [
        ("vi", "nhân viên", "vien thuoc", True),
        ("vi", "con đường", "duong pho", True),
        ("ja", "りんご", "こっそり", True),
        ("vi", "nhân viên", "vui tính", False),
        ("ko", "휴가", "각별히", False),
    ],
)
async def test_a_reminder_says_when_only_a_mark_was_wrong(
    club, ann, ben, language, first, second, is_about_marks
):
    await club.start(language=language)
    await say(club, (ann, first), (ben, second))
    assert club.last.content.startswith("💡")
    with use_locale(language):
        assert (_("Accents and other marks count.") in club.last.content) == is_about_marks


@pytest.mark.parametrize("language", LANGUAGES)
async def test_typing_the_label_of_give_up_is_no_mistake(club, ann, ben, language):
    await club.start(language=language)
    first = next(filter(club.game.would_count, word_list(f"{language}-nouns").starting("")))
    first = {"vi": "học sinh", "ja": "さくら"}.get(language, first)
    await club.slash(ann, "play", word=first)
    with use_locale(language):
        label = _("Give up")
    await say(club, (ben, label), (ben, label))
    assert (club.game.chain.length > 0, is_blamed(club)) == (True, False)


async def test_a_hint_shows_that_the_player_is_there(club, ann, ben):
    await club.start(3)
    await club.play("apple")
    await club.wait(125)
    reminder = club.with_button("Play on without them")
    await club.slash(ben, "hint")
    await ann.click(reminder, label="Play on without them")
    assert list(club.game.lives) == [1, 2, 3]


@pytest.mark.parametrize(
    ("language", "first", "dressed"),
    [
        ("en", "apple", "eel lol 😂"),
        ("en", "apple", "eel haha lol"),
        ("ru", "волк", "кот)0)"),
        ("ru", "волк", "кот хд"),
        ("ja", "ごりら", "らくだ笑😂"),
    ],
)
async def test_laughter_of_several_kinds_at_once_leaves_a_move(
    club, ann, ben, language, first, dressed
):
    await club.start(language=language)
    await say(club, (ann, first), (ben, dressed))
    assert club.game.chain.length == 2


async def test_a_question_mark_does_not_stop_a_word_by_command(club, ann):
    await club.start()
    await club.slash(ann, "play", word="eel?")
    assert club.game.chain.last == "eel"
