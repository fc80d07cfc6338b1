import json
import logging
import pickle
import shutil
import subprocess
from functools import cache
from types import SimpleNamespace

import pytest
from discord import app_commands

from bot import picture
from bot.picture.draw import draw
from bot.store import open_store
from tests.bot.club import Club


@pytest.fixture(scope="session", autouse=True)
def translate_each_command_once():
    """discord.py asks for 15,000 translations at each start, and always gets the same answers."""
    payloads = {}

    def remembering(translate):
        async def get_translated_payload(command, tree, translator):
            key = json.dumps(command.to_dict(tree))
            if key not in payloads:
                payloads[key] = json.dumps(await translate(command, tree, translator))
            return json.loads(payloads[key])

        return get_translated_payload

    with pytest.MonkeyPatch.context() as patch:
        for kind in (app_commands.Command, app_commands.Group):
            patch.setattr(kind, "get_translated_payload", remembering(kind.get_translated_payload))
        yield


@pytest.fixture(scope="session", autouse=True)
def copy_payloads_quickly():
    """SimCord copies every payload, which pickle does in a tenth of the time."""
    copy = SimpleNamespace(deepcopy=lambda payload: pickle.loads(pickle.dumps(payload)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("simcord.gateway.copy", copy)
        patch.setattr("simcord.http.router.copy", copy)
        yield


@cache
def drawn(order):
    return draw(*pickle.loads(order))


@pytest.fixture(autouse=True)
def draw_in_this_process(request, monkeypatch):
    """The picture is the real one, without the cost of starting Python at the end of each game."""
    if not request.node.get_closest_marker("draws_in_a_process"):
        here = vars(subprocess) | {"check_output": lambda command, input, **_: drawn(input)}
        monkeypatch.setattr(picture, "subprocess", SimpleNamespace(**here))


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Copying this is much quicker than running every migration for each test."""
    with open_store(path := tmp_path_factory.mktemp("empty") / "games.db"):
        return path


@pytest.fixture
async def club(tmp_path, empty_database, caplog, request):
    path = tmp_path / "games.db"
    if not path.exists():
        shutil.copy(empty_database, path)
    async with Club(path).running() as club:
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
