"""/words block takes any word that can be played, and changes only that word in an ending."""

import pytest

from bot.channel.wording.words import MASK
from tests.bot.club import labels, private, text_of


async def block(club, word, **options):
    answer = private(await club.slash(club.mod, "words block", word=word, **options))
    await club.wait(5)
    return answer


def now(club, message):
    return next(post for post in club.posts() if post.id == message.id)


@pytest.mark.parametrize("how", ["leavegame", "stopgame", "removal", "mistake"])
async def test_only_the_word_changes_in_an_ending(club, ann, how):
    await club.start()
    await club.play("gate earth")
    if how == "mistake":
        await club.play("earth")
    elif how == "removal":
        await club.slash(club.mod, "moderate remove", member=ann)
    else:
        await club.slash(ann, how)
    ending = club.ending
    text, buttons = text_of(ending), labels(ending)
    await block(club, "earth")
    assert MASK in text_of(now(club, ending))
    assert text_of(now(club, ending)) == text.replace("earth", MASK)
    assert labels(now(club, ending)) == buttons


async def test_all_that_was_told_with_the_ending_is_kept(club, ann, cat):
    await club.start()
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.play("gate")
    await club.slash(cat, "joingame")
    await club.slash(ann, "stopgame")
    await club.wait(30)
    before = text_of(club.ending)
    assert "joins the game" in before
    await block(club, "gate")
    assert text_of(club.ending) == before.replace("gate", MASK)


async def test_the_bots_own_words_are_not_masked(club):
    await club.start()
    await club.play("out too out")
    ending = club.ending
    await block(club, "out, too")
    assert f"is out at **word 3**: “{MASK}”" in now(club, ending).content
    assert "too short" in now(club, ending).content


async def test_a_pardon_works_for_its_minute_and_its_button_does_not_come_back(club, ben):
    await club.start()
    await club.play("gate earth ox")
    await block(club, "gate")
    await ben.click(club.ending, label="That was chat")
    await club.play("ox")
    await club.wait(61)
    await block(club, "earth")
    assert labels(club.ending) == ["Rematch"]


@pytest.mark.parametrize(
    ("language", "word"),
    [("de", "Bär"), ("fr", "Café"), ("ja", "学校"), ("ru", "Ёлка"), ("vi", "học sinh")],
)
async def test_a_word_is_masked_however_it_was_shown(club, ann, ben, language, word):
    await club.start(language=language)
    for person in (ann, ben):
        await club.slash(person, "play", word=word)
    ending = club.last
    assert word in ending.content
    await block(club, word, language=language)
    assert word not in text_of(now(club, ending))
    assert MASK in now(club, ending).content


@pytest.mark.parametrize(
    ("word", "options"),
    [
        ("wtf", {}),
        ("Hahaha", {}),
        ("jajaja", {"language": "es"}),
        ("polar bear", {"theme": "animals"}),
    ],
)
async def test_what_play_accepts_can_be_blocked_and_unblocked(club, ann, word, options):
    await club.start(**options)
    assert "Blocked 1 word" in await block(club, word)
    assert "blocked" in private(await club.slash(ann, "play", word=word))
    await club.slash(club.mod, "words remove", word=word)
    await club.slash(ann, "play", word=word)
    assert club.game.chain.length == 1


async def test_two_words_with_no_comma_are_not_taken_for_one(club):
    assert "commas" in await block(club, "gate earth")
