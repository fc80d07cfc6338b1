"""The recipes that keep the bot running. Their shell scripts run against a fake `wordchain`."""

import configparser
import json
import os
import plistlib
import re
import signal
import subprocess
import sys
import textwrap
import time
from contextlib import suppress

import pytest

from tests.paths import ROOT

HOSTING = ROOT / "docs" / "hosting.md"

# It is slow to stop, so that a script which does not wait for it is caught.
FAKE = """#!/bin/sh
trap 'sleep 0.2; echo stopped >>"$HOME/calls"; exit 0' TERM
printf '[%s]' "$@" >>"$HOME/calls"
echo "the bot's log" >&2
echo >>"$HOME/calls"
case $ENDING in
  wait) while :; do sleep 0.05; done;;
  kill) kill -KILL $$;;
  *) exit "$ENDING";;
esac
"""


def recipe(language):
    section = HOSTING.read_text("utf-8").split("## Start it with the machine\n")[1]
    (block,) = re.findall(rf"```{language}\n(.*?)```", section.split("\n## ")[0], re.DOTALL)
    return block


def compose():
    return (ROOT / "compose.yaml").read_text("utf-8")


def plist():
    return plistlib.loads(recipe("xml").encode())


def launchd():
    return plist()["ProgramArguments"]


def docker():
    """The entry point, as Compose hands it to Docker."""
    block = re.search(r"^    entrypoint:\n((?:      .*\n)+)", compose(), re.MULTILINE)[1]
    assert "$" not in block.replace("$$", ""), "Compose would fill in a lone $ itself."
    items = re.split(r"^      - ", block.replace("$$", "$"), flags=re.MULTILINE)[1:]
    return [textwrap.dedent(item.removeprefix("|\n")).strip() for item in items]


def until(condition):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Machine:
    """A home folder with the fake installed in it."""

    def __init__(self, home):
        self.home, self.started = home, []
        self.fake = home / ".local/bin/wordchain"
        self.fake.parent.mkdir(parents=True)
        self.fake.write_text(FAKE)
        self.fake.chmod(0o755)
        (home / "Library/Logs").mkdir(parents=True)
        (home / "calls").touch()

    def start(self, command, ending):
        path = f"{self.fake.parent}:{os.environ['PATH']}"
        environment = {"HOME": str(self.home), "PATH": path, "ENDING": str(ending)}
        with (self.home / "errors").open("w") as errors:
            process = subprocess.Popen(
                command, env=environment, stderr=errors, start_new_session=True
            )
        self.started.append(process)
        return process

    def read(self, name):
        return (self.home / name).read_text()


@pytest.fixture
def machine(tmp_path):
    if sys.platform == "win32":
        pytest.skip("The scripts need a POSIX shell.")
    machine = Machine(tmp_path / "a home")
    yield machine
    for process in machine.started:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_systemd_restarts_after_a_delay_but_not_after_status_2():
    unit = configparser.ConfigParser(interpolation=None)
    unit.read_string(recipe("ini"))
    service = unit["Service"]
    assert service["ExecStart"] == "%h/.local/bin/wordchain run"
    assert service["Restart"] == "on-failure"
    assert service["RestartPreventExitStatus"] == "2"
    assert 24 * 60 * 60 / service.getint("RestartSec") < 1000  # Discord's logins for a day
    assert unit["Install"]["WantedBy"] == "default.target"


def test_launchd_restarts_only_after_a_failure():
    assert plist()["KeepAlive"] == {"SuccessfulExit": False}
    assert 24 * 60 * 60 / plist()["ThrottleInterval"] < 1000


@pytest.mark.parametrize(
    ("ending", "restarts"), [(0, False), (1, True), (2, False), ("kill", True)]
)
def test_launchd_sees_a_failure_only_when_a_restart_may_help(machine, ending, restarts):
    assert bool(machine.start(launchd(), ending).wait(10)) == restarts
    assert machine.read("calls") == "[run]\n"
    assert "the bot's log" in machine.read("Library/Logs/wordchain.log")


@pytest.mark.parametrize("command", [launchd, docker])
def test_sigterm_reaches_the_bot_and_the_script_waits_for_it(machine, command):
    script = machine.start(command(), "wait")
    until(lambda: machine.read("calls").endswith("\n"))
    script.terminate()
    assert script.wait(10) == 0
    assert machine.read("calls") == "[run]\nstopped\n"


@pytest.mark.parametrize(("ending", "status"), [(0, 0), (1, 1), ("kill", 137)])
def test_the_container_ends_with_the_bot_so_that_docker_restarts_it(machine, ending, status):
    assert re.search(r"^    restart: unless-stopped$", compose(), re.MULTILINE)
    assert machine.start(docker(), ending).wait(10) == status


@pytest.mark.skipif(sys.platform != "linux", reason="The script uses the image's GNU sleep.")
def test_after_status_2_the_container_waits_until_it_is_stopped(machine):
    script = machine.start(docker(), 2)
    until(lambda: "The bot has stopped" in machine.read("errors"))
    with pytest.raises(subprocess.TimeoutExpired):
        script.wait(0.3)
    script.terminate()
    assert script.wait(10) == 0
    assert machine.read("calls") == "[run]\n"


@pytest.mark.parametrize("status", [0, 1, 2])
def test_another_command_in_the_container_keeps_its_arguments_and_status(machine, status):
    assert machine.start([*docker(), "restore", "my backup.db"], status).wait(10) == status
    assert machine.read("calls") == "[restore][my backup.db]\n"


@pytest.mark.parametrize(
    "name",
    ["REQUESTS_PER_SECOND", "PRIVACY_URL", "CONTACT", "BACKUPS", "METRICS_PORT", "MESSAGE_CONTENT"],
)
def test_compose_passes_on_an_optional_setting(name):
    assert f"      WORDCHAIN_{name}: ${{WORDCHAIN_{name}:-}}\n" in compose()


def test_compose_publishes_no_port():
    assert "ports:" not in compose()


def test_the_image_checks_the_bots_health():
    dockerfile = (ROOT / "Dockerfile").read_text("utf-8")
    (command,) = re.findall(r"^HEALTHCHECK .*CMD (.*)$", dockerfile, re.MULTILINE)
    assert json.loads(command) == ["wordchain", "health"]


def test_windows_stops_on_exactly_0_and_2():
    """`if errorlevel N` means N or more, and a crash's status is negative."""
    label, _run, *checks, delay, jump = recipe("bat").splitlines()
    stops = [re.fullmatch(r"if %errorlevel% equ (\d+) .*exit /b.*", line) for line in checks]
    assert [stop and stop[1] for stop in stops] == ["0", "2"]
    assert (label, delay, jump) == (":again", "timeout /t 120", "goto again")
