import logging

import pytest

from tests.bot.club import Club


@pytest.fixture
async def club(tmp_path, caplog, request):
    async with Club(tmp_path / "games.db").running() as club:
        yield club
        for sent in club.env.http_requests:
            body = sent.json if isinstance(sent.json, dict) else {}
            assert "<@" not in str(body.get("data", body).get("embeds")), "it may show as a raw id"
    # The bot logs what it does not expect and carries on, which must not pass for success.
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_errors")), errors


@pytest.fixture
def ann(club):
    return club.people[0]


@pytest.fixture
def ben(club):
    return club.people[1]


@pytest.fixture
def cat(club):
    return club.people[2]


@pytest.fixture
def dan(club):
    return club.people[3]


@pytest.fixture(params=["game", "chain"])
async def begin(club, request):
    """Starts a game of four, and then for the same test an endless chain."""

    async def begin(**options):
        if request.param == "game":
            await club.start(4, **options)
        else:
            await club.slash(club.mod, "endless start", **{"dictionary": False} | options)

    return begin
