"""Nobody is blamed for following an edit that was made while the gateway was reconnecting."""

from contextlib import asynccontextmanager

import pytest

from tests.bot.channel.engine.test_following_the_channel import is_blamed, is_forgiven, say

pytestmark = [
    pytest.mark.parametrize("how", ["resumed", "new session"]),
    pytest.mark.parametrize("is_chain", [False, True]),
]


async def dispatch(club, *event):
    """SimCord cannot drop a connection, and waits only for work that began in its scope."""
    with club.env._bot_scope():
        club.bot.dispatch(*event)
    await club.env.settle()


@asynccontextmanager
async def reconnecting(club, how):
    """A session that is resumed replays what was missed. A new one replays nothing."""
    backend, missed = club.env.backend, []
    await dispatch(club, "shard_disconnect", 0)
    listeners, backend.subscribers = backend.subscribers, [lambda *event: missed.append(event)]
    yield
    backend.subscribers = listeners
    if how == "resumed":
        for event in missed:
            backend.emit(*event)
        await dispatch(club, "shard_resumed", 0)
    else:
        guild = club.bot.get_guild(club.guild.id)
        guild.get_channel(club.channel.id).last_message_id = club.channel.history()[-1].id
        # A new session starts with no servers, and is then told of each.
        club.bot._connection._remove_guild(guild)
        await dispatch(club, "shard_connect", 0)
        club.bot._connection._add_guild(guild)
        await dispatch(club, "guild_available", guild)


@pytest.fixture
async def earth(club, ann, ben, is_chain):
    """Ben's message, which holds the last word. Cat may go next."""
    if is_chain:
        await club.slash(club.mod, "endless start")
    else:
        await club.start(3)
    message = await say(club, (ann, "apple"), (ben, "earth"))
    await club.wait(6)
    return message


async def test_its_follower_is_only_reminded(club, ben, cat, earth, how):
    async with reconnecting(club, how):
        await ben.edit(earth, "east")
    assert await is_forgiven(club, cat, "tiger")


async def test_a_follower_who_did_not_wait_for_the_bot_plays_again(club, ben, cat, earth, how):
    async with reconnecting(club, how):
        await ben.edit(earth, "east")
        await say(club, (cat, "tiger"))
    assert "**H**" in club.last.content
    await say(club, (cat, "house"))
    assert (is_blamed(club), list(club.game.chain.positions)[-2:]) == (False, ["earth", "house"])


async def test_the_word_stands_as_first_sent(club, ben, cat, earth, how):
    async with reconnecting(club, how):
        await ben.edit(earth, "east")
    await say(club, (cat, "house"))
    assert (is_blamed(club), club.game.chain.last) == (False, "house")


@pytest.mark.parametrize(("is_edited", "word"), [(True, "zebra"), (False, "egg")])
async def test_a_word_that_follows_nothing_in_sight_is_a_mistake(
    club, ben, cat, earth, how, is_edited, word
):
    async with reconnecting(club, how):
        if is_edited:
            await ben.edit(earth, "east")
    await say(club, (cat, word))
    assert is_blamed(club)
