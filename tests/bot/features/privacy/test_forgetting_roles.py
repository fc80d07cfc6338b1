"""/forgetme takes a chain's roles back before it erases who had them."""

import pytest

from tests.bot.features.endless.test_chains import holders
from tests.bot.features.privacy.test_privacy import forget, on_disk

ROLES = ("DELETE", "/guilds/*/roles/*")


@pytest.fixture
async def roles(club, ann, ben):
    """Ann has the most karma, and has broken the chain."""
    await club.slash(club.mod, "endless start")
    roles = {name: club.guild.create_role(name) for name in ("leader", "breaker")}
    await club.env.settle()
    await club.slash(club.guild.add_member(club.guild.owner), "endless roles", **roles)
    await club.chain("apple eagle")
    club.store.db.execute("UPDATE karma SET karma = 1000 WHERE person_id = 1")
    await club.wait(6)
    await ann.send(club.channel, "zebra")
    assert [holders(club, role) for role in roles.values()] == [[ann], [ann]]
    return roles.values()


async def test_the_roles_are_taken_back_and_the_next_leader_gets_one(club, ann, ben, roles):
    assert "role" not in await forget(club, ann)
    assert [holders(club, role) for role in roles] == [[ben], []]
    assert not on_disk(club.path, ann.id)


@pytest.mark.parametrize(("status", "code", "times"), [(403, 50013, None), (503, 0, 2)])
async def test_a_role_that_is_refused_is_named_and_stops_no_erasure(
    club, ann, roles, status, code, times
):
    club.env.inject_error(*ROLES, status=status, code=code, times=times)
    assert "could not take back a role" in await forget(club, ann)
    assert not on_disk(club.path, ann.id)
    await club.wait(60)
    assert [ann in holders(club, role) for role in roles] == [status == 403] * 2


async def test_a_role_in_a_server_that_has_removed_the_bot_is_named(club, ann, roles):
    elsewhere = club.env.create_guild("Other")
    channel, member = elsewhere.create_text_channel("hall"), elsewhere.add_member(ann.user)
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    question = (await member.slash(channel, "forgetme")).response
    await member.click(question, label="Forget me")
    assert "could not take back a role" in question.content


async def test_an_erasure_that_cannot_be_stored_takes_no_role(club, ann, roles):
    with club.database_locked(), club.requests() as made:
        question = await club.slash(ann, "forgetme")
        await ann.click(question.response, label="Forget me")
    assert [holders(club, role) for role in roles] == [[ann], [ann]]
    assert "nothing changed" in str([request.json for request in made])
