"""/endless, for moderators."""

from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, Literal, TypeGuard

import discord
from discord import app_commands

from bot.cogs import chain_files, chain_roles
from bot.cogs.base import MODERATORS, Cog, moderated_guild
from bot.cogs.chain_options import typed_over, with_chain_options, within_lock
from bot.cogs.opening import open_chain, open_table
from bot.cogs.options import typed
from bot.live.answers import acknowledge, reply_privately
from bot.live.driver import Driver
from bot.render import chains as wording
from bot.render import karma, replies
from bot.render.i18n import code_of, use_locale
from bot.render.messages import Content
from bot.table import chains, lobby
from bot.table.history import PastRun
from bot.table.record import Record, Step
from bot.table.refusals import Reason, Refusal
from bot.table.word_file import MOST_BYTES, WordFile
from referee.events import Ended, Ending
from referee.modes.mode import Action
from referee.options import Options

MOST_CHOICES = 25


def _is_chain(driver: Driver | None) -> TypeGuard[Driver]:
    return driver is not None and Action.MODERATE in driver.game.mode.actions


class EndlessChains(Cog):
    """Starts, changes, stops and restores endless chains, and moves them in and out."""

    endless = app_commands.Group(
        name="endless", description="A chain that anyone may add to", default_permissions=MODERATORS
    )

    @endless.command(description="Make this channel an endless chain")
    @app_commands.describe(
        dictionary="Real words only; on if left out",
        saves="How many saves the chain can hold, 0 to 10; 3 if left out",
    )
    @with_chain_options()
    async def start(self, interaction: discord.Interaction, **chosen: Any) -> None:
        await open_table(
            self.registry, interaction, typed_over(self.store.house_rules, interaction, chosen)
        )

    @endless.command(name="set", description="Change this chain's options, and keep its words")
    @with_chain_options(language=False)
    async def change(self, interaction: discord.Interaction, **chosen: Any) -> None:
        driver = self._chain(interaction)

        def change(record: Record) -> Step:
            options = typed_over(self.store.house_rules, interaction, chosen, record.game.options)
            return chains.change_options(record, self.actor_of(interaction), options)

        if typed(chosen):
            await self.registry.current(driver)
            await self.registry.act(driver, change)
        await reply_privately(interaction, wording.options(driver.game.options))

    @endless.command(description="End or pause this channel's chain; its record is kept")
    async def stop(self, interaction: discord.Interaction) -> None:
        await self._stop(interaction, self._chain(interaction))
        await reply_privately(interaction, replies.STOPPED)

    @endless.command(description="Bring back a chain that was broken, stopped or dropped")
    @app_commands.describe(chain="Which one; the longest if left out")
    async def restore(self, interaction: discord.Interaction, chain: str = "") -> None:
        if not (found := self._restorable(interaction, chain)):
            raise Refusal(Reason.NOTHING_TO_RESTORE)
        (_, past), *_ = found
        driver = await self._running(interaction, past.options.language)
        driver = driver or await self._open(
            interaction, within_lock(self.store.house_rules, interaction, past.options)
        )
        actor = self.actor_of(interaction)

        def restore(record: Record) -> Step:
            # Another moderator may have been quicker.
            for _, same in self._restorable(interaction, f"#{past.id}"):
                return chains.restore(record, actor, same)
            raise Refusal(Reason.NOTHING_TO_RESTORE)

        dropped = driver.game.chain.length
        await self.registry.act(driver, restore)
        await reply_privately(interaction, Content(wording.restored(dropped)))

    @restore.autocomplete("chain")
    async def offer(
        self, interaction: discord.Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        with suppress(Refusal), use_locale(code_of(interaction.locale)):
            found = self._restorable(interaction, text)
            return [app_commands.Choice(name=name, value=f"#{past.id}") for name, past in found]
        return []

    @endless.command(description="Download this chain's words and the server's standings, as CSV")
    async def export(self, interaction: discord.Interaction) -> None:
        guild_id, channel_id = moderated_guild(interaction), interaction.channel_id or 0
        await acknowledge(interaction)
        driver, files = self.registry.by_channel.get(channel_id), []
        if _is_chain(driver):
            game = driver.game
            files = await chain_files.word_files(
                self.registry, driver.record.id, game.checkpoint.run, game.vocabulary
            )
        elif runs := self.store.runs.restorable(guild_id, channel_id, self.registry.clock.now()):
            past = max(runs, key=lambda past: (past.ended_at, past.id))
            vocabulary = self.store.house_rules.vocabulary(guild_id, past.options.language)
            files = await chain_files.word_files(self.registry, past.game_id, past.run, vocabulary)
        files.append(await chain_files.standings_file(self.registry, guild_id))
        await reply_privately(interaction, Content(), files)

    @endless.command(name="import", description="Start a chain from a list of used words")
    @app_commands.describe(file="A word on each line, or a CSV with a column of words")
    @with_chain_options()
    async def import_(
        self, interaction: discord.Interaction, file: discord.Attachment, **chosen: Any
    ) -> None:
        guild_id = moderated_guild(interaction)
        if file.size > MOST_BYTES:
            raise Refusal(Reason.FILE_TOO_LARGE)
        await acknowledge(interaction)
        here = self.registry.by_channel.get(interaction.channel_id or 0)
        base = (
            within_lock(self.store.house_rules, interaction, here.game.options)
            if _is_chain(here)
            else None
        )
        options = typed_over(self.store.house_rules, interaction, chosen, base)
        words = WordFile(await file.read(), self.store.games.new_game(guild_id, options))
        await chain_files.in_turns(words.read())
        driver = await self._running(interaction, options.language)
        if driver and options != driver.game.options:
            await self.registry.act(
                driver,
                partial(chains.change_options, actor=self.actor_of(interaction), options=options),
            )
        driver = driver or await self._open(interaction, options)
        with driver.held():
            await chain_files.import_words(self.registry, driver, words, interaction.id)
        await reply_privately(interaction, Content(wording.imported(words)))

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
        if given or off or self.store.roles.is_stuck(guild_id):
            await self.write(chain_roles.choose, self.store.roles, interaction, given, off)
            await self.tidy(actor)
        await reply_privately(interaction, karma.roles(self.store.roles.chosen(guild_id)))

    def _chain(self, interaction: discord.Interaction) -> Driver:
        moderated_guild(interaction)
        driver = self.registry.by_channel.get(interaction.channel_id or 0)
        if not _is_chain(driver):
            raise Refusal(replies.NO_CHAIN)
        return driver

    def _restorable(self, interaction: discord.Interaction, text: str) -> list[tuple[str, PastRun]]:
        """The longest runs whose line holds this text, or the one that a choice names."""
        guild_id, now = moderated_guild(interaction), self.registry.clock.now()
        runs = self.store.runs.restorable(guild_id, interaction.channel_id or 0, now)
        words = partial(self.store.house_rules.vocabulary, guild_id)
        vocabularies = {code: words(code) for code in {past.options.language for past in runs}}
        lines = (
            (wording.choice(past, vocabularies[past.options.language], now), past) for past in runs
        )
        wanted = text.strip().casefold()
        found = (
            (line, past)
            for line, past in lines
            if wanted == f"#{past.id}" or wanted in line.casefold()
        )
        return list(islice(found, MOST_CHOICES))

    async def _running(self, interaction: discord.Interaction, language: str) -> Driver | None:
        """The channel's chain, if it is in this language. A game in its place is refused."""
        driver = await self.registry.current(
            self.registry.by_channel.get(interaction.channel_id or 0)
        )
        if driver:
            self.check_offers(interaction, driver, Action.MODERATE)
        return driver if driver and driver.game.options.language == language else None

    async def _open(self, interaction: discord.Interaction, options: Options) -> Driver:
        """Open a chain. One in another language is stopped first, and can be restored later."""
        if interaction.channel_id in self.registry.by_channel:
            await self._stop(interaction, self._chain(interaction))
        return await open_chain(self.registry, interaction, options)

    async def _stop(self, interaction: discord.Interaction, driver: Driver) -> None:
        actor = self.actor_of(interaction)
        await self.registry.act(driver, lambda r: lobby.step_by(r, [Ended(Ending.STOPPED)], actor))
