import pytest

from tests.bot.club import labels, private


async def test_the_channel_sees_only_the_lobby_and_the_result(club, ann, ben):
    card = await club.start(thread=True)
    (thread,) = club.channel.threads
    await ann.send(club.channel, "ox")
    await club.play("gate", thread)
    await club.restart()
    await club.play("ox", thread)
    assert f"{ben.mention} is out at **word 2**" in club.with_button("Rematch", thread).content
    lobby, result = club.posts()
    assert lobby.id == card.id
    assert thread.mention in result.content
    assert f"{ann.mention} wins" in result.content


@pytest.mark.parametrize(
    ("name", "mode", "expected"),
    [
        ("eve", "classic", "Classic, hosted by eve"),
        ("*e_v_e*\u202e", "party", "Party, hosted by *e_v_e*"),
        ("\u200b", "blitz", "Word chain · Blitz"),
        ("e" * 120, "teams", "Teams, hosted by " + "e" * 83),
    ],
)
async def test_a_thread_is_named_for_its_game_and_its_host(club, ben, name, mode, expected):
    opened = await club.slash(club.member(name), "startgame", players=2, mode=mode, thread=True)
    await club.restart()
    await ben.click(opened.response, label="Join")
    assert [thread.name for thread in club.channel.threads] == [expected]


async def test_the_host_of_a_rematch_need_not_go_first(club, ann, ben):
    await club.start(thread=True)
    await club.play("ox", club.channel.threads[0])
    for person in (ann, ben):
        await person.click(club.ending, label="Rematch")
    thread = max(club.channel.threads, key=lambda each: each.id)
    assert (thread.name, club.on_turn(thread)) == ("Classic, hosted by ann", ben)


@pytest.mark.parametrize("code", [200000, 200001])
async def test_a_name_that_automod_refuses_is_left_out(club, code):
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=code)
    await club.start(thread=True)
    assert [thread.name for thread in club.channel.threads] == ["Word chain · Classic"]


async def test_the_channel_is_free_for_another_game_meanwhile(club):
    await club.start(1, thread=True)
    await club.start(1, thread=True)
    assert len(club.channel.threads) == 2


async def test_a_rematch_in_the_thread_stays_there(club, ann):
    await club.start(1, thread=True)
    (thread,) = club.channel.threads
    await club.play("ox", thread)
    await ann.click(club.with_button("Rematch", thread), label="Rematch")
    await club.play("gate", thread)
    assert "**gate** (1)" in club.posts(thread)[-1].content


async def test_a_thread_cannot_be_asked_for_in_a_thread(club, ann):
    club.env.backend.create_thread(club.channel.id, "side", ann.id)
    result = await ann.slash(club.channel.threads[0], "startgame", players=2, thread=True)
    assert "from a text channel" in private(result)


@pytest.mark.parametrize("permission", ["Create Public Threads", "Send Messages in Threads"])
async def test_a_missing_thread_permission_is_named(club, ann, permission):
    club.deny(**{permission.lower().replace(" ", "_"): True})
    assert permission in private(await club.slash(ann, "startgame", players=2, thread=True))


async def test_if_no_thread_can_be_made_the_game_is_played_in_the_channel(club):
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    await club.start(thread=True)
    assert "could not open a thread" in club.last.content
    await club.play("ox")
    assert sum("Rematch" in labels(post) for post in club.posts()) == 1


async def test_a_crash_before_the_thread_was_made_loses_nothing(club):
    club.env.inject_error("POST", "/channels/*/threads", status=503)
    await club.start(thread=True)
    await club.restart()
    (thread,) = club.channel.threads
    await club.play("gate", thread)
    assert "**gate** (1)" in club.posts(thread)[-1].content
