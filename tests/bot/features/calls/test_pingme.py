"""/pingme, and the call that its subscribers get when a lobby opens."""

import discord
import pytest

from bot.channel.engine.inputs import Source
from bot.channel.hearing import heard
from bot.features.calls import wording
from bot.features.calls.store import MOST_IGNORED, MOST_IN_A_CALL
from bot.platform.content import MAX_CONTENT
from bot.platform.i18n import use_locale
from bot.times import HOUR
from referee.languages import LANGUAGES
from tests.bot.club import labels, private, text_of

STOP = "Stop pinging me"


async def subscribe(club, *people):
    for person in people:
        assert "**on**" in private(await club.slash(person, "pingme"))


def calls(club, channel=None):
    return [post for post in club.posts(channel) if STOP in labels(post)]


async def called_by(club, host, channel=None, **options):
    """Open a lobby and close it again. This gives those who were notified."""
    channel = channel or club.channel
    before = len(calls(club, channel))
    assert not (await host.slash(channel, "startgame", **options)).response.ephemeral
    new = calls(club, channel)[before:]
    await host.slash(channel, "stopgame")
    assert len(new) <= 1
    return club.pinged(new[0]) if new else set()


async def another_channel(club, name="other", **options):
    channel = club.guild.create_text_channel(name, **options)
    await club.env.settle()
    return channel


async def test_one_message_calls_every_subscriber_but_the_host(club, ann, ben, cat):
    await subscribe(club, ann, ben, cat)
    await club.restart()
    await club.slash(ann, "startgame")
    card, call = club.posts()
    assert "Join" in labels(card)
    assert club.pinged(call) == {ben.id, cat.id}
    assert not call.flags.suppress_notifications
    assert "ann has opened a lobby" in call.content
    assert "pingme" in call.content


async def test_the_command_switches_off_again(club, ann, ben):
    await subscribe(club, ben)
    assert "**off**" in private(await club.slash(ben, "pingme"))
    assert not await called_by(club, ann)


async def test_a_subscription_is_for_one_server(club, ann, ben):
    elsewhere = club.env.create_guild()
    await club.env.settle()
    channel = elsewhere.create_text_channel("games")
    await elsewhere.add_member(ben.user).slash(channel, "pingme")
    assert not await called_by(club, ann)


async def test_a_double_tap_on_a_button_undoes_nothing(club, ann, ben):
    await club.slash(club.mod, "settings", home=club.channel)
    await club.wait(24 * HOUR)
    post = club.last
    for _ in range(2):
        answer = await ben.click(post, label="Ping me for games")
        assert "**on**" in private(answer)
    assert await called_by(club, ann) == {ben.id}
    for shown in (answer.response, calls(club)[0]):
        assert "**off**" in private(await ben.click(shown, label=STOP))
    await club.wait(HOUR)
    assert not await called_by(club, ann)


async def test_play_now_opens_a_lobby_with_the_servers_defaults(club, ann, ben):
    await subscribe(club, ben)
    await club.slash(club.mod, "settings", lives=3)
    post = (await club.slash(ann, "help")).response
    await ann.click(post, label="Play now")
    assert (club.game.options.lives, club.pinged(club.last)) == (3, {ben.id})
    post = (await club.slash(ben, "help")).response
    assert "A lobby is open here" in private(await ben.click(post, label="Play now"))


async def test_a_server_gets_one_call_an_hour(club, ann, ben):
    await subscribe(club, ben)
    assert await called_by(club, ann)
    await club.restart()
    await club.wait(HOUR - 60)
    assert not await called_by(club, ann, await another_channel(club))
    await club.wait(60)
    assert await called_by(club, ann)


async def test_two_lobbies_at_one_instant_make_one_call(club, ann, ben, cat, monkeypatch):
    await subscribe(club, ben)
    other, query = await another_channel(club), discord.Guild.query_members

    async def slowly(guild, **arguments):
        await club.timers.sleep(30)
        return await query(guild, **arguments)

    monkeypatch.setattr(discord.Guild, "query_members", slowly)
    await club.slash(ann, "startgame")
    await cat.slash(other, "startgame")
    await club.wait(31)
    assert len(calls(club) + calls(club, other)) == 1


@pytest.mark.parametrize("meanwhile", ["fills", "closes", "subscriber joins", "switches off"])
async def test_a_call_that_waits_at_the_gate_is_decided_afresh(club, ann, ben, cat, meanwhile):
    await subscribe(club, ben)
    gate = club.bot.registry.services.gate
    gate.revoked.set()
    seats = 2 if meanwhile == "fills" else 3
    card = (await club.slash(ann, "startgame", players=seats)).response
    if meanwhile == "closes":
        await club.slash(ann, "stopgame")
    elif meanwhile == "switches off":
        await club.slash(ben, "pingme")
    else:
        await (cat if meanwhile == "fills" else ben).click(card, label="Join")

    # SimCord lets a task wait only if the bot began it, so a listener reopens the gate.
    async def reopen(message):
        gate.reopen()

    club.bot.add_listener(reopen, "on_message")
    await ann.send(club.channel, "is anyone there?")
    await club.wait(2)
    assert not calls(club)
    await subscribe(club, cat)
    assert cat.id in await called_by(club, ann, await another_channel(club))


@pytest.mark.parametrize(
    "options",
    [
        {"players": 1},
        {"players": 2, "computers": 1},
        {"computers": 1},
        {"players": 1, "starts_in": 30},
    ],
)
async def test_a_game_alone_calls_nobody(club, ann, ben, options):
    await subscribe(club, ben)
    assert not await called_by(club, ann, **options)
    assert await called_by(club, ann) == {ben.id}


