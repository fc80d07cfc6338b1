"""What the cogs of games share."""

from collections.abc import Callable

import discord

from bot.channel.cog import Cog, check_may_speak
from bot.channel.driver import Driver
from bot.channel.engine.inputs import CardShown
from bot.channel.engine.record import Actor, Step
from bot.channel.wording import replies
from bot.errors import Refusal
from bot.features.games.driver import GameDriver
from bot.features.games.engine.record import GameRecord
from bot.features.games.store import GameStore
from bot.features.games.wording import answers, cards
from bot.platform import permissions
from bot.platform.answers import in_language_of_message, replace
from bot.platform.buttons import EXPIRED, picked
from bot.platform.content import Content
from referee.game.game import shortest_clock
from referee.game.option_rules import choose
from referee.options import GAME_OPTIONS, PRESETS, Options


class GameCog(Cog):
    """Finds the game that a command or a button means, and takes its steps."""

    @property
    def games(self) -> GameStore:
        return GameStore(self.store)

    def drive(self, record: GameRecord) -> GameDriver:
        return self.registry.add(GameDriver(record, self.registry.services))

    async def game_of(self, interaction: discord.Interaction, game_id: int = 0) -> GameDriver:
        """A button names its game, and a command means the channel's."""
        return self.as_game(await self.table_of(interaction, game_id))

    def as_game(self, driver: Driver) -> GameDriver:
        if not isinstance(driver, GameDriver):
            raise Refusal(driver.wording.channel_is_taken)
        return driver

    async def press_in_lobby(
        self,
        action: Callable[[GameRecord, Actor], Step],
        interaction: discord.Interaction,
        game_id: int,
    ) -> None:
        """Take the step of a lobby's button, and answer with the card as it then is."""
        driver, actor = await self.game_of(interaction, game_id), self.actor_of(interaction)
        record = driver.record
        with driver.held():
            await self.registry.act(driver, lambda: action(record, actor))
            await driver.learn_names()
            state = record.card_state
            on_card = interaction.message and interaction.message.id == record.card_id
            await replace(
                interaction, cards.card(record) if on_card else _copy(interaction, record)
            )
            if on_card:
                # If two answers crossed on the way, this makes the table put the card right.
                driver.receive(CardShown(state))

    def check_lock(self, guild_id: int, options: Options) -> None:
        rules = self.store.house_rules
        if rules.is_locked(guild_id):
            binding = choose(options.players, {}, rules.defaults(guild_id))
            if names := [n for n in GAME_OPTIONS if getattr(options, n) != getattr(binding, n)]:
                raise Refusal(answers.locked(names))


def picked_game(interaction: discord.Interaction) -> str:
    """The preset that was picked from a menu of games."""
    if (name := picked(interaction)) not in PRESETS:
        raise Refusal(EXPIRED)
    return name


def _copy(interaction: discord.Interaction, record: GameRecord) -> Content:
    """What takes the place of a private copy of the card, or of a roll call in the channel."""
    with in_language_of_message(interaction, record.play.options.language):
        return cards.open_lobby(record)


def check_channel(interaction: discord.Interaction, options: Options, *, new_thread: bool) -> None:
    """Refuse what the bot lacks a permission for, and a clock that is shorter than slow mode."""
    granted, channel = interaction.app_permissions, interaction.channel
    if missing := permissions.missing(granted, channel, new_thread=new_thread):
        raise Refusal(replies.missing_permissions(missing))
    check_may_speak(interaction, new_thread=new_thread)
    setting = "default_thread_slowmode_delay" if new_thread else "slowmode_delay"
    delay = getattr(channel, setting, 0)
    # Whoever else joins and is slowed has the delay added to each turn.
    is_slowed = not interaction.permissions.bypass_slowmode
    if is_slowed and options.timer and shortest_clock(options) <= delay:
        raise Refusal(answers.slow_mode(delay, options))
