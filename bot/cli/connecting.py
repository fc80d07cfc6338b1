"""Connects to Discord, tries again while that may help, and says plainly why when it cannot."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

import discord

from bot.cli import advice, config
from bot.cli.advice import CONFIRM_AFTER
from bot.cli.health import NOT_CONNECTED
from bot.client import WordChainBot, has_message_content
from bot.errors import PassingError, SetupError
from bot.platform import logins, permissions
from bot.platform.gate import Ticket, ticket
from bot.platform.urgency import Urgency

log = logging.getLogger(__name__)

LONGEST_WAIT = 60
BAD_TOKEN = 4004


class Connector:
    """Runs the bot. A closed client cannot be used again, so each try has a new one."""

    def __init__(self, new_bot: Callable[..., WordChainBot], token: str, hears_words: bool) -> None:
        self.bot: WordChainBot | None = None
        self._new_bot, self._token, self._hears_words = new_bot, token, hears_words
        self._forget_failures()

    def problems(self) -> list[str]:
        bot = self.bot
        if not bot or bot.is_closed() or not bot.registry.is_connected:
            return [NOT_CONNECTED]
        return [NOT_CONNECTED] if bot.registry.services.gate.is_shut else bot.problems()

    def open_games(self) -> int:
        return len(self.bot.registry.by_channel) if self.bot else 0

    async def run(self) -> None:
        while True:
            self.bot = bot = self._new_bot(hears_words=self._hears_words)
            try:
                async with bot:
                    await self._connect(bot)
                if not bot.must_reconnect.is_set():
                    return
                self._forget_failures()
            except (discord.DiscordException, *advice.UNREACHABLE) as error:
                if bot.has_connected:
                    self._forget_failures()
                await asyncio.sleep(self._wait_after(error))

    def _forget_failures(self) -> None:
        self._complaint, self._failures, self._is_token_in_doubt = "", 0, False

    def _wait_after(self, error: Exception) -> float:
        """How many seconds to wait before the next try. If none is worth making, this raises."""
        if isinstance(error, discord.GatewayNotFound) and isinstance(error.__cause__, Exception):
            error = error.__cause__  # discord.py hides the status in it.
        if _refuses_the_token(error):
            if self._is_token_in_doubt:
                raise self._bad_token() from None
            self._is_token_in_doubt = True
            return CONFIRM_AFTER
        if isinstance(error, discord.ConnectionClosed):
            raise PassingError(f"Discord closed the connection (code {error.code}).") from None
        if isinstance(error, discord.PrivilegedIntentsRequired):
            if not self._hears_words:
                raise SetupError(f"Discord refuses the bot's intents.\n{advice.INTENT}") from None
            self._hears_words = False
            log.warning(
                "The bot may not read messages, so players must use /play. %s", advice.INTENT
            )
            return 0
        if not isinstance(error, advice.UNREACHABLE):
            raise error
        if advice.is_certificate_trouble(error):
            raise PassingError(advice.unreachable(error)) from None
        if self._complaint != (complaint := advice.unreachable(error)):
            log.warning("%s The bot waits, and keeps trying.", complaint)
        self._complaint, self._failures = complaint, self._failures + 1
        return advice.seconds_banned(error) or min(1 << (self._failures - 1), LONGEST_WAIT)

    async def _connect(self, bot: WordChainBot) -> None:
        await bot.login(self._token)
        work = (_stay_connected(bot), self._watch_the_token(bot), bot.must_reconnect.wait())
        tasks = [asyncio.ensure_future(each) for each in work]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()

    async def _watch_the_token(self, bot: WordChainBot) -> None:
        """After a 401 the gate is shut. One request past it shows whether the token is dead."""
        gate = bot.registry.services.gate
        while await gate.revoked.wait():
            await asyncio.sleep(CONFIRM_AFTER)
            ticket.set(Ticket(Urgency.VERDICT, is_exempt=True))
            try:
                await bot.application_info()
            except advice.UNREACHABLE as error:
                if _refuses_the_token(error):
                    raise self._bad_token() from None
            gate.reopen()

    def _bad_token(self) -> SetupError:
        then = "Put the new one in DISCORD_TOKEN, in the environment or in .env."
        if config.token_is_the_saved_one():
            then = (
                "Run `wordchain` again, and paste the new one. The old one is kept as "
                f"{config.REJECTED} in {config.set_token_aside(self._token)}."
            )
        problem = "Discord did not accept the token, twice: it is wrong, or was reset."
        return SetupError(f"{problem}\n{advice.NEW_TOKEN}\n{then}")


def _refuses_the_token(error: Exception) -> bool:
    """A proxy's error has a status too, which says nothing of the token."""
    if isinstance(error, discord.HTTPException):
        return error.status == 401
    if isinstance(error, discord.ConnectionClosed):
        return error.code == BAD_TOKEN
    return isinstance(error, discord.LoginFailure)


async def _stay_connected(bot: WordChainBot) -> None:
    if bot.intents.message_content and not has_message_content(bot):
        await _switch_on_message_content(bot)
    if _installs_commands_only(bot):
        bot.registry.services.spawn(_set_default_install(bot))
    log.info("Invite the bot to a server with this link: %s", permissions.invite_link(bot))
    if seconds := await logins.seconds_to_wait(bot):
        log.warning(
            "The bot has logged in very often today. It waits %d s, so that Discord does not reset "
            "its token. The log above, or `wordchain doctor`, may say why.",
            seconds,
        )
        bot.logins_until_check = 0
        await asyncio.sleep(seconds)
    await bot.connect()


async def _switch_on_message_content(bot: WordChainBot) -> None:
    assert bot.application
    flags = bot.application.flags
    flags.gateway_message_content_limited = True
    try:
        await bot.application.edit(flags=flags)
        log.info(
            "Switched on the Message Content intent, so that the bot can hear the words. "
            "To do without it, set WORDCHAIN_MESSAGE_CONTENT=off."
        )
    except discord.HTTPException as error:
        log.info("Discord did not let the bot switch on Message Content itself: %s", error)


def _installs_commands_only(client: discord.Client) -> bool:
    """Whether the Add App button leaves the bot out, as a new application's does."""
    app = client.application
    if not app or app.custom_install_url or not app.guild_integration_config:
        return False
    install = app.guild_integration_config.oauth2_install_params
    return not install or "bot" not in install.scopes


async def _set_default_install(bot: WordChainBot) -> None:
    assert bot.application
    # The edit names every kind of install, so leaving this one out would switch it off.
    user_install: dict[str, Any] = {}
    if bot.application.user_integration_config:
        user_install = {"user_install_scopes": ["applications.commands"]}
    try:
        await bot.application.edit(
            guild_install_scopes=["applications.commands", "bot"],
            guild_install_permissions=permissions.INVITE,
            **user_install,
        )
        log.info("The Add App button on the bot's profile now invites the bot itself too.")
    except advice.UNREACHABLE as error:
        log.info("Discord did not let the bot set its default install, so use the link: %s", error)
