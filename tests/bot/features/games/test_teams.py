"""Two sides share their turns, their lives and their result."""

import pytest

from referee.words.word_tiers import all_sayable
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
    assert "the other team" in private(await dan.click(verdict, label="That was chat"))
    await ann.click(verdict, label="That was chat")
    assert (club.game.lives, club.game.asked) == ({1: 2, 2: 2}, [2, 4])


async def test_computers_do_not_play_on_when_the_last_person_leaves(club, start, ann):
    await start(people=1, computers=2)
    await club.slash(ann, "leavegame")
    assert ann.mention not in club.ending.content.partition("🏆")[2].partition("\n")[0]


async def test_a_prompt_and_a_verdict_name_the_team(club, start, ann, ben, cat, dan):
    await start()
    assert f"🔵 **Team B** {ben.mention} {dan.mention}\n" in club.last.content
    assert f"🔴 **Team A** {ann.mention} {cat.mention}, start with" in club.last.content
    await say(club, (ann, "gate"), (dan, "zebra"))
    assert f"**Player 4** {dan.mention} loses a life at **word 2**" in club.last.content
    assert "🔵 **Team B**: 1 life left." in club.last.content


async def test_time_runs_out_for_the_whole_team(club, start, ann, cat):
    await start(timer=30)
    await club.wait(31)
    both = f"(**Player 1** {ann.mention} and **Player 3** {cat.mention})"
    assert f"**Team A** {both} loses a life at **word 1**: time ran out" in club.last.content


async def test_a_teammate_who_was_a_moment_slower_is_not_told_to_wait(club, start, ann, cat):
    await start()
    await club.burst((ann, "gate"), (cat, "eagle"))
    assert "**gate** (1)" in club.last.content
    await say(club, (cat, "earth"))
    assert "Not yet" in club.last.content


@pytest.mark.parametrize("is_moderator", [False, True])
async def test_one_members_stop_only_takes_them_out(club, start, ben, cat, dan, is_moderator):
    first = club.people[0] = club.mod if is_moderator else club.people[0]
    await start()
    assert "left" in private(await club.slash(first, "stopgame"))
    assert f"{first.mention} left the game" in club.last.content
    await say(club, (cat, "gate"), (ben, "earth"))
    await club.slash(cat, "stopgame")
    assert all(each.mention in club.ending.content.partition("🏆")[2] for each in (ben, dan))


async def test_a_moderator_cannot_undo_their_teams_game_by_stopping_twice(club, start):
    club.people[0] = club.mod
    await start()
    await club.slash(club.mod, "stopgame")
    assert "another moderator" in private(await club.slash(club.mod, "stopgame"))
    assert club.game.asked == [3]


async def test_a_computer_does_not_take_the_turn_that_a_pardon_gives_back(club, start, ann, ben):
    await start(3, computers=1)
    await say(club, (ann, "gate"), (ben, "zebra"))
    await ann.click(club.last, label="That was chat")
    await say(club, (ben, "earth"))
    assert [move.seat for move in club.game.moves] == [1, 2]


async def test_a_silent_team_is_dropped_together(club, start, ann, ben, cat, dan):
    await start()
    await club.wait(121)
    await ben.click(club.last, label="Play on without them")
    assert all(f"{each.mention}." in club.ending.content for each in (ann, cat))
    assert dan.mention in club.ending.content.partition("🏆")[2]


async def test_a_latecomer_joins_the_smaller_team(club, start, dan):
    await start(3)
    await club.slash(dan, "joingame")
    assert f"{dan.mention} joins 🔵 **Team B**" in club.last.content
    await club.restart()
    await club.play("gate")
    await say(club, (dan, "earth"))
    assert "**earth** (2)" in club.last.content


async def test_a_computer_takes_only_its_share_of_its_teams_turns(club, start):
    await start(2, computers=2, difficulty="hard", lives=5)
    game = club.game
    while len(game.moves) < 8:
        if game.computer_on_turn:
            assert "is thinking" in club.last.content
            await club.wait(2)
        else:
            await club.play(next(game.unused_on(all_sayable(game.options), game.demand)))
    assert [move.seat for move in game.moves] == [1, 2, 3, 4, 1, 2, 3, 4]
