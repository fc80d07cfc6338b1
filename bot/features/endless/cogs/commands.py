"""/endless, for moderators."""

from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, Literal

import discord
from discord import app_commands

from bot.channel.cog import MODERATORS, Cog, Presses, moderated_guild
from bot.channel.engine.actions import check_is_in_time
from bot.channel.engine.record import Step
from bot.channel.engine.refusals import MOVED_ON
from bot.channel.opening import open_table
from bot.channel.wording import replies
from bot.errors import Refusal
from bot.features.endless.cogs import exporting, role_choices
from bot.features.endless.cogs.arrivals import (
    IMPORT,
    RESTORE,
    bring,
    new_record,
    place_for_a_chain,
)
from bot.features.endless.cogs.importing import Importer
from bot.features.endless.cogs.typed_options import typed_over, with_chain_options
from bot.features.endless.driver import ChainDriver
from bot.features.endless.engine import actions
from bot.features.endless.engine.past_runs import PastRun
from bot.features.endless.engine.refusals import NOTHING_TO_RESTORE
from bot.features.endless.store.chains import ChainStore
from bot.features.endless.store.imports import IMPORT_WORDS
from bot.features.endless.store.roles import CHANGE_ROLES
from bot.features.endless.wording import answers, rewards
from bot.features.endless.wording.table import PARDON
from bot.platform.answers import acknowledge, replace, reply_privately
from bot.platform.buttons import MOST_CHOICES
from bot.platform.command_options import typed
from bot.platform.content import Content
from bot.platform.i18n import code_of, use_locale


