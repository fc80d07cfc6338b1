"""A lobby's menu of games, and its form of options."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import discord

from bot.channel.cog import Presses
from bot.channel.engine.record import Actor, Step
from bot.channel.engine.refusals import OLD_GAME
from bot.errors import Refusal
from bot.features.games.cogs.base import GameCog, check_channel, picked_game
from bot.features.games.engine import lobby
from bot.features.games.engine.record import GameRecord
from bot.features.games.engine.refusals import NO_THREAD_HERE
from bot.features.games.wording import option_form
from bot.platform import forms
from bot.platform.answers import open_form
from bot.platform.buttons import Button
from bot.platform.i18n import _
from referee.clashes import Clash, OptionError
from referee.game.option_rules import adjust
from referee.game.presets import with_preset
from referee.options import PRESETS, Options


class LobbyOptions(GameCog):
    """Lets player 1 change the game without knowing the options of /startgame."""

    def presses(self) -> Presses:
        return {"preset": self.preset, "options": self.open, "set-options": self.submit}

    async def preset(
        self, interaction: discord.Interaction, game_id: int, name: Annotated[str, PRESETS] = ""
    ) -> None:
        """A card from before the menu has a button for each preset, which carries its name."""

        def change(record: GameRecord, actor: Actor) -> Step:
            lobby.check_starter(record, actor)
            options = with_preset(record.play.options, name or picked_game(interaction))
            self._check(interaction, record, options)
            return lobby.change_options(record, actor, options)

        await self.press_in_lobby(change, interaction, game_id)

    async def open(self, interaction: discord.Interaction, game_id: int, _page: int = 0) -> None:
        """A card from the time of two forms has a button for each, which carries its number."""
        # This does not wait for catching up, because a form cannot be deferred.
        if not (driver := self.registry.tables.get(game_id)) or driver.play.ended:
            raise Refusal(OLD_GAME)
        record = self.as_game(driver).record
        options = record.play.options
        lobby.check_starter(record, self.actor_of(interaction))
        # What is wrong whatever is picked is said now. A form can mend the clock and the thread.
        check_channel(interaction, replace(options, timer=0), new_thread=False)
        submit = Button(_("Options"), "set-options", (record.id,))
        allows = partial(self._allows, interaction, record)
        await open_form(
            interaction, option_form.form(options, submit, allows, self._themes(record))
        )

    async def submit(self, interaction: discord.Interaction, game_id: int, implied: str) -> None:
        def change(record: GameRecord, actor: Actor) -> Step:
            lobby.check_starter(record, actor)
            answers = forms.answers(interaction)
            options = option_form.filled_in(
                record.play.options, implied, answers, adjust, self._themes(record)
            )
            self._check(interaction, record, options)
            return lobby.change_options(record, actor, options)

        await self.press_in_lobby(change, interaction, game_id)

    def _themes(self, record: GameRecord) -> list[str]:
        return self.store.house_rules.themes.offered(record.guild_id, record.play.options.language)

    def _allows(
        self, interaction: discord.Interaction, record: GameRecord, name: str, value: Any
    ) -> bool:
        try:
            options = adjust(record.play.options, {name: value})
            self.check_lock(record.guild_id, options)
            if name in ("timer", "twist", "thread"):
                self._check(interaction, record, options)
        except OptionError as error:
            # The same form can add the clock.
            is_locked = self.store.house_rules.is_locked(record.guild_id)
            return error.clash is Clash.FASTER_NEEDS_TIMER and not is_locked
        except Refusal:
            return False
        return len(record.users) <= options.people

    def _check(
        self, interaction: discord.Interaction, record: GameRecord, options: Options
    ) -> None:
        self.check_lock(record.guild_id, options)
        new_thread = record.home_with(options) is None
        if new_thread and not isinstance(interaction.channel, discord.TextChannel):
            raise Refusal(NO_THREAD_HERE)
        check_channel(interaction, options, new_thread=new_thread)
