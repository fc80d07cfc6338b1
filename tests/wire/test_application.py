"""The bot fits itself to its Discord application, and to the host's network."""

import asyncio
import base64
import shutil
import socket
import sqlite3
from contextlib import closing

import pytest

from bot.store import open_store
from referee.daily.puzzle import puzzle_for
from tests.paths import FIXTURES
from tests.wire.host import Host, until
from tests.wire.payloads import BOT, install, member
from tests.wire.seed import seed_game
from tests.wire.watch import ANN, BEN, HERE, hears, says

OWN_APP = {"guild_id": "5", "authorizing_integration_owners": {"1": str(ANN)}}


def daily(discord):
    found = next(each for each in discord.commands if each["name"] == "daily")
    return found["integration_types"], found["contexts"]


async def test_only_the_kinds_of_install_that_the_application_has_are_asked_for(discord, host):
    del discord.installs["1"]
    await host.start()
    await until(lambda: discord.commands)
    assert daily(discord) == ([0], [0, 1])
    await host.kill()
    discord.installs["1"] = {}
    await host.start()
    await until(lambda: daily(discord) == ([0, 1], [0, 1, 2]))


async def test_an_entry_point_command_is_kept(discord, host):
    launch = {"name": "launch", "description": "", "type": 4, "handler": 2}
    discord.commands = [launch | {"integration_types": [0], "default_member_permissions": None}]
    await host.start()
    await until(lambda: "The commands are registered" in host.log)
    assert launch.items() <= discord.commands[-1].items() and daily(discord)
    await host.kill()
    await host.start()
    await until(lambda: "up to date" in host.log)
    assert discord.commands[-1]["integration_types"] == [0]


async def test_both_checks_fail_while_the_commands_are_missing(discord, host, wordchain):
    discord.refusals["PUT", "/commands"] = (400, 50035)
    await host.start()
    assert await says(wordchain, "Discord has not registered /startgame") == 1
    await host.kill()
    status, said = await wordchain("doctor")
    assert (status, "FAIL   commands" in said) == (1, True)


async def test_both_checks_fail_while_the_commands_cannot_be_listed(discord, host, wordchain):
    discord.refusals["GET", "/commands"] = (403, 50001)
    await host.start()
    await until(lambda: "Could not update the commands" in host.log)
    status, said = await wordchain("health")
    assert (status, "which commands it has" in said) == (1, True)
    said = (await wordchain("doctor"))[1]
    assert "FAIL   commands: They cannot be listed. Discord refused a request: 403" in said
    assert "having trouble" not in said and "ok     servers" in said


@pytest.fixture
async def upgraded(discord, host, game):
    """A game in a file that names no application, as none of release 1.2.0 does."""
    await discord.say(HERE, ANN, "gate")
    await hears(discord, "**gate** (1)")
    await until(lambda: "The commands are" in host.log)
    await host.kill()
    sql(host, "DELETE FROM application")


def sql(host, statement):
    with closing(sqlite3.connect(host.database)) as db, db:
        return db.execute(statement).fetchall()


def add_server(discord, host, guild_id):
    with open_store(host.database) as store:
        seed_game(store, discord.snowflake, guild_id, [ANN, BEN], ["gate"], guild_id)


async def goes_on_and_has_the_file(discord, host):
    await discord.say(HERE, BEN, "earth")
    await hears(discord, "**earth** (2)")
    assert sql(host, "SELECT application_id FROM application") == [(discord.application_id,)]


@pytest.mark.parametrize("place", ["in no server", "in the only one", "in one of two, cards gone"])
async def test_after_an_upgrade_another_bot_is_refused(discord, host, upgraded, wordchain, place):
    if place == "in no server":
        discord.gateway.channels = []
    elif place == "in one of two, cards gone":
        add_server(discord, host, 5)
        discord.history.clear()
    discord.application_id, discord.commands, discord.flags = BOT + 1, [], 0
    status, said = await wordchain("run")
    assert (status, "`wordchain adopt`" in said) == (2, True)
    assert (discord.commands, discord.flags, len(discord.gateway.identifies)) == ([], 0, 1)
    assert sql(host, "SELECT * FROM departures") == sql(host, "SELECT * FROM application") == []
    assert "FAIL   token" in (await wordchain("doctor"))[1]


async def test_doctor_names_a_wrong_token_before_the_upgrade(host, wordchain):
    shutil.copy(FIXTURES / "format-11.sqlite", host.database)
    assert "is in 0 of its 1 servers" in (await wordchain("doctor"))[1]


@pytest.mark.parametrize("is_known", [True, False])
async def test_the_right_bot_takes_the_file_though_servers_have_left(
    discord, host, upgraded, is_known
):
    for guild_id in (5, 6):
        add_server(discord, host, guild_id)
    if is_known:
        sql(host, "INSERT INTO departures VALUES (5, 1e10), (6, 1e10)")
        del discord.history[HERE][0]  # It does not need the card then.
    await host.start()
    await goes_on_and_has_the_file(discord, host)


@pytest.mark.parametrize("is_right", [True, False])
async def test_a_bot_that_may_not_list_its_servers_starts_and_takes_only_its_own_file(
    discord, host, upgraded, is_right
):
    discord.refusals["GET", "/guilds"] = (404, 0)
    if not is_right:
        discord.application_id, discord.gateway.channels = BOT + 1, []
    await host.start()
    if is_right:
        await goes_on_and_has_the_file(discord, host)
    else:
        await until(lambda: "the games wait" in host.log)
        assert sql(host, "SELECT * FROM application") == []


