"""Two sides share their turns, their lives and their result."""

import pytest

from tests.bot.club import private


@pytest.fixture
def start(club):
    async def start(people=4, **options):
        return await club.start(people, **{"mode": "teams", "lives": 2, **options})

    return start


async def say(club, *turns):
    for person, word in turns:
        await club.wait(6)
        await person.send(club.channel, word)


async def test_a_team_shares_its_turn_its_lives_and_its_result(club, start, ann, ben, cat, dan):
    await start()
    assert club.pinged(club.last) >= {ann.id, cat.id}
    await say(club, (cat, "gate"))
    assert club.pinged(club.last) == {ben.id, dan.id}
    await say(club, (dan, "earth"), (ann, "house"), (ben, "zebra"))
    assert f"**Player 2** {ben.mention} loses a life at **word 4**" in club.last.content
    await club.restart()
    await say(club, (cat, "eagle"), (dan, "tower"))
    assert f"{ann.mention} and {cat.mention} share the win" in club.ending.content
    anns, bens, cats, dans = map(int, await club.ratings(ann, ben, cat, dan))
    assert anns == cats > 1000 > bens == dans
    assert [(await club.stats(each))["Losses"] for each in club.people] == ["0", "1", "0", "1"]


async def test_a_teammate_who_was_a_moment_slower_is_not_blamed(club, start, ann, cat):
    await start()
    await club.burst((ann, "gate"), (cat, "lemon"))
    assert (club.game.chain.last, club.game.lives) == ("gate", {1: 2, 2: 2})


async def test_a_team_plays_on_when_one_of_it_leaves(club, start, ann, ben, cat, dan):
    await start()
    await club.slash(ann, "leavegame")
    await say(club, (cat, "gate"), (ben, "earth"), (cat, "house"), (dan, "eagle"))
    await club.slash(ben, "leavegame")
    await club.slash(dan, "leavegame")
    assert f"{cat.mention} wins" in club.ending.content
    anns, cats = map(int, await club.ratings(ann, cat))
    assert anns < 1000 < cats


async def test_only_the_other_team_votes_and_pardons(club, start, ann, ben, cat, dan):
    await start(dictionary=True)
    await say(club, (cat, "gatezq"))
    assert "other players" in private(await ann.click(club.last, label="Allow it"))
    for voter in (ben, dan):
        await voter.click(club.with_button("Allow it"), label="Allow it")
    assert club.game.moves[-1].seat == 3
    await say(club, (ben, "zebra"))
    verdict = club.with_button("That was chat")
    assert "someone else" in private(await dan.click(verdict, label="That was chat"))
    await ann.click(verdict, label="That was chat")
    assert (club.game.lives, club.game.asked) == ({1: 2, 2: 2}, [2, 4])


async def test_computers_do_not_play_on_when_the_last_person_leaves(club, start, ann):
    await start(people=1, computers=2)
    await club.slash(ann, "leavegame")
    assert ann.mention not in club.ending.content.partition("🏆")[2].partition("\n")[0]
