"""Keeps Discord's list of commands up to date, and learns the ids that mention them."""

import logging
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import AppCommand
from discord.ext import commands

from bot.platform import command_mentions
from bot.platform.command_translator import Translator
from bot.platform.discord_clock import Sleep
from bot.platform.failures import is_passing
from bot.retrying import keep_trying

log = logging.getLogger(__name__)

Command = app_commands.Command[Any, ..., Any] | app_commands.Group
Payload = dict[str, Any]

# Discord's numbers for a type of command, and for leaving the launch of an Activity to Discord.
ENTRY_POINT, DISCORD_LAUNCHES = 4, 2
RETRIES = (60, 600)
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
        problem = "Could not update the commands, so the registered ones stay"
        try:
            await keep_trying(self._register, problem, self._is_worth_retrying, sleep, RETRIES)
        except discord.HTTPException as error:
            log.warning("%s: %s", problem, error)

    def _is_worth_retrying(self, error: Exception) -> bool:
        is_refused = isinstance(error, discord.HTTPException)
        return is_passing(error) or (is_refused and bool(self.problems()))

    async def _register(self) -> None:
        tree = self._bot.tree
        ours = tree.get_commands(type=discord.AppCommandType.chat_input)
        if not _has_user_install(self._bot):
            for command in ours:
                _keep_to_servers(command)
        listed = await tree.fetch_commands()
        self._learn_ids(ours, listed)
        if await self._are_registered(ours, [c for c in listed if c.type.value != ENTRY_POINT]):
            log.info("The commands are up to date.")
            return
        for each in listed:
            if each.type.value == ENTRY_POINT:
                tree.add_command(_EntryPoint(await self._translated(each)), override=True)
        await tree.set_translator(Translator())
        try:
            self._learn_ids(ours, await tree.sync())
        finally:
            tree.remove_command(_EntryPoint.NAME)
            await tree.set_translator(None)  # It holds every language's catalogue.
        log.info("The commands are registered.")

    async def _are_registered(self, ours: Sequence[Command], listed: list[AppCommand]) -> bool:
        by_name, translator = {each.name: each for each in listed}, Translator()
        if by_name.keys() != {command.name for command in ours}:
            return False
        for command in ours:
            wanted = await command.get_translated_payload(self._bot.tree, translator)
            registered = _payload_of(await self._translated(by_name[command.name]))
            if _essentials(wanted) != _essentials(registered):
                return False
        return True

    async def _translated(self, listed: AppCommand) -> AppCommand:
        """Discord leaves the translations out of the list, and gives them with a single command."""
        if listed.description_localizations:
            return listed
        return await self._bot.tree.fetch_command(listed.id)

    def _learn_ids(self, ours: Sequence[Command], registered: list[AppCommand]) -> None:
        ids = {each.name: each.id for each in registered}
        self._missing = [top.name for top in ours if top.name not in ids]
        command_mentions.ids = {
            command.qualified_name: ids[top.name]
            for top in ours
            if top.name in ids
            for command in (top.commands if isinstance(top, app_commands.Group) else [top])
        }


class _EntryPoint(app_commands.Group):
    """An application with Activities has this command, and Discord refuses a list without it.

    discord.py has no class for it, so this one carries it through a sync.
    """

    NAME = "entry-point"

    def __init__(self, registered: AppCommand) -> None:
        super().__init__(name=self.NAME, description=self.NAME)
        # discord.py does not read the handler. The other kind would need this bot to answer.
        self._payload = _payload_of(registered) | {"handler": DISCORD_LAUNCHES}
        del self._payload["options"]

    async def get_translated_payload(self, tree: object, translator: object) -> Payload:
        return self._payload


def _has_user_install(client: discord.Client) -> bool:
    """Where Discord names no kind of install at all, it has ruled out none."""
    app = client.application
    return not (app and app.guild_integration_config) or bool(app and app.user_integration_config)


def _keep_to_servers(command: Command) -> None:
    """It still works in a direct message to the bot, which needs no install of a person's own."""
    command.allowed_installs = app_commands.AppInstallationType(guild=True)
    if command.allowed_contexts:
        command.allowed_contexts.private_channel = False


def _payload_of(command: AppCommand) -> Payload:
    payload, needed = dict(command.to_dict()), command.default_member_permissions
    # discord.py reads these lists as if they counted from 1. That loses the 0, which is servers.
    for key in ("contexts", "integration_types"):
        if isinstance(numbers := payload[key], list):
            payload[key] = [0, *(number + 1 for number in numbers)]
    return payload | {"default_member_permissions": needed and needed.value}


def _essentials(payload: Payload) -> object:
    return _plain({key: payload.get(key) for key in _COMPARED})


def _plain(part: object) -> object:
    """Discord leaves out what is empty or false, and gives some numbers as text."""
    if isinstance(part, dict):
        return {k: _plain(v) for k, v in part.items() if v is not False and v not in (None, [], {})}
    if not isinstance(part, list):
        return str(part)
    # The order of options matters, and that of a list of numbers does not.
    return sorted(part) if all(isinstance(n, int) for n in part) else list(map(_plain, part))