async def test_an_adopted_file_waits_for_the_new_bot_to_be_invited(
    discord, host, upgraded, wordchain
):
    add_server(discord, host, 5)
    discord.application_id, discord.gateway.channels = BOT + 1, []
    assert (await wordchain("adopt"))[0] == 0
    await host.start()
    await until(lambda: "the games wait" in host.log)
    discord.gateway.channels = discord.channels
    await discord.gateway.send_guild()
    await goes_on_and_has_the_file(discord, host)


@pytest.mark.parametrize("kinds", ["0", "01"])
async def test_the_add_app_button_is_made_to_invite_the_bot(discord, host, kinds):
    discord.installs = dict.fromkeys(kinds, install("applications.commands"))
    await host.start()
    await until(lambda: "Add App button" in host.log)
    chosen = discord.installs["0"]["oauth2_install_params"]
    assert "bot" in chosen["scopes"] and f"permissions={chosen['permissions']}" in host.log
    assert "".join(discord.installs) == kinds


async def test_an_install_that_the_host_has_chosen_is_left_alone(discord, host):
    await host.start()
    await until(lambda: "The commands are" in host.log)
    assert discord.requests["PATCH"] == 0


@pytest.mark.parametrize("command", ["endless roles", "settings", "stats", "status", "words list"])
async def test_a_server_with_only_the_commands_is_given_the_invite(discord, host, command):
    await host.start()
    discord.overrides = {"guild_id": "5"}
    assert "commands only" in (await discord.slash(HERE, ANN, command))["content"]


async def test_a_full_board_asks_for_its_names_once(discord, host):
    with open_store(host.database) as store:
        for first in range(200, 212, 2):
            seed_game(store, discord.snowflake, 7, [first, first + 1], ["gate", "earth", "ox"])
    await host.start()
    shown = await discord.slash(HERE, ANN, "leaderboard", by="words")
    await until(lambda: shown["content"].count("user2") == 10)
    assert len(discord.gateway.queries) == 1


@pytest.mark.parametrize("may_post", [False, True])
async def test_a_share_that_discord_would_hide_says_so(discord, host, may_post):
    await host.start()
    allowed = str(1 << 11 | may_post << 50)  # Send Messages, and Use External Apps
    discord.overrides = OWN_APP | {"member": member(ANN) | {"permissions": allowed}}
    shown = await discord.slash(HERE, ANN, "daily")
    day = int(shown["components"][0]["components"][0]["custom_id"].split(":")[-1])
    result = await discord.slash(HERE, ANN, "daily", word=" ".join(puzzle_for(day, "en").route))
    shared = await discord.click(result, ANN, "Share")
    assert "user101" in shared["content"]
    assert ("only you can see" in shared["content"]) == bool(shared["flags"] & 64) != may_post


@pytest.fixture
async def proxy(discord):
    """It passes each connection on to the stand-in. It gives its port and what it carried."""
    carried = bytearray()

    async def pipe(reader, writer):
        while data := await reader.read(2**16):
            carried.extend(data)
            writer.write(data)
        writer.close()

    async def serve(reader, writer):
        onward, back = await asyncio.open_connection("127.0.0.1", discord.port)
        await asyncio.gather(pipe(reader, back), pipe(onward, writer), return_exceptions=True)

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    yield server.sockets[0].getsockname()[1], carried
    server.close()


async def test_https_proxy_carries_the_requests_and_the_gateway(discord, host, wordchain, proxy):
    port, carried = proxy
    host.settings["HTTPS_PROXY"] = f"me:secret@127.0.0.1:{port}"
    assert (await wordchain("doctor"))[0] == 0 and base64.b64encode(b"me:secret") in carried
    await host.start()
    await discord.slash(HERE, ANN, "startgame", players=1)
    await hears(discord, "any word")
    assert all(part in carried for part in (b"GUILD_CREATE", b"/callback", b"any word"))


async def test_a_proxy_that_refuses_a_tunnel_has_its_password_kept_out_of_the_log(
    discord, proxy, tmp_path
):
    discord.gateway.url = discord.gateway.url.replace("ws:", "wss:")  # The stand-in has no tunnels.
    with Host(discord, tmp_path) as host:  # discord.py logs a traceback, which `host` forbids.
        host.settings["HTTPS_PROXY"] = f"me:secret@127.0.0.1:{proxy[0]}"
        host.launch()
        await until(lambda: "ClientHttpProxyError: " in host.log)
    assert "secret" not in host.log


async def test_no_proxy_is_honoured_and_a_bad_proxy_is_named(discord, host, wordchain):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        host.settings["https_proxy"] = f"http://me:secret@127.0.0.1:{closed.getsockname()[1]}"
    said = (await wordchain("doctor"))[1]
    assert "Check HTTPS_PROXY" in said and "secret" not in said
    host.settings["NO_PROXY"] = "localhost,discord.com"
    assert (await wordchain("doctor"))[0] == 0
    host.settings |= {"NO_PROXY": "", "https_proxy": "socks5://127.0.0.1:1"}
    status, said = await wordchain("run")
    assert (status, "HTTPS_PROXY in" in said) == (2, True)