@pytest.mark.parametrize(("kind", "is_called"), [(11, True), (12, False)])
async def test_only_a_public_thread_calls(club, ann, ben, kind, is_called):
    await subscribe(club, ben)
    backend = club.env.backend
    made = backend.create_thread(club.channel.id, "side", ann.id, type=kind)
    backend.add_thread_member(made.id, backend.bot_user.id)
    await club.env.settle()
    assert bool(await called_by(club, ann, club.channel.threads[0])) == is_called


async def test_a_lobby_that_will_move_to_a_thread_calls_beside_its_card(club, ann, ben):
    await subscribe(club, ben)
    assert await called_by(club, ann, thread=True) == {ben.id}


async def test_a_rematch_does_not_call_those_whom_it_invites(club, ann, ben, cat):
    await club.start()
    await club.play("ox")
    await subscribe(club, ben, cat)
    await ann.click(club.ending, label="Rematch")
    assert [club.pinged(post) for post in club.posts()[-2:]] == [{ben.id}, {cat.id}]


async def test_someone_who_is_banned_is_not_called(club, ann, ben, cat):
    await subscribe(club, ben, cat)
    await club.slash(club.mod, "moderate ban", member=ben)
    assert await called_by(club, ann) == {cat.id}
    assert "**off**" in private(await club.slash(ben, "pingme"))
    assert "banned" in private(await club.slash(ben, "pingme"))


@pytest.mark.parametrize("lacking", ["view_channel", "send_messages"])
async def test_someone_who_could_not_play_there_is_not_called(club, ann, ben, cat, lacking):
    await subscribe(club, ben)
    denied = discord.PermissionOverwrite(**{lacking: False})
    closed = await another_channel(club, overwrites={ben: denied})
    for _ in range(MOST_IGNORED):
        assert not await called_by(club, ann, closed)
    assert await called_by(club, ann) == {ben.id}
    await subscribe(club, cat)
    await club.wait(HOUR)
    assert await called_by(club, ann, closed) == {cat.id}


async def test_someone_who_has_left_the_server_is_unsubscribed(club, ann, ben, cat):
    await subscribe(club, ben, cat)
    club.guild.remove_member(ben)
    assert await called_by(club, ann) == {cat.id}
    assert club.store.db.execute("SELECT count(*) FROM subscribers").fetchone() == (1,)


@pytest.mark.parametrize(("status", "code"), [(503, 0), (403, 50013), (400, 200000)])
async def test_a_failed_call_leaves_the_lobby_and_the_hour(club, ann, ben, status, code):
    await subscribe(club, ben)
    club.env.inject_error("POST", "/channels/*/messages", status=status, code=code)
    assert not await called_by(club, ann)
    assert "called off" in club.last.content
    assert await called_by(club, ann) == {ben.id}


@pytest.mark.slow
async def test_more_subscribers_than_a_message_holds_take_turns(club, ann):
    crowd = [club.member(f"guest{number}") for number in range(MOST_IN_A_CALL + 30)]
    await subscribe(club, *crowd)
    first = await called_by(club, ann)
    await club.wait(HOUR)
    second = await called_by(club, ann)
    assert len(first) == len(second) == MOST_IN_A_CALL
    assert first | second == {guest.id for guest in crowd}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_call_fits_in_a_message(language):
    with use_locale(language):
        call = wording.call("x" * 34, 2**31, [2**63 - n for n in range(MOST_IN_A_CALL)])
    # The command's name becomes a mention, which holds its id.
    assert len(call.text) + len(f"<:{2**63}>") <= MAX_CONTENT


async def ignore_calls(club, host, person, count):
    for _ in range(count):
        assert await called_by(club, host) == {person.id}
        await club.wait(HOUR)


async def test_someone_who_ignores_ten_calls_is_dropped_and_can_learn_why(club, ann, ben):
    await subscribe(club, ben)
    await ignore_calls(club, ann, ben, 10)
    assert not await called_by(club, ann)
    answer = private(await club.slash(ben, "pingme"))
    assert "**on**" in answer
    assert "because you let 10 in a row go by" in answer
    await ignore_calls(club, ann, ben, 2)


@pytest.mark.parametrize("how", ["joins", "hosts", "comes late"])
async def test_taking_a_seat_begins_the_count_again(club, ann, ben, how):
    await subscribe(club, ben)
    await ignore_calls(club, ann, ben, MOST_IGNORED - 1)
    host = ben if how == "hosts" else ann
    await club.slash(host, "startgame", players=1 if how == "comes late" else 3)
    await club.slash(ben, "joingame")
    await club.slash(club.mod, "stopgame")
    await club.wait(HOUR)
    await ignore_calls(club, ann, ben, 2)


async def test_a_call_is_never_taken_for_a_message_of_the_game(club, ann, ben):
    await subscribe(club, ben)
    await club.slash(ann, "startgame", players=2)
    record = club.bot.registry.by_channel[club.channel.id].record
    assert heard(calls(club)[0], Source.HISTORY, record, club.bot.user.id).kind is None


async def test_the_call_is_in_the_language_of_the_game(club, ann, ben):
    await subscribe(club, ben)
    await club.slash(ann, "startgame", language="de")
    with use_locale("de"):
        expected = wording.call("ann", 0, [ben.id])
    assert text_of(club.last) == expected.text


async def test_forgetme_ends_a_subscription(club, ann, ben):
    await subscribe(club, ben)
    asked = (await club.slash(ben, "forgetme")).response
    await ben.click(asked, label=labels(asked.message)[0])
    assert not club.store.db.execute("SELECT * FROM subscribers").fetchall()
    assert not await called_by(club, ann)
