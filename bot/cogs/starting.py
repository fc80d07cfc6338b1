"""/startgame, the lobby's buttons and Rematch."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from bot.cogs.base import Cog, Computers, Lives, Timer, guild_of, typed_options
from bot.errors import Refusal
from bot.live import permissions
from bot.record import Record
from bot.render import cards, replies
from bot.render.help import OPTIONS
from bot.render.posts import replace, whisper
from bot.table import Table, lobby
from bot.table.clock import now
from referee.demands import shortest_clock
from referee.game import Game
from referee.options import (
    MAX_SEATS,
    Difficulty,
    Mode,
    Options,
    Twist,
    choose,
)


class Starting(Cog):
    async def cog_load(self) -> None:
        self.bot.presses |= {
            "join": partial(self.press, lobby.join),
            "leave": partial(self.press, lobby.leave_lobby),
            "start": partial(self.press, lobby.start_now),
            "rematch": self.rematch,
        }

    @app_commands.command(description="Open a lobby for a game of word chain")
    @app_commands.describe(players=f"How many seats, 1 to {MAX_SEATS}", **OPTIONS)
    async def startgame(
        self,
        interaction: discord.Interaction,
        players: app_commands.Range[int, 1, MAX_SEATS],
        mode: Mode | None = None,
        lives: Lives | None = None,
        timer: Timer | None = None,
        dictionary: bool | None = None,
        computers: Computers | None = None,
        difficulty: Difficulty | None = None,
        twist: Twist | None = None,
        thread: bool | None = None,
    ) -> None:
        defaults = self.store.house_rules.defaults(guild_of(interaction))
        options = choose(players, typed_options(interaction), defaults)
        if thread and not isinstance(interaction.channel, discord.TextChannel):
            raise Refusal(replies.NO_THREAD_HERE)
        if table := await self._waiting_lobby(interaction, options):
            await whisper(interaction, cards.open_lobby(table.record))
        else:
            await self._open(interaction, options)

    async def rematch(self, interaction: discord.Interaction, game_id: int) -> None:
        options = self.store.games.options_of(game_id)
        if not options:
            raise Refusal(replies.OLD_GAME)
        if table := await self._waiting_lobby(interaction, options):
            lobby.join(table, interaction.user.id, interaction.id)
            await whisper(interaction, replies.seated(table.record.seat_of(interaction.user.id)))
        else:
            await self._open(interaction, options)

    async def press(
        self,
        action: Callable[[Table, int, int], None],
        interaction: discord.Interaction,
        game_id: int,
    ) -> None:
        table = await self.hall.pressed(game_id)
        with table.outbox.held():
            action(table, interaction.user.id, interaction.id)
            state = table.outbox.card_state()
            on_card = interaction.message and interaction.message.id == table.record.card_id
            post = cards.card(table.record) if on_card else cards.open_lobby(table.record)
            await replace(interaction, post)
            if on_card:
                # If two answers crossed on the way, this makes the outbox put the card right.
                table.outbox.card_shown = state

    async def _waiting_lobby(
        self, interaction: discord.Interaction, options: Options
    ) -> Table | None:
        """The channel's lobby, if it has one. Whoever opens one next must not await first."""
        channel_id = interaction.channel_id or 0
        await self.hall.current(self.hall.by_channel.get(channel_id))
        table = self.hall.by_channel.get(channel_id)
        if table and table.game.started:
            raise Refusal(replies.GAME_RUNNING)
        return table

    async def _open(self, interaction: discord.Interaction, options: Options) -> None:
        channel = interaction.channel
        assert channel and interaction.guild_id
        new_thread = options.thread and isinstance(channel, discord.TextChannel)
        granted = interaction.app_permissions
        if missing := permissions.missing(granted, channel, new_thread=new_thread):
            raise Refusal(replies.missing_permissions(missing))
        setting = "default_thread_slowmode_delay" if new_thread else "slowmode_delay"
        slow_mode = getattr(channel, setting, 0)
        if options.timer and shortest_clock(options) <= slow_mode:
            raise Refusal(replies.slow_mode(slow_mode, shortest_clock(options)))

        record = Record(
            id=interaction.id,
            guild_id=interaction.guild_id,
            channel_id=channel.id,
            home_id=None if new_thread else channel.id,
            game=Game(options, self.store.house_rules.vocabulary(interaction.guild_id)),
            users=[interaction.user.id],
            active_at=now(),
        )
        table = self.hall.open(record)
        with table.outbox.held():
            lobby.start_if_full(table, interaction.id)
            state = table.outbox.card_state()
            answer = await interaction.response.send_message(**cards.card(record).for_send())
            record.card_id, table.outbox.card_shown = answer.message_id, state
            table.save_place()
