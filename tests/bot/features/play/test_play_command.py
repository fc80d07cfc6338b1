import discord
import pytest

from tests.bot.club import DAY, a_slur, private


async def test_play_is_a_move_that_everyone_sees(club, ann, ben):
    await club.start()
    await club.slash(ann, "play", word=" Gate! ")
    shown, answer = club.posts()[-2:]
    assert shown.content == f"💬 {ann.mention}: **gate**"
    assert "**gate** (1)" in answer.content
    await club.restart()
    await club.play("earth")
    await club.slash(ann, "play", word="zebra")
    assert "is out at **word 3**" in club.ending.content


async def test_play_refuses_in_private_what_it_should_not_show(club, ann, ben, cat):
    await club.start()
    for person, word, why in (
        (ben, "gate", "on turn"),
        (cat, "gate", "not playing"),
        (ann, "@everyone hi", "not one word"),
        (ann, a_slur(), "blocked"),
    ):
        assert why in private(await club.slash(person, "play", word=word))
    assert club.game.position == 1


async def test_a_muted_member_gets_no_seat(club, ann, ben):
    overwrites = {ben: discord.PermissionOverwrite(send_messages=False)}
    channel = club.guild.create_text_channel("quiet", overwrites=overwrites)
    card = (await ann.slash(channel, "startgame", players=2)).response
    assert "may not send messages" in private(await ben.click(card, label="Join"))


@pytest.mark.logs_errors
@pytest.mark.parametrize("command", ["leavegame", "challenge"])
async def test_an_answer_that_came_too_late_is_explained(club, ben, command):
    await club.start(3)
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.slash(ben, command)
    assert sum(f"{ben.mention} I answered too late" in post.content for post in club.posts()) == 1


async def test_a_server_joined_while_the_bot_was_off_is_greeted_once(club):
    async with club.downtime():
        channel = club.env.create_guild("New").create_text_channel("general")
    await club.restart()
    (greeting,) = channel.history()
    assert "/startgame" in greeting.content
    assert club.posts() == []


async def test_an_erased_server_is_greeted_again_when_it_invites_the_bot_back(club):
    guild = club.bot.get_guild(club.guild.id)
    for days, greetings in ((1, 0), (31, 1)):
        club.bot.dispatch("guild_remove", guild)
        await club.wait(days * DAY)
        club.bot.dispatch("guild_join", guild)
        await club.wait(5)
        assert len(club.posts()) == greetings
