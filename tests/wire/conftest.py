import pytest

from tests.wire.host import Host
from tests.wire.standin import StandIn


@pytest.fixture
async def discord(request):
    async with StandIn(channels=getattr(request, "param", 3)) as discord:
        yield discord


@pytest.fixture
def host(discord, tmp_path):
    with Host(discord, tmp_path) as host:
        yield host
    assert "Traceback" not in host.log
