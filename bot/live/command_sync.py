"""Keeps Discord's list of commands up to date, and learns the ids that mention them."""

import logging
from collections.abc import Iterable, Sequence
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.live import private_api
from bot.live.delivery import Failure, failure_of
from bot.live.discord_clock import Sleep
from bot.live.private_api import Payload
from bot.render import command_mentions
from bot.render.commands import Translator

log = logging.getLogger(__name__)

Command = app_commands.Command[Any, ..., Any] | app_commands.Group

# Discord's numbers for a type of command, a kind of install, and a place where commands work.
ENTRY_POINT, SERVER_INSTALL, OTHER_PEOPLES_MESSAGES = 4, 0, 2
RETRY = 60
# Discord adds ids, a version and the like, which are no change of ours.
_COMPARED = (
    "description",
    "description_localizations",
    "options",
    "contexts",
    "integration_types",
    "default_member_permissions",
)


class CommandSync:
    """Registers the commands, and knows which of them Discord lacks."""

    def __init__(self, bot: commands.AutoShardedBot) -> None:
        self._bot = bot
        self._missing: list[str] | None = None
        """This is None until Discord has listed the commands."""

    def problems(self) -> list[str]:
        if self._missing is None:
            return ["Discord has not yet said which commands it has. If that lasts, see the log."]
        names = ", ".join(f"/{name}" for name in self._missing)
        return [f"Discord has not registered {names}. The bot's log says why."] if names else []

    async def keep_trying(self, sleep: Sleep) -> None:
        """Run this once the bot is connected, because a sync can be rate-limited for minutes."""
        wait = RETRY
        while True:
            try:
                await self._register()
                return
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("Could not update the commands, so the registered ones stay: %s", error)
                if failure_of(error) is not Failure.PASSING and not self.problems():
                    return
            await sleep(wait)
            wait = RETRY * 10

    async def _register(self) -> None:
        bot, translator = self._bot, Translator()
        ours = bot.tree.get_commands(type=discord.AppCommandType.chat_input)
        registered = await private_api.registered_commands(bot)
        self._learn_ids(ours, registered)
        wanted = [await command.get_translated_payload(bot.tree, translator) for command in ours]
        if not _has_user_install(bot):
            wanted = [_for_servers_only(each) for each in wanted]
        # An application with Activities has this command, and Discord refuses a list without it.
        wanted += [dict(each) for each in registered if each.get("type") == ENTRY_POINT]
        if _essentials(wanted) == _essentials(registered):
            log.info("The commands are up to date.")
            return
        self._learn_ids(ours, await private_api.register_commands(bot, wanted))
        log.info("The commands are registered.")

    def _learn_ids(self, ours: Sequence[Command], registered: Iterable[Payload]) -> None:
        ids = {each["name"]: int(each["id"]) for each in registered}
        self._missing = [top.name for top in ours if top.name not in ids]
        command_mentions.ids = {
            command.qualified_name: ids[top.name]
            for top in ours
            if top.name in ids
            for command in (top.commands if isinstance(top, app_commands.Group) else [top])
        }


def _has_user_install(client: discord.Client) -> bool:
    """Where Discord names no kind of install at all, it has ruled out none."""
    app = client.application
    return not (app and app.guild_integration_config) or bool(app and app.user_integration_config)


def _for_servers_only(command: dict[str, Any]) -> dict[str, Any]:
    """It still works in a direct message to the bot, which needs no install of a person's own."""
    contexts = [each for each in command["contexts"] if each != OTHER_PEOPLES_MESSAGES]
    return command | {"integration_types": [SERVER_INSTALL], "contexts": contexts}


def _essentials(payloads: Iterable[Payload]) -> dict[str, object]:
    return {each["name"]: _plain({key: each.get(key) for key in _COMPARED}) for each in payloads}


def _plain(part: object) -> object:
    """Discord leaves out what is empty or false, and gives some numbers as text."""
    if isinstance(part, dict):
        return {k: _plain(v) for k, v in part.items() if v is not False and v not in (None, [], {})}
    if not isinstance(part, list):
        return str(part)
    # The order of options matters, and that of a list of numbers does not.
    return sorted(part) if all(isinstance(n, int) for n in part) else list(map(_plain, part))
