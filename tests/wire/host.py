"""Runs the real program as a process, in a home folder of its own."""

import asyncio
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

from tests.paths import FIXTURES, ROOT
from tests.wire.payloads import TOKEN


def environment(home, **settings):
    """Nothing of the developer's own token or data can leak into a test."""
    inherited = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    return inherited | {"HOME": str(home), "PYTHONPATH": str(ROOT)} | settings


def command(port, *arguments, module="bot"):
    return [sys.executable, "-m", "tests.wire.launch", str(port), module, *arguments]


async def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it did not happen"
        await asyncio.sleep(0.005)


class Host:
    def __init__(self, discord, folder, module="bot"):
        self.discord = discord
        self.folder = folder
        self.database = folder / "games.db"
        self.settings = {"DISCORD_TOKEN": TOKEN, "WORDCHAIN_DB": str(self.database)}
        self.module = module
        self.process = None
        (folder / "log").touch()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process:
            self.process.kill()
            self.process.wait()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def use_fixture(self, name):
        """Its server is not the stand-in's, so the file has to know that the bot has left it."""
        shutil.copy(FIXTURES / name, self.database)
        with closing(sqlite3.connect(self.database)) as db, db:
            db.execute("REPLACE INTO departures SELECT guild_id, ? FROM games", (time.time(),))

    def launch(self, arguments=("run",), stdin=subprocess.DEVNULL):
        limit = {"WORDCHAIN_REQUESTS_PER_SECOND": str(self.discord.global_limit)}
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                command(self.discord.port, *arguments, module=self.module),
                cwd=self.folder,
                env=environment(self.folder, **limit | self.settings),
                stdin=stdin,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    async def start(self, arguments=("run",)):
        self.launch(arguments)
        await until(lambda: self.discord.gateway.ready or self.process.poll() is not None, 120)
        assert self.process.poll() is None, self.log

    async def exit_status(self):
        await until(lambda: self.process.poll() is not None)
        return self.process.returncode

    def freeze(self):
        """Returns once the process has really stopped."""
        self.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.process.pid, os.WUNTRACED)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    async def kill(self):
        self.process.kill()
        await self.exit_status()
        await until(lambda: not self.discord.gateway.ready)
