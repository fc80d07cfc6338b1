"""Nobody goes out for anything but an attempt at a move."""

import re

import pytest

from tests.bot.club import a_slur, private, text_of
from tests.paths import CASE_FILES

REMARKS = re.sub("#.*", "", (CASE_FILES / "remarks.txt").read_text()).split()


async def test_remarks_faces_and_laughter_are_chat(club, ann, ben):
    await club.start()
    with club.silence():
        await club.burst((ann, "ok"), (ann, "hi"))
    await club.play("apple")
    chat = [word for word in REMARKS if word[0] != "e"] + [
        "yesss",
        "noo",
        "D:",
        "T-T",
        "xP",
        "c:",
        "ahah",
        "T...",
    ]
    with club.silence():
        await club.burst(*((ben, text) for text in chat))
    await club.play("exactly")
    assert "**exactly** (2)" in club.last.content


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("apple zebra", "does not start"),
        ("apple ox", "has fewer"),
        ("radio ox", "has fewer"),
        ("gate earth tower", "does not start"),
        ("stone emu urn nest tree EMU", "was already said"),
    ],
)
async def test_an_attempt_still_loses(club, words, why):
    await club.start()
    await club.play(words)
    assert why in club.ending.content


async def test_with_the_dictionary_a_non_word_on_another_letter_never_convicts(club):
    await club.start(dictionary=True, strict=True)
    await club.play("apple")
    await club.play("wazzap")
    with club.silence():
        await club.play("wozzop eeek")
    await club.play("ezzq")
    assert "is out at **word 2**: “ezzq” is not in my dictionary" in club.ending.content


@pytest.mark.parametrize("how", ["*tiger", "tiger*", "edit"])
async def test_a_correction_is_no_move_and_misleads_nobody(club, ann, ben, how):
    await club.start()
    message = await club.play("tigre")
    await (ann.edit(message, "tiger") if how == "edit" else ann.send(club.channel, how))
    assert "the word played was **tigre**" in club.last.content
    await club.restart()
    await club.play("rabbit")
    assert "so it costs nothing" in club.last.content
    await club.play("zebra")
    assert f"{ben.mention} is out at **word 2**" in club.ending.content


async def test_a_correction_on_ones_own_turn_is_no_move_even_if_legal(club, ann):
    await club.start()
    await club.play("tigre eat *tiger")
    assert club.game.position == 3
    await club.play("*tuna")
    assert "**tuna** (3)" in club.last.content


@pytest.mark.parametrize(("delay", "is_out"), [(4.9, False), (5.1, True)])
async def test_a_word_that_lost_a_race_is_passed_over(club, delay, is_out):
    await club.start(3)
    game = club.game
    await club.play("gate earth")
    await club.wait(delay)
    await club.play("eagle")
    assert bool(game.ended) == is_out
    assert ("crossed with the last word" in club.last.content) != is_out


async def test_a_question_is_not_advised_if_it_would_lose(club):
    await club.start()
    await club.play("gate zebra?")
    assert "question mark" not in club.last.content


async def test_a_proxy_bots_repost_draws_no_notice_and_a_tagged_word_a_hint(club, ann, ben):
    proxy = club.guild.create_webhook(club.channel)
    await club.start()
    message = await club.play("gate")
    with club.silence():
        await proxy.send("gate")
        await ann.delete(message)
        await ben.send(club.channel, "k:earth")
    await proxy.send("earth")
    assert "no proxy tag" in club.last.content
    assert club.game.position == 2


async def test_editing_a_queried_word_is_a_new_attempt(club, ann, ben):
    await club.start(dictionary=True)
    message = await club.play("tigr")
    await ben.send(club.channel, "zebra")
    await club.restart()
    await ann.edit(message, "tiger")
    assert club.last.content == f"✅ **tiger** (1) · {ben.mention}, your letter is **R**"


async def test_the_same_unknown_word_uses_one_try_and_each_try_is_answered(club, ann):
    await club.start(dictionary=True)
    await club.burst(*((ann, word) for word in ["zzqa", "zzqa", "zzqb", "zzqc"]))
    said = "\n".join(post.content for post in club.posts())
    assert [said.count(f"“zzq{letter}” is not in") for letter in "abc"] == [1, 1, 1]
    assert "used no further try" in said


async def test_a_slur_is_refused_at_no_cost_and_never_repeated(club, ann):
    slur = a_slur("c")
    await club.start()
    await club.play(f"||{slur}|| {slur}{slur[-1] * 2} raccoon")
    async with club.downtime():
        await club.people[1].send(club.channel, slur)
    assert "blocked" in private(await club.slash(ann, "define", word=slur))
    assert list(club.game.chain.positions) == ["raccoon"]
    assert not any(re.search(rf"\b{slur}", text_of(post)) for post in club.posts())


async def test_a_server_can_allow_a_word_that_is_taken_for_a_slur(club):
    await club.slash(club.mod, "words allow", word=a_slur())
    await club.start()
    await club.play(a_slur())
    assert f"**{a_slur()}** (1)" in club.last.content


async def test_innocent_lookalikes_count(club):
    await club.start()
    await club.play("snigger raccoon niggle equals spices scunthorpe enigma amongst tardy")
    assert club.game.position == 10
