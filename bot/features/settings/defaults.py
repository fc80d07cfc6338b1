"""/settings, for people with Manage Server."""

from typing import Any

import discord
from discord import app_commands

from bot.channel.cog import MANAGERS, Cog, Presses, managed_guild
from bot.channel.engine.record import Actor
from bot.db.jobs import Job
from bot.features.endless import ChainDriver, ChainStore
from bot.features.games import GameDriver
from bot.features.settings import wording
from bot.features.standings import CLEAR, begin_clearing, clear_standings
from bot.platform.answers import replace, reply_privately
from bot.platform.command_options import typed, with_options
from bot.platform.content import Content
from bot.platform.i18n import _
from referee.endless.events import RecordCleared
from referee.game.option_rules import change_defaults, choose
from referee.options import NO_DEFAULTS, Options


class Settings(Cog):
    """Shows and changes a server's defaults, and clears its standings."""

    async def cog_load(self) -> None:
        self.registry.jobs.handle(CLEAR, self._clear_standings)

    def presses(self) -> Presses:
        return {"reset": self.reset, "ask-clear": self.ask_clear, "clear": self.clear}

    @app_commands.command(description="See or change this server's defaults for /startgame")
    @app_commands.default_permissions(MANAGERS)
    @app_commands.describe(
        locked="Make the defaults binding, so that /startgame cannot change them"
    )
    @with_options()
    async def settings(
        self, interaction: discord.Interaction, locked: bool | None = None, **options: Any
    ) -> None:
        guild_id, rules = managed_guild(interaction), self.store.house_rules
        defaults = rules.defaults(guild_id)
        is_locked = rules.is_locked(guild_id) if locked is None else locked
        if typed(options) or locked is not None:
            defaults = change_defaults(defaults, typed(options))
            await self.write(rules.set_defaults, guild_id, defaults, is_locked)
            if is_locked:
                await self.write(self._bind_lobbies, guild_id, defaults, self.actor_of(interaction))
        await reply_privately(interaction, wording.settings(defaults, is_locked))

    async def reset(self, interaction: discord.Interaction) -> None:
        await self.write(
            self.store.house_rules.set_defaults, managed_guild(interaction), NO_DEFAULTS
        )
        await replace(interaction, wording.settings(NO_DEFAULTS))

    async def ask_clear(self, interaction: discord.Interaction) -> None:
        await replace(interaction, wording.confirm_clearing())

    async def clear(self, interaction: discord.Interaction) -> None:
        guild_id, actor = managed_guild(interaction), self.actor_of(interaction)

        def begin() -> None:
            begin_clearing(self.store.jobs, guild_id)
            for driver in ChainDriver.among(self.registry.in_guild(guild_id)):
                if driver.play.best:
                    driver.commit(driver.record.step_for([RecordCleared()], None, actor.now))

        await self.write(begin)
        await self.wait_for_job(CLEAR, guild_id, actor)
        await replace(interaction, Content(_(wording.CLEARED)))

    async def _clear_standings(self, job: Job) -> None:
        await self.registry.jobs.write(clear_standings(self.store.jobs, job), job)
        ChainStore(self.store).roles.catch_up(job.guild_id)

    def _bind_lobbies(self, guild_id: int, defaults: Options, actor: Actor) -> None:
        for driver in GameDriver.among(self.registry.in_guild(guild_id)):
            game = driver.play
            if not (game.started or game.ended):
                options = choose(game.options.players, {}, defaults)
                if options != game.options:
                    driver.bind(actor, options)
