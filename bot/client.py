"""The bot: its intents, its cogs, and its answer when something goes wrong."""

import asyncio
import logging
import sqlite3
import time
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.channel.cog import Presses
from bot.channel.engine.refusals import CATCHING_UP
from bot.channel.registry import Registry
from bot.channel.wording import replies
from bot.channel.wording.rules import clash
from bot.db.database import is_locked
from bot.errors import Refusal
from bot.features.calls.cog import Calls
from bot.features.daily.cog import Daily
from bot.features.endless.cogs.commands import EndlessChains
from bot.features.endless.cogs.jobs import ChainJobs
from bot.features.endless.driver import ChainDriver
from bot.features.games.cogs.disputes import Disputes
from bot.features.games.cogs.jobs import GameJobs
from bot.features.games.cogs.lobby_options import LobbyOptions
from bot.features.games.cogs.pardons import Pardons
from bot.features.games.cogs.playing import Playing
from bot.features.games.cogs.starting import Starting
from bot.features.games.driver import GameDriver
from bot.features.games.engine.record import GameRecord
from bot.features.help.cog import Help
from bot.features.help.greeting import Greeting
from bot.features.home.cog import Mornings
from bot.features.hosting import ownership
from bot.features.hosting.after_restore import AfterRestore
from bot.features.hosting.connection import Connections
from bot.features.moderation.cog import Moderating
from bot.features.play.commands import TableCommands
from bot.features.play.listening import Listening
from bot.features.privacy.cog import Privacy
from bot.features.settings.cog import Settings
from bot.features.settings.words import Words
from bot.features.standings.cog import Leaderboards
from bot.platform import failures, logins, permissions
from bot.platform.answers import reply_privately
from bot.platform.buttons import EXPIRED, Press, arguments_for, dispatch_press
from bot.platform.command_sync import CommandSync
from bot.platform.discord_clock import DiscordClock, Sleep
from bot.platform.gate import Gate
from bot.platform.host import NO_HOST_INFO, HostInfo
from bot.platform.i18n import use_locale
from bot.platform.metrics import Metrics
from bot.store import Store
from referee.clashes import OptionError

log = logging.getLogger(__name__)

COGS = (
    Starting,
    LobbyOptions,
    Calls,
    TableCommands,
    Playing,
    Pardons,
    GameJobs,
    Disputes,
    Daily,
    Mornings,
    Listening,
    Connections,
    Leaderboards,
    Settings,
    Words,
    EndlessChains,
    ChainJobs,
    Moderating,
    Greeting,
    Help,
    Privacy,
    AfterRestore,
)
# So many new sessions may begin before Discord is asked how many logins are left.
LOGINS_UNTIL_CHECK = 20
# discord.py gives a whole connection 60 seconds.
LONGEST_WAIT_IN_HOOK = 30
# The sign of a second copy counts for this many seconds, as nothing shows that it has stopped.
SECOND_COPY_LASTS = 3600
SECOND_COPY = (
    "Within the last hour, a second copy of the bot with the same token has answered a command "
    "first (Discord's error 40060). Stop that copy, or reset the token, and restart this one."
)


def has_message_content(client: discord.Client) -> bool:
    flags = client.application.flags if client.application else discord.ApplicationFlags()
    return flags.gateway_message_content or flags.gateway_message_content_limited