class EndlessChains(Cog):
    """Starts, changes, stops and restores endless chains, and moves them in and out."""

    endless = app_commands.Group(
        name="endless", description="A chain that anyone may add to", default_permissions=MODERATORS
    )

    async def cog_load(self) -> None:
        self._chains, self._importer = ChainStore(self.store), Importer(self.registry)

    @Cog.listener()
    async def on_ready(self) -> None:
        """An import that goes on after a restart has to know its channel."""
        self.registry.jobs.handle(IMPORT_WORDS, self._importer.run)

    def presses(self) -> Presses:
        agreements = {action: partial(self.agree, action) for action in (RESTORE, IMPORT)}
        return {**agreements, PARDON: self.pardon}

    @endless.command(description="Make this channel an endless chain")
    @app_commands.describe(
        dictionary="Real words only; on if left out",
        saves="How many saves the chain can hold, 0 to 10; 3 if left out",
    )
    @with_chain_options()
    async def start(self, interaction: discord.Interaction, **chosen: Any) -> None:
        place = await place_for_a_chain(interaction)
        options = typed_over(self.store.house_rules, place.guild_id, chosen)

        def new_chain() -> ChainDriver:
            self._chains.create(record := new_record(self.registry, place, options))
            return self.registry.add(ChainDriver(record, self.registry.services))

        if other := await open_table(self.registry, interaction, new_chain):
            raise Refusal(other.wording.channel_is_taken)

    @endless.command(name="set", description="Change this chain's options, and keep its words")
    @with_chain_options(language=False)
    async def change(self, interaction: discord.Interaction, **chosen: Any) -> None:
        driver = self._chain(interaction)

        def change() -> Step | None:
            options = typed_over(
                self.store.house_rules, driver.record.guild_id, chosen, driver.play.options
            )
            return actions.change_options(driver.record, self.actor_of(interaction), options)

        if typed(chosen):
            await self.registry.current(driver)
            await self.registry.act(driver, change)
        await reply_privately(interaction, answers.options(driver.play.options))

    @endless.command(description="End or pause this channel's chain; its record is kept")
    async def stop(self, interaction: discord.Interaction) -> None:
        driver, actor = self._chain(interaction), self.actor_of(interaction)
        await self.registry.act(driver, partial(actions.stop, driver.record, actor))
        await reply_privately(interaction, replies.STOPPED)

    @endless.command(description="Bring back a chain that was broken, stopped or dropped")
    @app_commands.describe(chain="Which one; the longest if left out")
    async def restore(self, interaction: discord.Interaction, chain: str = "") -> None:
        past = self._named(interaction, chain)
        place = await place_for_a_chain(interaction)
        await reply_privately(interaction, await bring(self.registry, place, RESTORE, past.id))

    @endless.command(description="Download this chain's words and the server's standings, as CSV")
    @app_commands.describe(chain="One that has ended, in place of the running one")
    async def export(self, interaction: discord.Interaction, chain: str = "") -> None:
        guild_id = moderated_guild(interaction)
        await acknowledge(interaction)
        driver, files, text = self.registry.by_channel.get(interaction.channel_id or 0), [], ""
        past = self._named(interaction, chain) if chain else self._last_ended(interaction)
        if isinstance(driver, ChainDriver) and driver.play.chain.length and not chain:
            game, run = driver.play, driver.play.saved_run
            files = await exporting.word_files(
                self.registry, driver.record.id, run, game.vocabulary
            )
            text = answers.exported_running() if past and past.run.length > run.length else ""
        elif past:
            vocabulary = self.store.house_rules.vocabulary(guild_id, past.options.language)
            vocabulary = vocabulary.under(past.options.theme)
            files = await exporting.word_files(self.registry, past.game_id, past.run, vocabulary)
            text = answers.choice(past, vocabulary, self.registry.clock.now())
        files.append(await exporting.standings_file(self.registry, guild_id))
        await reply_privately(interaction, Content(text), files)

    @restore.autocomplete("chain")
    @export.autocomplete("chain")
    async def offer(
        self, interaction: discord.Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        with suppress(Refusal), use_locale(code_of(interaction.locale)):
            found = self._restorable(interaction, text)
            return [app_commands.Choice(name=name, value=f"#{past.id}") for name, past in found]
        return []

    @endless.command(name="import", description="Start a chain from a list of used words")
    @app_commands.describe(file="A word on each line, or a CSV with a column of words")
    @with_chain_options()
    async def import_(
        self, interaction: discord.Interaction, file: discord.Attachment, **chosen: Any
    ) -> None:
        moderated_guild(interaction)
        await acknowledge(interaction)
        place = await place_for_a_chain(interaction)
        await reply_privately(interaction, await self._importer.begin(place, file, chosen))

    async def agree(
        self, action: str, interaction: discord.Interaction, key: int, *about: int
    ) -> None:
        place = await place_for_a_chain(interaction)
        await replace(interaction, await bring(self.registry, place, action, key, about))

    async def pardon(self, interaction: discord.Interaction, chain_id: int, slip_id: int) -> None:
        assert interaction.message
        actor, verdict_id = self.actor_of(interaction), interaction.message.id
        check_is_in_time(actor, verdict_id)
        driver = await self.registry.current(self.registry.tables.get(chain_id))
        if not isinstance(driver, ChainDriver):
            raise Refusal(MOVED_ON)
        step_for = partial(actions.pardon, driver.record, actor, slip_id, verdict_id)
        await self.registry.act(driver, step_for)
        await acknowledge(interaction)

    @endless.command(description="Show or choose the roles that chains give")
    @app_commands.describe(
        reliable="For those with many words and few mistakes",
        breaker="For whoever last broke a chain",
        leader="For whoever has the most karma",
        off="Switch this role off, and take it back from those who have it",
    )
    async def roles(
        self,
        interaction: discord.Interaction,
        reliable: discord.Role | None = None,
        breaker: discord.Role | None = None,
        leader: discord.Role | None = None,
        off: Literal["reliable", "breaker", "leader", "all"] | None = None,
    ) -> None:
        guild_id, actor = moderated_guild(interaction), self.actor_of(interaction)
        given = typed({"reliable": reliable, "breaker": breaker, "leader": leader})
        if given or off or self._chains.roles.is_stuck(guild_id):
            await self.write(role_choices.choose, self._chains.roles, interaction, given, off)
            await self.wait_for_job(CHANGE_ROLES, guild_id, actor)
        await reply_privately(interaction, rewards.roles(self._chains.roles.chosen(guild_id)))

    def _chain(self, interaction: discord.Interaction) -> ChainDriver:
        moderated_guild(interaction)
        driver = self.registry.by_channel.get(interaction.channel_id or 0)
        if not isinstance(driver, ChainDriver):
            raise Refusal(replies.NO_CHAIN)
        return driver

    def _restorable(self, interaction: discord.Interaction, text: str) -> list[tuple[str, PastRun]]:
        """The longest runs whose line holds this text, or the one that a choice names."""
        guild_id, now = moderated_guild(interaction), self.registry.clock.now()
        runs = self._chains.runs.restorable(guild_id, interaction.channel_id or 0, now)
        words = partial(self.store.house_rules.vocabulary, guild_id)
        vocabularies = {code: words(code) for code in {past.options.language for past in runs}}
        lines = (
            (answers.choice(past, vocabularies[past.options.language], now), past) for past in runs
        )
        wanted = text.strip().casefold()
        found = (
            (line, past)
            for line, past in lines
            if wanted == f"#{past.id}" or wanted in line.casefold()
        )
        return list(islice(found, MOST_CHOICES))

    def _named(self, interaction: discord.Interaction, text: str) -> PastRun:
        for _, past in self._restorable(interaction, text):
            return past
        raise Refusal(NOTHING_TO_RESTORE)

    def _last_ended(self, interaction: discord.Interaction) -> PastRun | None:
        place = moderated_guild(interaction), interaction.channel_id or 0
        runs = self._chains.runs.restorable(*place, self.registry.clock.now())
        return max(runs, key=lambda past: (past.ended_at, past.id), default=None)
