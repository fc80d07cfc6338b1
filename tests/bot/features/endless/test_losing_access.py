"""A chain waits for a channel that it has lost, and goes on when it has it back."""

import pytest

from tests.bot.club import DAY, private
from tests.bot.features.privacy.test_privacy import forget, on_disk


@pytest.fixture(autouse=True)
async def chain(club):
    await club.slash(club.mod, "endless start")
    await club.chain("apple eagle")


def remove_the_bot(club):
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})


@pytest.mark.slow
async def test_a_server_that_invites_the_bot_back_on_day_29_has_its_chain(club):
    remove_the_bot(club)
    with club.silence():
        await club.wait(29 * DAY)
    await club.restart()  # The new session lists the server again.
    await club.wait(2 * DAY)
    await club.chain("earth")
    assert (club.counted()[-1], club.game.chain.length) == ("earth", 3)


@pytest.mark.slow
async def test_after_30_days_the_chain_is_erased_with_its_server(club):
    remove_the_bot(club)
    await club.wait(30 * DAY + 3700)
    assert club.bot.registry.tables == {} and not on_disk(club.path, club.channel.id)


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_chain_goes_on_when_a_permission_is_given_back(club, ann, restarts):
    club.deny(send_messages=True, add_reactions=True)
    await club.chain("earth")
    with club.silence():
        await club.chain("house zebra")
        await club.wait(10 * DAY)
    if restarts:
        await club.restart()
    assert "I need **Send Messages** here" in private(await club.slash(ann, "status"))
    club.deny()
    await club.wait(70)
    assert "Did not count: “zebra”" in club.last.content
    await club.chain("east")
    assert (club.counted()[-1], club.game.chain.length) == ("east", 5)


async def test_words_from_the_wait_count_but_bring_nobody_back_who_was_erased(club, dan):
    club.deny(send_messages=True, add_reactions=True)
    await club.chain("earth house")
    await club.wait(5)
    await forget(club, dan)
    club.deny()
    await club.wait(70)
    await club.restart()
    assert not on_disk(club.path, dan.id) and club.game.chain.length == 4
    await club.member("eve").send(club.channel, "east")
    assert club.counted()[-1] == "east"


async def test_a_chain_that_may_speak_but_not_read_says_so_once(club):
    async with club.downtime():
        club.deny(read_message_history=True)
    await club.chain("earth house")
    assert sum("I need **Read Message History**" in post.content for post in club.posts()) == 1
    club.deny()
    await club.wait(5)
    assert club.game.chain.length == 4


async def test_when_discord_gives_no_sign_the_next_word_finds_out(club):
    club.env.inject_error("PUT", "/channels/*/reactions/*", status=403, code=50001)
    await club.chain("earth")
    with club.silence():
        await club.wait(DAY)
    await club.chain("house")
    await club.wait(5)
    assert club.counted() == ["apple", "eagle", "earth", "house"]


async def test_a_chain_in_a_deleted_channel_ends(club):
    club.env.backend.delete_channel(club.channel.id)
    await club.wait(5)
    assert club.store.open_records() == []
