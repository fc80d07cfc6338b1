"""Whether a word counts is what the channel was told, whatever happens before the next start."""

import pytest

from tests.bot.club import private


@pytest.fixture(params=["chain", "game"])
async def club(club, ann, request):
    if request.param == "chain":
        await club.slash(club.mod, "endless start")
    else:
        await club.start(dictionary=True)
    await ann.send(club.channel, "apple")
    await club.wait(6)
    return club


async def goes_on_from_apple(club, person):
    # With no hint that the channel is quiet, the bot has to read it.
    async with club.downtime():
        await person.send(club.channel, "is it down")
    await person.send(club.channel, "eagle")
    assert list(club.game.chain.positions) == ["apple", "eagle"]
    assert not any("Did not count" in post.content for post in club.posts())


@pytest.mark.logs_errors
@pytest.mark.parametrize("words", [["earth"], ["earth", "nice", "east"]])
async def test_after_a_full_disk(club, ben, words):
    with club.disk_full():
        for word in words:
            await ben.send(club.channel, word)
        assert "could not save" in club.last.content
    await goes_on_from_apple(club, ben)


async def test_an_unknown_word_that_is_allowed_later(club, ben):
    await club.burst(*((ben, f"ezzq{letter}") for letter in "abcd"))
    await club.slash(club.mod, "words allow", word="ezzqa,ezzqb,ezzqc,ezzqd")
    await goes_on_from_apple(club, ben)


async def test_a_block_that_is_lifted(club, ben):
    await club.slash(club.mod, "words block", word="earth")
    await ben.send(club.channel, "earth")
    await club.slash(club.mod, "words remove", word="earth")
    await goes_on_from_apple(club, ben)


@pytest.mark.parametrize("club", ["chain"], indirect=True)
@pytest.mark.parametrize("word", ["earth", "zebra"])
async def test_a_ban_that_is_lifted(club, ben, cat, word):
    await club.slash(club.mod, "moderate ban", member=cat)
    await cat.send(club.channel, word)
    await club.slash(club.mod, "moderate unban", member=cat)
    await goes_on_from_apple(club, ben)


async def test_a_played_word_is_shown_after_a_crash_that_follows_its_commit(club, ben):
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.slash(ben, "play", word="earth")
    await club.restart()
    assert sum("**earth** (2)" in post.content for post in club.posts()) == 1


async def test_a_played_word_that_meets_a_lock_is_neither_shown_nor_counted(club, ben):
    with club.database_locked():
        assert "locked" in private(await club.slash(ben, "play", word="earth"))
    await club.wait(10)
    assert not any("earth" in post.content for post in club.posts())
    await goes_on_from_apple(club, ben)


@pytest.mark.logs_errors
async def test_a_played_word_that_meets_a_full_disk_is_neither_shown_nor_counted(club, ben):
    with club.disk_full():
        assert "could not save" in private(await club.slash(ben, "play", word="earth"))
    await goes_on_from_apple(club, ben)
