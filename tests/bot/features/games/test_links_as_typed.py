"""Wherever a link is shown, it is spelled as in the word that was typed."""

import pytest

from bot.features.games.wording.tiles import tiles_of
from tests.bot.club import private

WORDS = pytest.mark.parametrize(
    ("code", "word", "link", "wrong"),
    [
        ("vi", "công ty", "ty", "con mèo"),
        ("vi", "công ti", "ti", "con mèo"),
        ("vi", "văn hoá", "hoá", "con mèo"),
        ("zh", "中國", "國", "学生"),
        ("ja", "ゲーム", "ム", "さくら"),
    ],
)


@WORDS
async def test_in_a_game(club, ann, ben, code, word, link, wrong):
    await club.start(language=code, lives=3)
    await ann.send(club.channel, word)
    assert f"**{link}**" in club.last.content
    await club.restart()
    await club.wait(6)
    assert f"**{link}**" in private(await club.slash(ben, "status"))
    assert f"**{link}" in private(await club.slash(ben, "hint"))
    await ben.send(club.channel, f"{wrong}!")
    assert club.last.content.startswith("💡") and f"**{link}**" in club.last.content
    for person in (ben, ann, ben):  # The word is soon more than a round of moves ago.
        await club.slash(person, "play", word=wrong)
        assert club.last.content.count(f"**{link}**") == 2
    assert link in tiles_of(club.game)[-1].note


@WORDS
async def test_in_a_chain(club, ann, ben, code, word, link, wrong):
    await club.slash(club.mod, "endless start", language=code)
    await ann.send(club.channel, word)
    await club.restart()
    await club.wait(6)
    assert f"**{link}**" in private(await club.slash(ben, "status"))
    await club.slash(ben, "play", word=wrong)
    assert club.last.content.startswith("❌") and f"**{link}**" in club.last.content


async def test_a_restored_chain_has_the_usual_spelling(club, ann):
    await club.slash(club.mod, "endless start", language="vi")
    await ann.send(club.channel, "công ty")
    await club.slash(club.mod, "endless stop")
    await club.slash(club.mod, "endless restore")
    assert "**ty**" in private(await club.slash(ann, "status"))


async def test_the_sound_twist_keeps_its_pinyin(club, ann):
    await club.start(language="zh", twist="sound")
    await ann.send(club.channel, "中國")
    assert "**國**" in club.last.content and "**guo**" in club.last.content
