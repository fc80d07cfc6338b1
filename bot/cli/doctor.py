"""`wordchain doctor`: looks, changes nothing, and gives each finding one line with its fix."""

import asyncio
import inspect
import os
import socket
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import discord
from discord import app_commands

from bot.cli import advice, config, health
from bot.cli.backups import check_is_not_lost
from bot.cli.host_words import check_word_lists, load_host_words
from bot.client import COGS, has_message_content
from bot.db import copies
from bot.db.database import MIGRATIONS, check_sqlite, format_of, read_only
from bot.errors import SetupError
from bot.features.hosting import ownership
from bot.features.hosting.application import Application
from bot.platform import permissions
from bot.platform.failures import Failure, failure_of
from bot.times import DAY
from referee.languages import LANGUAGES

T = TypeVar("T")

OK, ADVICE, FAIL = "ok", "advice", "FAIL"
PATIENCE = 40
VERIFY_FROM = 75


class Doctor:
    """Runs each check in turn, and remembers whether one of them failed."""

    def __init__(self) -> None:
        self.has_failed = False
        self._wants_intent, self._is_running = True, False
        self._proxy: str | None = None
        self._file: Path | None = None
        """The database, if the bot has made it yet."""

    def examine(self) -> None:
        if limit := self._setting(config.requests_per_second):
            self._say(OK, "settings", f"Up to {limit} requests a second.")
        self._terms()
        self._word_lists()
        if path := self._setting(config.database_path):
            self._database(path.resolve())
            self._health(path.resolve())
            self._metrics()
            for report in self._setting(lambda: load_host_words(path)) or ():
                self._say(OK, "words", report)
        self._wants_intent = self._setting(config.wants_message_content) is not False
        if token := self._setting(config.required_token):
            self._proxy = self._setting(config.proxy)
            asyncio.run(self._discord(token))

    def _say(self, level: str, subject: str, text: str) -> None:
        self.has_failed |= level == FAIL
        line = "".join(c for c in " ".join(text.split()) if c.isprintable())
        print(f"{level:6} {subject}: {line}", flush=True)

    def _setting(self, read: Callable[[], T]) -> T | None:
        try:
            return read()
        except SetupError as error:
            self._say(FAIL, "settings", str(error))
            return None

    def _terms(self) -> None:
        for name, read, what in (
            ("WORDCHAIN_PRIVACY_URL", config.privacy_url, "a privacy policy that users can reach"),
            ("WORDCHAIN_CONTACT", config.contact, "a way to report a problem"),
        ):
            if (value := self._setting(read)) == "":
                self._say(ADVICE, "terms", f"Discord's terms ask for {what}. Set {name}.")
            elif value:
                self._say(OK, "terms", f"/help leads to {value}")

    def _word_lists(self) -> None:
        try:
            check_word_lists(LANGUAGES)
            self._say(OK, "words", f"A word counts in each of the {len(LANGUAGES)} languages.")
        except SetupError as error:
            self._say(FAIL, "words", str(error))

    def _health(self, path: Path) -> None:
        found = health.problems(path)
        self._is_running = found != [health.NOT_RUNNING]
        for problem in found:
            self._say(ADVICE if problem == health.NOT_RUNNING else FAIL, "health", problem)
        if not found:
            self._say(OK, "health", "The bot is running, is connected, and can write.")
        if self._setting(config.backups) and (latest := copies.newest(path)):
            is_recent = time.time() - latest.stat().st_mtime < 2 * DAY
            why = "" if is_recent else " It is old: if the bot has run since, see its log."
            self._say(OK if is_recent else ADVICE, "backups", f"The latest is {latest}.{why}")

    def _metrics(self) -> None:
        if (address := self._setting(config.metrics_address)) and not self._is_running:
            family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
            try:
                socket.create_server(address, family=family).close()
            except (OSError, TypeError) as error:
                fix = "Choose another WORDCHAIN_METRICS_PORT."
                self._say(FAIL, "metrics", f"The port cannot be used: {error}. {fix}")

    def _database(self, path: Path) -> None:
        folder = next(parent for parent in path.parents if os.access(parent, os.F_OK))
        exists = os.access(path, os.F_OK)
        is_writable = all(os.access(each, os.W_OK) for each in (folder, path)[: 1 + exists])
        fix = "Fix that, restore a backup, or set WORDCHAIN_DB to another file."
        self._file = path if exists else None
        try:
            check_sqlite()
            check_is_not_lost(path)
            if not (folder.is_dir() and is_writable) or path.is_dir():
                self._say(FAIL, "database", f"{path} cannot be written. {fix}")
            elif not exists:
                self._say(ADVICE, "database", f"The first run will create {path}.")
            elif format_of(path, float("inf")) < len(MIGRATIONS):
                self._say(ADVICE, "database", f"The next run will back up and upgrade {path}.")
            else:
                self._say(OK, "database", f"{path} is sound.")
        except SetupError as error:
            self._say(FAIL, "database", str(error))
        except sqlite3.Error as error:
            self._say(FAIL, "database", f"{path} is damaged or locked ({error}). {fix}")

    async def _discord(self, token: str, *, is_second_try: bool = False) -> None:
        try:
            async with (
                asyncio.timeout(PATIENCE) as deadline,
                discord.Client(intents=discord.Intents(guilds=True), proxy=self._proxy) as client,
            ):
                await client.login(token)
                self._say(OK, "network", "Discord answers.")
                self._say(OK, "token", f"It belongs to {client.user}.")
                await self._application(client)
                self._intent(client)
                await self._commands(client)
                await self._servers(client, deadline)
        except discord.LoginFailure:
            if not is_second_try:
                await asyncio.sleep(advice.CONFIRM_AFTER)
                await self._discord(token, is_second_try=True)
                return
            self._say(FAIL, "token", f"Discord did not accept the token. {advice.NEW_TOKEN}")
        except advice.UNREACHABLE as error:
            self._say(FAIL, "network", advice.unreachable(error))

    async def _application(self, client: discord.Client) -> None:
        if not self._file:
            return
        # A very old file lacks some of the tables, and a damaged one was named above.
        with suppress(sqlite3.Error), read_only(self._file) as db:
            try:
                await ownership.check(client, Application(db, self._file))
            except SetupError as error:
                self._say(FAIL, "token", str(error))

    def _intent(self, client: discord.Client) -> None:
        if not self._wants_intent:
            self._say(OK, "intent", "Message Content is declined, so players use /play.")
        elif has_message_content(client):
            self._say(OK, "intent", "Message Content is on.")
        else:
            text = (
                "Message Content is off. The next run switches it on, unless you set "
                "WORDCHAIN_MESSAGE_CONTENT=off. Without it players use /play."
            )
            self._say(ADVICE, "intent", f"{text} To do it yourself: {advice.INTENT}")

    async def _commands(self, client: discord.Client) -> None:
        try:
            registered = await app_commands.CommandTree(client).fetch_commands()
        except discord.HTTPException as error:
            if failure_of(error) is Failure.PASSING:
                raise
            self._say(FAIL, "commands", f"They cannot be listed. {advice.unreachable(error)}")
            return
        wanted = {
            member.name
            for cog in COGS
            for _, member in inspect.getmembers(cog)
            if isinstance(member, app_commands.Command | app_commands.Group) and not member.parent
        }
        missing = ", ".join(f"/{name}" for name in sorted(wanted - {c.name for c in registered}))
        if not missing:
            self._say(OK, "commands", f"All {len(wanted)} are registered.")
        elif not self._file:
            self._say(ADVICE, "commands", f"The first run will register {missing}.")
        else:
            fix = "The bot registers them when it starts. If it has tried, its log says why not."
            self._say(FAIL, "commands", f"Discord lacks {missing}. {fix}")

    async def _servers(self, client: discord.Client, deadline: asyncio.Timeout) -> None:
        assert client.user
        servers = [server async for server in client.fetch_guilds(limit=None)]
        link = permissions.invite_link(client)
        if not servers:
            self._say(ADVICE, "servers", f"The bot is in no server yet. Invite it: {link}")
        if len(servers) >= VERIFY_FROM and not client.user.public_flags.verified_bot:
            text = (
                f"The bot is in {len(servers)} servers, and cannot pass 100 until it is verified."
            )
            self._say(ADVICE, "servers", f"{text} See App Verification in the developer portal.")
        for server in servers:
            deadline.reschedule(asyncio.get_running_loop().time() + PATIENCE)
            with_roles = await client.fetch_guild(server.id)
            name, me = server.name, await with_roles.fetch_member(client.user.id)
            if lacking := ", ".join(permissions.not_granted(me.guild_permissions)):
                fix = f"Give its role that, or invite it again: {link}"
                self._say(ADVICE, "servers", f"In {name} the bot lacks {lacking}. {fix}")
            else:
                self._say(OK, "servers", f"In {name} the bot has all that it needs.")