class WordChainBot(commands.AutoShardedBot):
    """The discord.py client. It loads the cogs, and routes each button press to one of them."""

    def __init__(
        self,
        store: Store,
        *,
        sleep: Sleep = asyncio.sleep,
        requests_per_second: int = 50,
        hears_words: bool = True,
        host: HostInfo = NO_HOST_INFO,
        metrics: Metrics | None = None,
        **options: Any,
    ) -> None:
        clock = DiscordClock(sleep)
        gate = Gate(requests_per_second, clock, self.get_channel, metrics)
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True, message_content=hears_words),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            http_trace=gate.trace,
            **options,
        )
        self.store = store
        self.registry = Registry(self, store, clock, gate, host)
        self._presses: Presses = {}
        self._command_sync = CommandSync(self)
        self._second_copy_until = 0.0
        self.has_connected = False
        self.logins_until_check = LOGINS_UNTIL_CHECK
        self.must_reconnect = asyncio.Event()
        """Set when the next login has to wait for long, which is done with the client closed."""
        self.tree.error(self.answer_error)

    def problems(self) -> list[str]:
        """What `wordchain health` has to say of a bot that is connected."""
        found = [SECOND_COPY] if time.monotonic() < self._second_copy_until else []
        return found + self._command_sync.problems()

    async def setup_hook(self) -> None:
        await ownership.check(self, self.store.application)
        for record in self.store.open_records():
            driver = GameDriver if isinstance(record, GameRecord) else ChainDriver
            self.registry.add(driver(record, self.registry.services, restored=True))
        self.add_dynamic_items(Press)
        for cog in (kind(self, self.registry) for kind in COGS):
            self._presses |= cog.presses()
            await self.add_cog(cog)
        for command in self.tree.get_commands():
            if not command.allowed_contexts:
                app_commands.guild_only(app_commands.guild_install(command))

    async def on_connect(self) -> None:
        if not self.has_connected:
            self.has_connected = True
            self.registry.services.spawn(self._command_sync.keep_trying(self.registry.clock.sleep))

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self.has_connected:
            self.logins_until_check -= 1
        if self.has_connected and self.logins_until_check < 0:
            if (seconds := await logins.seconds_to_wait(self)) > LONGEST_WAIT_IN_HOOK:
                self.must_reconnect.set()
            await self.registry.clock.sleep(seconds)
        await super().before_identify_hook(shard_id, initial=initial)

    async def close(self) -> None:
        await self.registry.shut()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            data: Any = interaction.data
            dispatch_press(interaction, data["custom_id"])

    async def on_press(
        self, interaction: discord.Interaction, action: str, texts: list[str]
    ) -> None:
        self.registry.begin_answering(interaction)
        try:
            handler = self._presses.get(action)
            if not handler or (arguments := arguments_for(handler, texts)) is None:
                raise Refusal(EXPIRED)
            await handler(interaction, *arguments)
        except Exception as error:
            await self.answer_error(interaction, error)

    async def answer_error(self, interaction: discord.Interaction, error: Exception) -> None:
        if isinstance(error, app_commands.CommandInvokeError):
            error = error.original
        elif isinstance(error, app_commands.TransformerError):
            error = error.__cause__ if isinstance(error.__cause__, Exception) else error
        if await self._has_come_too_late(interaction, error):
            return
        if isinstance(error, Refusal):
            text = _refusal(interaction, error)
        elif isinstance(error, OptionError):
            text = clash(error)
        elif is_locked(error):
            text = replies.BUSY
        else:
            log.error("A command or button failed", exc_info=error)
            text = replies.UNSAVED if isinstance(error, sqlite3.Error) else replies.APOLOGY
        try:
            await reply_privately(interaction, text)
        except discord.HTTPException as failure:
            log.warning("Could not answer a command or button: %s", failure)
            await self._has_come_too_late(interaction, failure)

    async def _has_come_too_late(self, interaction: discord.Interaction, error: Exception) -> bool:
        """Deal with an answer that missed its three seconds, or that came after another's."""
        code, gate = getattr(error, "code", 0), self.registry.services.gate
        if code == failures.TOO_LATE:
            await self._excuse_lateness(interaction)
        elif code == failures.ALREADY_ANSWERED and not gate.has_retried_an_answer:
            log.error("%s", SECOND_COPY)
            self._second_copy_until = time.monotonic() + SECOND_COPY_LASTS
        return code in (failures.TOO_LATE, failures.ALREADY_ANSWERED)

    async def _excuse_lateness(self, interaction: discord.Interaction) -> None:
        log.error("An answer came after Discord's 3 seconds: this computer or its network is slow.")
        channel = self.get_partial_messageable(interaction.channel_id or 0)
        with use_locale(self.registry.language_in(interaction)), suppress(discord.HTTPException):
            await channel.send(**replies.too_late(interaction.user.id).for_send(), silent=True)


def _refusal(interaction: discord.Interaction, refusal: Refusal) -> str:
    """A chain that waits for a permission is not going to catch up in a moment."""
    if refusal.args == (CATCHING_UP,) and (
        missing := permissions.missing(interaction.app_permissions, interaction.channel)
    ):
        return replies.missing_permissions(missing)
    return str(refusal)
