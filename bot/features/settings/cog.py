"""/settings, for people with Manage Server."""

from collections.abc import Callable
from dataclasses import astuple
from typing import Annotated, Any

import discord
from discord import app_commands

from bot.channel.cog import MANAGERS, Cog, Presses, managed_guild
from bot.channel.engine.record import Actor
from bot.db.database import transaction
from bot.db.jobs import Job
from bot.errors import Refusal
from bot.features.endless import ChainDriver, ChainStore
from bot.features.games import GameDriver, option_form
from bot.features.home import Homes, Place, places_meant, zone_label, zones_matching
from bot.features.settings import set_up_form, wording
from bot.features.settings.set_up_form import Picks
from bot.features.standings import CLEAR, begin_clearing, clear_standings
from bot.platform import forms, permissions
from bot.platform.answers import open_form, replace, reply_privately
from bot.platform.buttons import EXPIRED, Button
from bot.platform.command_options import Code, typed, with_options
from bot.platform.content import Content
from bot.platform.i18n import _
from referee.clashes import Clash, OptionError
from referee.endless.events import RecordCleared
from referee.game.defaults import usual_game, with_typed, with_usual_game
from referee.game.option_rules import change_defaults, choose
from referee.options import NO_DEFAULTS, PRESETS, Options


class Settings(Cog):
    """Shows and changes a server's home and its defaults, and clears its standings."""

    async def cog_load(self) -> None:
        self._homes, self._rules = Homes(self.store.db), self.store.house_rules
        self.registry.jobs.handle(CLEAR, self._clear_standings)

    def presses(self) -> Presses:
        return {
            "set-up": self.open_set_up,
            "set-up-again": self.reopen_set_up,
            "save-set-up": self.set_up,
            "defaults": self.open_defaults,
            "set-defaults": self.set_defaults,
            "reset": self.reset,
            "ask-clear": self.ask_clear,
            "clear": self.clear,
        }

    @app_commands.command(description="Set up the morning post and this server's usual game")
    @app_commands.default_permissions(MANAGERS)
    @app_commands.describe(
        home="The channel for the morning post",
        timezone="A city in this server's time zone",
        hour="The hour of the morning post, 0 to 23",
        locked="Make the defaults binding, so that /startgame cannot change them",
    )
    @with_options()
    async def settings(
        self,
        interaction: discord.Interaction,
        home: discord.TextChannel | None = None,
        timezone: str | None = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
        locked: bool | None = None,
        **options: Any,
    ) -> None:
        managed_guild(interaction)
        if home:
            _check_home(interaction, home.id)
        place = None if timezone is None else _place_in(timezone)
        await self._change(
            interaction,
            lambda defaults: with_typed(defaults, typed(options)),
            locked,
            home.id if home else None,
            place,
            hour,
        )
        await reply_privately(interaction, self._summary(interaction, place))

    @settings.autocomplete("timezone")
    async def complete_zone(
        self, interaction: discord.Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        return [app_commands.Choice(name=p.label, value=p.zone) for p in zones_matching(text)]

    async def open_set_up(self, interaction: discord.Interaction) -> None:
        await self.reopen_set_up(interaction, *self._picks(managed_guild(interaction)))

    async def reopen_set_up(
        self,
        interaction: discord.Interaction,
        channel_id: int,
        hour: int,
        language: Code,
        game: Annotated[str, PRESETS],
    ) -> None:
        zone = zone_label(self._homes.of(managed_guild(interaction)).zone)
        channel_id = channel_id if self.bot.get_channel(channel_id) else 0
        picks = Picks(channel_id, hour, language, game)
        await open_form(interaction, set_up_form.form(picks, "" if zone == "UTC" else zone))

    async def set_up(self, interaction: discord.Interaction) -> None:
        answers = forms.answers(interaction)
        picks = set_up_form.picks_in(answers, self._picks(managed_guild(interaction)))
        city = "".join(answers.get("timezone", ())).strip()

        def change(defaults: Options) -> Options:
            return with_typed(with_usual_game(defaults, picks.game), {"language": picks.language})

        try:
            if picks.channel_id:
                _check_home(interaction, picks.channel_id)
            place = _place_in(city) if city else None
        except Refusal as refusal:
            await reply_privately(interaction, set_up_form.try_again(str(refusal), picks))
            return
        await self._change(interaction, change, None, picks.channel_id, place, picks.hour)
        # The form may have been opened from the greeting, which everyone sees.
        is_private = interaction.message and interaction.message.flags.ephemeral
        summary = self._summary(interaction, place)
        await (replace if is_private else reply_privately)(interaction, summary)

    async def open_defaults(self, interaction: discord.Interaction) -> None:
        defaults = self._rules.defaults(guild_id := managed_guild(interaction))
        themes = self._rules.themes.offered(guild_id, defaults.language)

        def allows(name: str, value: Any) -> bool:
            try:
                change_defaults(defaults, {name: value})
            except OptionError as error:
                return error.clash is Clash.FASTER_NEEDS_TIMER  # The same form can add the clock.
            return True

        submit = Button(_("Game defaults"), "set-defaults")
        await open_form(interaction, option_form.form(defaults, submit, allows, themes))

    async def set_defaults(self, interaction: discord.Interaction, implied: str) -> None:
        answers, guild_id = forms.answers(interaction), managed_guild(interaction)

        def change(now: Options) -> Options:
            themes = self._rules.themes.offered(guild_id, now.language)
            return option_form.filled_in(now, implied, answers, change_defaults, themes)

        await self._change(interaction, change)
        await replace(interaction, self._summary(interaction))

    async def reset(self, interaction: discord.Interaction) -> None:
        await self._change(interaction, lambda defaults: NO_DEFAULTS, locked=False)
        await replace(interaction, self._summary(interaction))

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

    async def _change(
        self,
        interaction: discord.Interaction,
        change: Callable[[Options], Options],
        locked: bool | None = None,
        channel_id: int | None = None,
        place: Place | None = None,
        hour: int | None = None,
    ) -> None:
        """Store all of it or nothing. What is None stays as it is."""
        guild_id, actor = managed_guild(interaction), self.actor_of(interaction)

        def save() -> None:
            old, was_locked = self._rules.defaults(guild_id), self._rules.is_locked(guild_id)
            defaults, is_locked = change(old), was_locked if locked is None else locked
            home = self._homes.of(guild_id)
            moved = home.moved(actor.now, channel_id, place.zone if place else None, hour)
            if (astuple(defaults), is_locked, moved) == (astuple(old), was_locked, home):
                return
            with transaction(self.store.db):
                self._rules.set_defaults(guild_id, defaults, is_locked)
                if moved != home:
                    self._homes.save(moved)
            self.bot.dispatch("home_changed")

        await self.write(save)
        if self._rules.is_locked(guild_id):
            await self.write(self._bind_lobbies, guild_id, self._rules.defaults(guild_id), actor)

    def _picks(self, guild_id: int) -> Picks:
        home, defaults = self._homes.of(guild_id), self._rules.defaults(guild_id)
        return Picks(home.channel_id, home.hour, defaults.language, usual_game(defaults))

    def _summary(self, interaction: discord.Interaction, place: Place | None = None) -> Content:
        guild_id, rules = managed_guild(interaction), self._rules
        home, now = self._homes.of(guild_id), self.registry.clock.now()
        defaults, is_locked = rules.defaults(guild_id), rules.is_locked(guild_id)
        return wording.settings(home, defaults, is_locked, now, place)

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


def _check_home(interaction: discord.Interaction, channel_id: int) -> None:
    channel = interaction.guild and interaction.guild.get_channel(channel_id)
    if not channel:
        raise Refusal(EXPIRED)
    if missing := permissions.lacking_in(channel):
        raise Refusal(wording.unusable_home(channel_id, missing))


def _place_in(text: str) -> Place:
    match places_meant(text):
        case []:  # The list has no provinces, so `Toronto, Ontario` is offered `Toronto, Canada`.
            cities = places_meant(text.partition(",")[0])
            raise Refusal(wording.with_places(wording.UNKNOWN_ZONE, cities))
        case [place]:
            return place
        case namesakes:
            raise Refusal(wording.with_places(wording.NAMESAKES, namesakes))
