"""/startgame, the lobby's buttons and Rematch."""

from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.channel.cog import Presses, check_may_speak, guild_of
from bot.channel.engine.refusals import BANNED, OLD_GAME
from bot.channel.opening import fields_for, open_table
from bot.errors import Refusal
from bot.features.games.cogs.base import GameCog, check_channel
from bot.features.games.driver import GameDriver
from bot.features.games.engine import lobby
from bot.features.games.engine.record import GameRecord
from bot.features.games.engine.refusals import ALONE, NO_THREAD_HERE
from bot.features.games.wording import answers, cards
from bot.platform.answers import reply_privately
from bot.platform.command_options import typed, with_options
from referee.game.game import Game
from referee.game.option_rules import choose
from referee.options import MAX_SEATS, PLAYERS_HELP, Options


class Starting(GameCog):
    """Opens lobbies, and seats people in them."""

    def presses(self) -> Presses:
        press = self.press_in_lobby
        return {
            "join": self.join,
            "leave": partial(press, lobby.leave_lobby),
            "start": self.start_now,
            "alone": partial(press, partial(lobby.start_now, even_alone=True)),
            "here": partial(press, lobby.answer_call),
            "free": partial(press, lobby.free_seats),
            "rematch": self.rematch,
        }

    @app_commands.command(description="Open a lobby for a game of word chain")
    @app_commands.describe(players=PLAYERS_HELP)
    @with_options()
    async def startgame(
        self,
        interaction: discord.Interaction,
        players: app_commands.Range[int, 1, MAX_SEATS] | None = None,
        **chosen: Any,
    ) -> None:
        defaults = self.store.house_rules.defaults(guild_of(interaction))
        options = choose(players or 0, typed(chosen), defaults)
        self.check_lock(guild_of(interaction), options)
        if chosen["thread"] and not isinstance(interaction.channel, discord.TextChannel):
            raise Refusal(NO_THREAD_HERE)
        if waiting := await self._open(interaction, options):
            await reply_privately(interaction, cards.open_lobby(waiting.record))

    async def rematch(self, interaction: discord.Interaction, game_id: int) -> None:
        options = self.games.rematch_options(game_id)
        if not options:
            raise Refusal(OLD_GAME)
        self.check_lock(guild_of(interaction), options)
        games = GameDriver.among(self.registry.in_guild(guild_of(interaction)))
        same = (d for d in games if d.record.evening.rematch_of == game_id and not d.play.ended)
        waiting = next(same, None)
        if waiting and waiting.play.started:
            raise Refusal(answers.rematch_running(waiting.record))
        if not (waiting := waiting or await self._open(interaction, options, game_id)):
            return
        if waiting.play.options != options:
            await waiting.learn_names()
            await reply_privately(interaction, cards.open_lobby(waiting.record, is_different=True))
            return
        check_may_speak(interaction, new_thread=waiting.record.home_id is None)
        await self.registry.act(
            waiting, partial(lobby.join, waiting.record, self.actor_of(interaction))
        )
        await reply_privately(interaction, answers.seated(waiting.record, interaction.user.id))

    async def join(self, interaction: discord.Interaction, game_id: int) -> None:
        driver = await self.game_of(interaction, game_id)
        check_may_speak(interaction, new_thread=driver.record.home_id is None)
        await self.press_in_lobby(lobby.join, interaction, game_id)

    async def start_now(self, interaction: discord.Interaction, game_id: int) -> None:
        try:
            await self.press_in_lobby(lobby.start_now, interaction, game_id)
        except Refusal as refusal:
            if refusal.args != (ALONE,):
                raise
            await reply_privately(interaction, cards.alone(game_id))

    async def _open(
        self, interaction: discord.Interaction, options: Options, rematch_of: int | None = None
    ) -> GameDriver | None:
        """Open a lobby, or else give the one that is already waiting here."""
        new_lobby = partial(self._new_lobby, interaction, options, rematch_of)
        if not (other := await open_table(self.registry, interaction, new_lobby)):
            return None
        if other.play.started:
            raise Refusal(other.wording.channel_is_taken)
        await other.learn_names()
        return self.as_game(other)

    def _new_lobby(
        self, interaction: discord.Interaction, options: Options, rematch_of: int | None
    ) -> GameDriver:
        guild_id, store = guild_of(interaction), self.store
        if interaction.user.id in store.bans.of(guild_id):
            raise Refusal(BANNED)
        new_thread = options.thread and isinstance(interaction.channel, discord.TextChannel)
        check_channel(interaction, options, new_thread=new_thread)
        known = fields_for(
            guild_id, interaction.channel_id or 0, interaction.id, self.registry.clock.now()
        )
        known |= {"home_id": None} if new_thread else {}
        record = GameRecord(
            play=Game(options, store.house_rules.vocabulary(guild_id, options.language)),
            users=[interaction.user.id],
            banned=store.bans.of(guild_id),
            **known,
        )
        self.games.create(record, rematch_of)
        return self.drive(record)
