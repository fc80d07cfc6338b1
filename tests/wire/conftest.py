import gc

import pytest

from tests.wire.host import Host
from tests.wire.payloads import TOKEN
from tests.wire.standin import StandIn
from tests.wire.watch import HERE, PEOPLE, hears


@pytest.fixture
async def discord(request):
    # A long collection would stall the stand-in, which would then see requests in a burst.
    gc.disable()
    async with StandIn(*getattr(request, "param", [3])) as discord:
        yield discord
    gc.enable()


@pytest.fixture
def host(discord, tmp_path):
    with Host(discord, tmp_path) as host:
        yield host
    assert "Traceback" not in host.log


@pytest.fixture
async def game(discord, host):
    await host.start()
    await discord.start_game(HERE, PEOPLE)
    await hears(discord, "start with any word")


@pytest.fixture
def wordchain(discord, host, tmp_path_factory):
    """Runs a command beside the bot, with its settings."""

    async def run(*arguments):
        with Host(discord, tmp_path_factory.mktemp("beside")) as other:
            other.settings = host.settings
            other.launch(map(str, arguments))
            status = await other.exit_status()
            assert TOKEN not in other.log
            assert "Traceback" not in other.log
            return status, other.log

    return run
