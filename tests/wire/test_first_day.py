"""What Discord's documentation says will happen, sooner or later, to a bot on the live service."""

import asyncio
import time

import pytest

from tests.wire.host import until
from tests.wire.payloads import TOKEN
from tests.wire.standin import answer
from tests.wire.watch import ANN, BEN, HERE, PEOPLE, hears, times_said


async def test_a_rate_limited_sync_does_not_hold_up_the_start(discord, host):
    discord.sync_limited_for = 600
    host.launch()
    await until(lambda: discord.gateway.ready and discord.requests[429], 15)
    await discord.start_game(HERE, PEOPLE)
    await hears(discord, "any word")


async def test_commands_are_synced_only_when_they_differ(discord, host):
    async def start_again():
        await host.kill()
        before = host.log.count("The commands are")
        await host.start()
        await until(lambda: host.log.count("The commands are") > before)

    await host.start()
    await until(lambda: "The commands are" in host.log)
    await start_again()
    assert discord.syncs == 1
    number = next(n for n, each in enumerate(discord.commands, 1) if each["name"] == "startgame")
    assert f"</startgame:{number}>" in (await discord.slash(HERE, ANN, "status"))["content"]
    discord.commands[0]["options"][0]["description_localizations"]["de"] = "veraltet"
    await start_again()
    assert discord.syncs == 2


async def test_a_command_that_has_to_wait_is_deferred_and_then_answered(discord, host, game):
    for person, word in zip(PEOPLE * 3, ["bus", "sun", "nap", "pig", "ox"], strict=False):
        await discord.say(HERE, person, word)
    await hears(discord, "is out")
    await host.kill()
    await host.start()
    discord.gateway.members_take = 3.5
    first = await discord.slash(HERE, ANN, "leaderboard", by="wins")
    assert first["content"] == ""
    await hears(discord, "**1.** user102")
    assert [late["method"] for late in discord.late_answers] == ["PATCH"]
    assert "**1.** user102" in first["content"] and not first["flags"] & 64


@pytest.mark.parametrize("is_button", [False, True])
async def test_a_slow_private_answer_or_press_is_deferred_too(discord, host, is_button):
    await host.start()
    card = await discord.slash(HERE, ANN, "startgame", players=3)
    await host.kill()
    discord.gateway.members_take = 3.5
    await host.start()
    first = await (
        discord.click(card, BEN, "Join") if is_button else discord.slash(HERE, BEN, "status")
    )
    assert first.get("is_deferred") or (first["content"], first["flags"]) == ("", 64)
    await until(lambda: discord.late_answers)
    (late,) = discord.late_answers
    assert late["method"] == "PATCH"
    assert f"**1.** user101\n**2.** {'user102' if is_button else '*open*'}" in late["content"]


async def test_a_lobby_that_opens_slowly_has_one_public_card(discord, host, game):
    await discord.slash(HERE, ANN, "stopgame")
    await hears(discord, "was stopped")
    discord.gateway.members_take = 3.5
    assert (await discord.click(discord.history[HERE][-1], ANN, "Rematch"))["is_deferred"]
    await hears(discord, "Wins so far")
    await discord.slash(HERE, BEN, "joingame")
    await until(lambda: times_said(discord, "· started") == 2)
    assert times_said(discord, "Wins so far") == 1


@pytest.mark.parametrize("word", ["gate", "ox"])
async def test_a_locked_thread_is_a_lost_channel(discord, host, game, word):
    discord.refusals["POST", "/messages"] = (400, 50083)
    before = discord.requests["POST"]
    await discord.say(HERE, ANN, word)
    await until(lambda: "out of reach" in host.log, 10)
    assert discord.requests["POST"] - before == 1


async def test_a_retry_whose_first_message_was_deleted_counts_as_said(discord, host, game):
    discord.faults.append("posted-503")
    discord.gateway.ready = False  # Its echo is lost too.

    def delete(message):
        discord.history[HERE].remove(message)
        discord.on_post = lambda message: None

    discord.on_post = delete
    word = await discord.say(HERE, ANN, "gate")
    before = discord.requests["POST"]
    await discord.gateway.socket.send_json({"op": 0, "t": "MESSAGE_CREATE", "s": 99, "d": word})
    await hears(discord, "your letter is **E**")
    assert discord.requests["POST"] == before + 3
    discord.gateway.ready = True
    await discord.say(HERE, BEN, "earth")
    await hears(discord, "**earth** (2)")
    assert times_said(discord, "**gate**") == times_said(discord, "went wrong") == 0


def unauthorised():
    return answer({"message": "401: Unauthorized", "code": 0}, 401)


@pytest.mark.parametrize("then", [[], [502]])
async def test_one_401_in_play_stops_nothing(discord, host, game, then):
    await until(lambda: "The commands are" in host.log)
    discord.once += [unauthorised(), *(answer({}, status) for status in then)]
    await discord.say(HERE, ANN, "gate")
    await hears(discord, "**gate** (1)")
    assert (host.process.poll(), len(discord.gateway.identifies)) == (None, 1)


async def test_one_401_at_the_start_stops_nothing(discord, host, wordchain):
    discord.once.append(unauthorised())
    assert (await wordchain("doctor"))[0] == 0
    discord.once.append(unauthorised())
    await host.start()


async def test_a_saved_token_that_is_rejected_is_set_aside(discord, host):
    saved = host.folder / ".config/wordchain/settings.env"
    saved.parent.mkdir(parents=True)
    saved.write_text(f"DISCORD_TOKEN={host.settings.pop('DISCORD_TOKEN')}\n")
    discord.token = "another"
    host.launch()
    assert (await host.exit_status(), discord.requests[401]) == (2, 2)
    assert f"REJECTED_TOKEN='{TOKEN}'" in saved.read_text() and saved.read_text().count(TOKEN) == 1
    assert "REJECTED_TOKEN" in host.log and TOKEN not in host.log


@pytest.mark.parametrize("status", [429, 403])
async def test_a_ban_by_cloudflare_is_named_and_waited_out(discord, host, wordchain, status):
    discord.ban = status
    assert "Cloudflare" in (await wordchain("doctor"))[1]
    discord.requests.clear()
    host.launch()
    await until(lambda: "Cloudflare" in host.log, 10)
    if status == 429:
        discord.ban = None
        await until(lambda: discord.gateway.ready)
        assert time.monotonic() - discord.banned_at >= 3  # as its Retry-After asked
    else:
        await asyncio.sleep(1.5)  # Any other failure is tried again after a second.
    assert discord.requests["banned"] == 1 and "having trouble" not in host.log


async def test_a_long_wait_for_a_login_is_not_made_inside_the_connection(discord, host):
    discord.logins |= {"remaining": 400, "reset_after": 1}
    await host.start()
    discord.logins |= {"remaining": 40, "reset_after": 3_600_000}
    await discord.gateway.drop(resumable=False)
    await until(lambda: "waits 3600 s" in host.log, 20)
    await until(lambda: discord.gateway.sockets == 0, 10)
    assert len(discord.gateway.identifies) == 1


async def test_a_host_can_decline_the_message_content_intent(discord, host, wordchain):
    discord.flags, host.settings["WORDCHAIN_MESSAGE_CONTENT"] = 0, "Off"
    await host.start()
    await discord.start_game(HERE, PEOPLE)
    await hears(discord, "I cannot read messages")
    assert (discord.flags, discord.gateway.identifies[0]["intents"] & 1 << 15) == (0, 0)
    assert "ok     intent" in (await wordchain("doctor"))[1]
