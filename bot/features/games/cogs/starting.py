"""/startgame, the lobby's buttons, and the ways from an ending to the next game."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Literal

import discord
from discord import app_commands

from bot.channel.cog import Presses, check_may_speak, guild_of
from bot.channel.engine.refusals import BANNED, OLD_GAME
from bot.channel.opening import fields_for, open_table
from bot.errors import Refusal
from bot.features.calls import call_subscribers
from bot.features.games.cogs.base import GameCog, check_channel, picked_game
from bot.features.games.driver import GameDriver
from bot.features.games.engine import lobby, planned, sides
from bot.features.games.engine.clock import PATIENCE
from bot.features.games.engine.record import GameRecord
from bot.features.games.engine.refusals import ALONE, BLOCKED_TOPIC, NO_THREAD_HERE
from bot.features.games.wording import answers, cards, next_game
from bot.platform.answers import replace, reply_privately
from bot.platform.command_options import typed, with_options
from bot.platform.i18n import _
from bot.times import time_of
from referee.game.option_rules import choose
from referee.game.presets import as_chosen, for_next_game
from referee.game.topic import is_refused, new_game
from referee.options import (
    GAME_OPTIONS,
    MAX_SEATS,
    MAX_STARTS_IN,
    PLAYERS_HELP,
    STARTS_IN_HELP,
    Options,
)

MOST_INVITATIONS_KEPT = 200


class Starting(GameCog):
    """Opens lobbies, and seats people in them."""

    @cached_property
    def _invitations(self) -> deque[tuple[int, Options]]:
        """The latest endings that have called their players to a game. None does that twice."""
        return deque(maxlen=MOST_INVITATIONS_KEPT)

    def presses(self) -> Presses:
        press = self.press_in_lobby
        return {
            "play-now": self.play_now,
            "join": self.join,
            "leave": partial(press, lobby.leave_lobby),
            "start": self.start_now,
            "alone": partial(press, partial(lobby.start_now, even_alone=True)),
            "here": self.answer_call,
            "free": partial(press, lobby.free_seats),
            "side": self.switch_sides,
            "rematch": self.rematch,
            "next-game": self.another_game,
        }

    @app_commands.command(description="Open a lobby for a game of word chain")
    @app_commands.describe(players=PLAYERS_HELP, starts_in=STARTS_IN_HELP)
    @with_options(*GAME_OPTIONS)
    async def startgame(
        self,
        interaction: discord.Interaction,
        players: app_commands.Range[int, 1, MAX_SEATS] | None = None,
        starts_in: app_commands.Range[int, 1, MAX_STARTS_IN] | None = None,
        **chosen: Any,
    ) -> None:
        if topic := chosen.get("topic"):
            # One line, with nothing that is invisible or turns text round.
            chosen["topic"] = "".join(filter(str.isprintable, " ".join(topic.split()))).strip()
        await self._start(interaction, players or 0, typed(chosen), starts_in or 0)

    async def play_now(self, interaction: discord.Interaction) -> None:
        """This button does what a bare /startgame does."""
        await self._start(interaction, 0, {})

    async def rematch(self, interaction: discord.Interaction, game_id: int) -> None:
        await self._follow(interaction, game_id, self._options_of(game_id))

    async def another_game(self, interaction: discord.Interaction, game_id: int) -> None:
        defaults = self.store.house_rules.defaults(guild_of(interaction))
        options = for_next_game(self._options_of(game_id), picked_game(interaction), defaults)
        await self._follow(interaction, game_id, options)

    async def join(self, interaction: discord.Interaction, game_id: int) -> None:
        record, user_id = (await self.game_of(interaction, game_id)).record, interaction.user.id
        if await self._tell_if_seated(interaction, record):
            return
        check_may_speak(interaction, new_thread=record.home_id is None)
        await self.press_in_lobby(lobby.join, interaction, game_id)
        if not record.play.started and sides.side_of(record, user_id):
            await reply_privately(interaction, answers.with_team(record, user_id))

    async def answer_call(self, interaction: discord.Interaction, game_id: int) -> None:
        """Someone with no seat, who may have lost it by answering late, takes one."""
        if (await self.game_of(interaction, game_id)).record.has_sat(interaction.user.id):
            await self.press_in_lobby(lobby.answer_call, interaction, game_id)
        else:
            await self.join(interaction, game_id)

    async def switch_sides(
        self, interaction: discord.Interaction, game_id: int, side: Literal["1", "2"]
    ) -> None:
        """The button names the side to go to, so a double tap does not switch back."""
        driver, actor = await self.game_of(interaction, game_id), self.actor_of(interaction)
        record = driver.record
        await self.registry.act(driver, partial(lobby.switch_sides, record, actor, int(side)))
        await replace(interaction, answers.seated(record, actor.user))

    async def start_now(self, interaction: discord.Interaction, game_id: int) -> None:
        try:
            await self.press_in_lobby(lobby.start_now, interaction, game_id)
        except Refusal as refusal:
            if refusal.args != (ALONE,):
                raise
            await reply_privately(interaction, cards.alone(game_id))

    async def _start(
        self,
        interaction: discord.Interaction,
        players: int,
        chosen: Mapping[str, Any],
        starts_in: int = 0,
    ) -> None:
        defaults = self.store.house_rules.defaults(guild_of(interaction))
        options = as_chosen(choose(players, chosen, defaults), chosen)
        self.check_lock(guild_of(interaction), options)
        if chosen.get("thread") and not isinstance(interaction.channel, discord.TextChannel):
            raise Refusal(NO_THREAD_HERE)
        if waiting := await self._open(interaction, options, starts_in=starts_in):
            await reply_privately(interaction, cards.in_the_way(waiting.record))
        else:
            self._call_subscribers(interaction)

    def _call_subscribers(
        self, interaction: discord.Interaction, invited: Sequence[int] = ()
    ) -> None:
        if opened := self.registry.tables.get(interaction.id):
            call_subscribers(self.registry.services, interaction, opened.record, invited)

    def _options_of(self, game_id: int) -> Options:
        if options := self.games.rematch_options(game_id):
            return options
        raise Refusal(OLD_GAME)

    async def _follow(
        self, interaction: discord.Interaction, game_id: int, options: Options
    ) -> None:
        """Open the lobby that follows a game, or join it if it is open with these options."""
        self.check_lock(guild_of(interaction), options)
        games = GameDriver.among(self.registry.in_guild(guild_of(interaction)))
        same = (d for d in games if d.record.evening.rematch_of == game_id and not d.play.ended)
        waiting = next(same, None)
        if waiting and waiting.play.started:
            raise Refusal(answers.rematch_running(waiting.record, interaction.user.id))
        ending = interaction.message
        assert ending
        just_played = self._just_played(interaction, game_id, options)
        invited = [] if (ending.id, options) in self._invitations else just_played
        if not (waiting := waiting or await self._open(interaction, options, game_id, invited)):
            self._invitations.append((ending.id, options))
            self._call_subscribers(interaction, just_played)
            return
        if waiting.play.options != options or waiting.play.starts_at:
            await waiting.learn_names()
            await reply_privately(interaction, cards.in_the_way(waiting.record, is_different=True))
            return
        if await self._tell_if_seated(interaction, waiting.record):
            return
        check_may_speak(interaction, new_thread=waiting.record.home_id is None)
        await self.registry.act(
            waiting, partial(lobby.join, waiting.record, self.actor_of(interaction))
        )
        await reply_privately(interaction, answers.seated(waiting.record, interaction.user.id))

    def _just_played(
        self, interaction: discord.Interaction, game_id: int, options: Options
    ) -> list[int]:
        """The others who played a game, unless it ended so long ago that they have moved on."""
        assert interaction.message
        if time_of(interaction.id) - time_of(interaction.message.id) > PATIENCE[options.pace].game:
            return []
        banned = self.store.bans.of(guild_of(interaction))
        users = filter(None, self.store.users(game_id))
        return [user for user in users if user != interaction.user.id and user not in banned]

    async def _tell_if_seated(self, interaction: discord.Interaction, record: GameRecord) -> bool:
        """Answer someone who asks for a seat in a lobby where they have one."""
        user_id = interaction.user.id
        if planned.is_called(record, user_id):
            return False  # Their press is an answer.
        if is_seated := record.has_sat(user_id) and not record.play.started:
            text = _(lobby.already_seated(record))
            await reply_privately(interaction, answers.with_team(record, user_id, text))
        return is_seated

    async def _open(
        self,
        interaction: discord.Interaction,
        options: Options,
        rematch_of: int | None = None,
        invited: Sequence[int] = (),
        starts_in: int = 0,
    ) -> GameDriver | None:
        """Open a lobby, or else give the one that is already waiting here."""
        new_lobby = partial(self._new_lobby, interaction, options, rematch_of, starts_in)
        heading = next_game.invitation(options.language, invited)
        if rematch_of and options.theme == "none" and self.games.had_a_theme(rematch_of):
            heading = [*heading, next_game.theme_is_gone(options.language)]
        if not (other := await open_table(self.registry, interaction, new_lobby, heading)):
            return None
        if other.play.started:
            raise Refusal(other.wording.channel_is_taken)
        await other.learn_names()
        return self.as_game(other)

    def _new_lobby(
        self,
        interaction: discord.Interaction,
        options: Options,
        rematch_of: int | None,
        starts_in: int,
    ) -> GameDriver:
        guild_id, store = guild_of(interaction), self.store
        if interaction.user.id in store.bans.of(guild_id):
            raise Refusal(BANNED)
        if is_refused(options.topic, store.house_rules.vocabulary(guild_id, options.language)):
            raise Refusal(BLOCKED_TOPIC)
        new_thread = options.thread and isinstance(interaction.channel, discord.TextChannel)
        check_channel(interaction, options, new_thread=new_thread)
        known = fields_for(
            guild_id, interaction.channel_id or 0, interaction.id, self.registry.clock.now()
        )
        known |= {"home_id": None} if new_thread else {}
        record = GameRecord(
            play=new_game(options, store.house_rules.vocabulary(guild_id, options.language)),
            users=[interaction.user.id],
            banned=store.bans.of(guild_id),
            **known,
        )
        self.games.create(
            record, rematch_of, planned.plan(record, starts_in) if starts_in else None
        )
        return self.drive(record)
