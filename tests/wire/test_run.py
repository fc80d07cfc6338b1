"""Starting and stopping the real program."""

import asyncio
import os
import pty
import re
import signal
import socket
import stat

import discord as discord_py
import pytest

from tests.wire.host import Host, until
from tests.wire.payloads import TOKEN


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_it_connects_logs_an_invite_and_stops_cleanly(discord, host, stop):
    await host.start()
    await discord.start_game(discord.channels[0], [101])
    host.process.send_signal(stop)
    assert await host.exit_status() == 0
    assert not re.search("WARNING|ERROR|Unclosed", host.log)
    assert TOKEN not in host.log

    invite = discord_py.Permissions(int(re.search(r"permissions=(\d+)", host.log)[1]))
    assert {name for name, wanted in invite if wanted} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "create_public_threads",
        "embed_links",
        "attach_files",
        "add_reactions",
        "read_message_history",
    }
    intents = discord_py.Intents(guilds=True, guild_messages=True, message_content=True)
    assert discord.gateway.identifies[0]["intents"] == intents.value


async def fails(host, status, advice):
    host.launch()
    assert await host.exit_status() == status
    assert advice in host.log
    assert TOKEN not in host.log


async def test_a_missing_token(host):
    del host.settings["DISCORD_TOKEN"]
    await fails(host, 2, "Reset Token")


async def test_a_wrong_token(host):
    host.settings["DISCORD_TOKEN"] = TOKEN + "x"
    await fails(host, 2, "did not accept the token")


async def test_message_content_switched_off(discord, host):
    discord.gateway.close_code = 4014
    await fails(host, 2, "Switch on Message Content Intent")


async def test_with_no_network_it_waits(discord, host):
    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))
        discord.port = nobody_listens.getsockname()[1]
        host.launch()
        await until(lambda: "Check this computer's internet connection" in host.log)
        await asyncio.sleep(1.5)  # The next try comes after a second, and leaves no sign.
        host.process.terminate()
        assert await host.exit_status() == 0
    assert host.log.count("keeps trying") == 1


async def test_a_second_copy_refuses_to_start(discord, host, tmp_path_factory):
    await host.start()
    with Host(discord, tmp_path_factory.mktemp("second")) as second:
        second.settings = host.settings
        await fails(second, 2, "Another copy")
    assert len(discord.gateway.identifies) == 1


async def answer_in_a_terminal(host, answer):
    host.settings = {"PYTHONUNBUFFERED": "1"}
    keyboard, terminal = pty.openpty()
    host.launch((), stdin=terminal)
    await until(lambda: "Paste the token" in host.log)
    os.write(keyboard, answer.encode() + b"\n")


async def test_the_first_start_asks_for_a_token_and_later_starts_find_it(discord, host):
    await answer_in_a_terminal(host, f" {TOKEN} ")
    await until(lambda: discord.gateway.ready)
    (saved,) = host.folder.rglob("settings.env")
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert list(host.folder.rglob("wordchain.db"))
    await host.kill()
    await host.start(())
    assert TOKEN not in host.log


async def test_after_a_wrong_paste_the_next_start_asks_again(discord, host):
    await answer_in_a_terminal(host, "the-client-secret")
    assert await host.exit_status() == 2
    assert "paste the new one" in host.log
    (host.folder / "log").unlink()
    await answer_in_a_terminal(host, TOKEN)
    await until(lambda: discord.gateway.ready)


async def test_an_empty_answer_starts_the_demo(discord, host):
    await answer_in_a_terminal(host, "")
    await until(lambda: "NOT connected to Discord" in host.log)
    assert discord.requests.total() == 0


async def test_with_no_token_and_no_terminal_the_demo_starts(host):
    host.settings = {}
    host.launch(())
    await until(lambda: "NOT connected to Discord" in host.log)
    assert "New Application" in host.log
    host.process.terminate()
    assert await host.exit_status() == 0
    assert not list(host.folder.rglob("*.db"))
