"""That was chat holds across a restored backup, whether it is pressed before or after."""

import pytest

from tests.bot.channel import test_catching_up_after_a_restore
from tests.bot.channel.engine.test_pardons import CHAT, figures, pardon, said
from tests.bot.club import labels, private

go_back = test_catching_up_after_a_restore.go_back


async def play_with_a_backup(club, go_back, words):
    """The backup is made at the bar."""
    earlier, later = words.split("|")
    for word in earlier.split():
        await club.play(word)
    restored = go_back()
    for word in later.split():
        await club.play(word)
    return restored


@pytest.mark.parametrize("lives", [1, 2])
@pytest.mark.parametrize(
    "words",
    ["apple | earth house elephant tiger coffee", "apple earth house elephant tiger coffee |"],
)
async def test_a_verdict_from_before_the_restore_can_be_pardoned(club, go_back, ann, words, lives):
    before = await figures(club)
    await club.start(lives=lives)
    restored = await play_with_a_backup(club, go_back, words)
    await restored()
    result = await pardon(club, ann)
    assert not result.response, private(result)
    assert "only chatting" in club.last.content
    assert not any(post.attachments or "coffee" in post.content for post in club.posts())
    assert (await figures(club), club.game.lives) == (before, {1: lives, 2: lives})
    await club.play("rabbit")
    assert "**rabbit** (6)" in club.last.content


@pytest.mark.parametrize("is_in_the_backup", [False, True])
async def test_so_can_a_break_of_a_chain(club, go_back, ann, is_in_the_backup):
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle earth")
    before = await figures(club)
    restored = go_back()
    await club.chain("coffee")
    if is_in_the_backup:
        restored = go_back()
    await restored()
    result = await pardon(club, ann)
    assert not result.response, private(result)
    assert (club.game.chain.length, await figures(club)) == (3, before)


@pytest.mark.parametrize("lives", [1, 2])
async def test_a_mistake_after_the_restore_can_be_pardoned(club, go_back, ann, lives):
    await club.start(lives=lives)
    restored = await play_with_a_backup(club, go_back, "apple | earth house")
    await restored()
    await club.play("coffee")
    await pardon(club, ann)
    assert "coffee" not in said(club)
    await club.play("elephant")
    assert "**elephant** (4)" in club.last.content


@pytest.mark.parametrize(
    ("words", "lives"),
    [
        ("apple | earth house coffee", 1),
        ("apple | earth house coffee", 2),
        ("apple earth house coffee |", 2),
    ],
)
async def test_a_pardon_that_the_backup_lacks_stands(club, go_back, ann, words, lives):
    before = await figures(club)
    await club.start(lives=lives)
    restored = await play_with_a_backup(club, go_back, words)
    await pardon(club, ann)
    await club.play("elephant")
    await restored()
    assert await figures(club) == before
    assert (club.game.lives, club.game.chain.last) == ({1: lives, 2: lives}, "elephant")
    await club.play("tiger")
    assert "**tiger** (5)" in club.last.content


async def test_a_pardon_of_a_mistake_that_the_backup_holds_allows_another(club, go_back, ann):
    await club.start(lives=2)
    restored = await play_with_a_backup(club, go_back, "apple earth house coffee |")
    await pardon(club, ann)
    await restored()
    await club.wait(6)
    await club.play("zebra")
    assert "zebra" in club.last.content
    assert CHAT in labels(club.last)


@pytest.mark.parametrize("is_after_the_break", [False, True])
async def test_a_chain_that_was_pardoned_stays_whole(club, go_back, ann, is_after_the_break):
    await club.slash(club.mod, "endless start")
    await club.chain("apple")
    restored = go_back()
    await club.chain("eagle earth coffee")
    if is_after_the_break:
        restored = go_back()
    await pardon(club, ann)
    await club.chain("house")
    before = await figures(club)
    await restored()
    assert (club.game.chain.length, await figures(club)) == (4, before)
