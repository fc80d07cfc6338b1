"""/endless roles changes only what it names, and gives a role to whoever has earned it."""

import itertools

import pytest

from bot.features.endless.role_sync import RoleSync
from tests.bot.club import DAY, endless_words, private
from tests.bot.features.endless.test_chains import holders

NAMES = ("reliable", "breaker", "leader")


@pytest.fixture
async def roles(club, ann, ben, cat):
    """Ann and Ben are reliable, Ann has the most karma, and Cat has broken the chain."""
    await club.slash(club.mod, "endless start", dictionary=False, saves=0, mistakes="break")
    words = endless_words()
    await club.burst(*zip([cat, club.people[3]] * 3, words, strict=False))
    await club.burst(*zip([ann, ben] * 50, itertools.islice(words, 100), strict=True))
    await club.burst((ann, "aunt"))
    await club.wait(6)
    await cat.send(club.channel, "zebra")
    made = {name: club.guild.create_role(name) for name in NAMES}
    club.owner = club.guild.add_member(club.guild.owner)
    await club.env.settle()
    return made


async def choose(club, **options):
    return private(await club.slash(club.owner, "endless roles", **options))


def held(club, roles):
    return [holders(club, role) for role in roles.values()]


async def test_those_who_qualify_get_a_role_at_once(club, roles, ann, ben, cat, monkeypatch):
    monkeypatch.setattr("bot.features.endless.store.karma.PEOPLE_PER_SLICE", 1)
    await club.wait(8 * DAY)
    await choose(club, **roles)
    assert held(club, roles) == [[ann, ben], [cat], [ann]]


async def test_giving_that_a_restart_cuts_short_is_finished(club, roles, ann, ben):
    async with club.downtime():
        club.bot.registry.jobs.stop()
        club.store.chains.roles.choose(club.guild.id, {"reliable": roles["reliable"].id})
    await club.wait(1)
    assert holders(club, roles["reliable"]) == [ann, ben]


async def test_naming_one_role_changes_no_other(club, roles, ann, ben, cat):
    await choose(club, **roles)
    champion = club.guild.create_role("champion")
    await club.env.settle()
    with club.requests() as made:
        await choose(club, leader=champion)
    assert (held(club, roles), holders(club, champion)) == ([[ann, ben], [cat], []], [ann])
    assert sum("/roles/" in request.path for request in made) == 2


async def test_with_no_option_it_only_shows_them(club, roles):
    answer = await choose(club, **roles)
    before = held(club, roles)
    with club.disk_full():
        assert private(await club.slash(club.mod, "endless roles")) == answer
    assert all(f"<@&{role.id}>" in answer for role in roles.values())
    assert held(club, roles) == before


@pytest.mark.parametrize("off", [*NAMES, "all"])
async def test_off_switches_off_what_it_names(club, roles, off):
    await choose(club, **roles)
    answer = await choose(club, off=off)
    kept = [off not in (name, "all") for name in NAMES]
    assert [bool(people) for people in held(club, roles)] == kept
    assert [f"<@&{role.id}>" in answer for role in roles.values()] == kept


async def test_a_refusal_changes_nothing(club, roles):
    answer = await choose(club, **roles)
    assert "only one thing" in await choose(club, leader=roles["breaker"])
    assert "Leave out one" in await choose(club, leader=roles["leader"], off="leader")
    assert "Manage Roles" in private(await club.slash(club.mod, "endless roles", off="all"))
    assert await choose(club) == answer


async def test_two_roles_can_change_places(club, roles, ann, ben, cat):
    await choose(club, **roles)
    await choose(club, reliable=roles["breaker"], breaker=roles["reliable"])
    assert held(club, roles) == [[cat], [ann, ben], [ann]]


async def test_the_bare_command_tries_again_after_a_role_was_deleted(club, roles, ann, ben, cat):
    await choose(club, breaker=roles["breaker"], leader=roles["leader"])
    club.env.backend.delete_role(club.guild.id, roles["breaker"].id)
    await club.wait(70)
    for person, word in [(cat, "yak"), (club.people[3], "zebra"), (ben, "yams")]:
        await club.wait(6)
        await person.send(club.channel, word)
    assert holders(club, roles["leader"]) == [ann]
    assert f"<@&{roles['breaker'].id}>" not in await choose(club)
    assert holders(club, roles["leader"]) == [ben]


async def test_a_restore_acquits_only_of_the_break_that_it_undoes(club, roles, ann, ben, cat):
    await choose(club, **roles)
    for person, word in [(ann, "lemon"), (cat, "zebra"), (ann, "melon"), (ben, "zebra")]:
        await club.wait(6)
        await person.send(club.channel, word)
    found = []
    for last in ("melon", "aunt"):
        await club.slash(club.mod, "endless restore", chain=last)
        found += holders(club, roles["breaker"])
    assert found == [cat, cat]


async def test_roles_wait_for_a_server_that_goes_away_meanwhile(club, roles, monkeypatch):
    await choose(club, reliable=roles["reliable"])
    change = RoleSync._change

    async def change_and_lose_the_server(sync, guild_id, grant):
        is_done = await change(sync, guild_id, grant)
        monkeypatch.setattr(club.bot, "get_guild", lambda guild_id: None)
        return is_done

    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(RoleSync, "_change", change_and_lose_the_server)
        await choose(club, off="reliable")
    assert len(holders(club, roles["reliable"])) == 1
    await club.restart()
    assert holders(club, roles["reliable"]) == []
