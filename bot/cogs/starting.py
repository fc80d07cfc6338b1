"""/startgame, the lobby's buttons and Rematch."""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.cogs.base import Cog, Presses, guild_of, typed, with_options
from bot.live import permissions
from bot.live.driver import Driver
from bot.render import cards, replies
from bot.render.posts import replace, whisper
from bot.table import lobby
from bot.table.notices import No, Refusal
from bot.table.record import Bookmark, Record, Step
from bot.table.states import Part
from referee.demands import shortest_clock
from referee.game import Game
from referee.options import MAX_SEATS, PRESETS, Options, choose


class Starting(Cog):
    def presses(self) -> Presses:
        return {
            "join": partial(self.press, lobby.join),
            "leave": partial(self.press, lobby.leave_lobby),
            "start": self.start_now,
            "alone": partial(self.press, partial(lobby.start_now, even_alone=True)),
            "here": partial(self.press, lobby.answer_call),
            "free": partial(self.press, lobby.free_seats),
            "preset": self.preset,
            "rematch": self.rematch,
        }

    @app_commands.command(description="Open a lobby for a game of word chain")
    @app_commands.describe(
        players=f"How many seats, 1 to {MAX_SEATS}; leave it out to let anyone join"
    )
    @with_options
    async def startgame(
        self,
        interaction: discord.Interaction,
        players: app_commands.Range[int, 1, MAX_SEATS] | None = None,
        **chosen: Any,
    ) -> None:
        defaults = self.store.house_rules.defaults(guild_of(interaction))
        options = choose(players or 0, typed(chosen), defaults)
        if chosen["thread"] and not isinstance(interaction.channel, discord.TextChannel):
            raise Refusal(replies.NO_THREAD_HERE)
        if waiting := await self._open(interaction, options):
            await whisper(interaction, cards.open_lobby(waiting.record))

    async def rematch(self, interaction: discord.Interaction, game_id: int) -> None:
        options = self.store.games.options_of(game_id)
        if not options:
            raise Refusal(No.OLD_GAME)
        same = [d for d in self.hall.in_guild(guild_of(interaction)) if not d.game.ended]
        waiting = next((d for d in same if d.record.rematch_of == game_id), None)
        if waiting and waiting.game.started:
            raise Refusal(replies.rematch_running(waiting.record))
        if not (waiting := waiting or await self._open(interaction, options, game_id)):
            return
        if waiting.game.options != options:
            await whisper(interaction, cards.open_lobby(waiting.record, is_different=True))
            return
        await self.hall.act(waiting, partial(lobby.join, act=self.act_of(interaction)))
        await whisper(interaction, replies.seated(waiting.record, interaction.user.id))

    async def start_now(self, interaction: discord.Interaction, game_id: int) -> None:
        try:
            await self.press(lobby.start_now, interaction, game_id)
        except Refusal as refusal:
            if refusal.why is not No.ALONE:
                raise
            await whisper(interaction, cards.alone(game_id))

    async def preset(self, interaction: discord.Interaction, game_id: int, number: int) -> None:
        def change(record: Record, act: lobby.Act) -> Step:
            kept = Options(0, thread=record.game.options.thread, pace=record.game.options.pace)
            options = choose(0, {**[*PRESETS.values()][number], "pace": kept.pace}, kept)
            return lobby.change_options(record, act, options)

        await self.press(change, interaction, game_id)

    async def press(
        self,
        action: Callable[[Record, lobby.Act], Step],
        interaction: discord.Interaction,
        game_id: int,
    ) -> None:
        driver, act = await self.hall.pressed(game_id), self.act_of(interaction)
        record = driver.record
        with driver.held():
            await self.hall.act(driver, lambda record: action(record, act))
            state = driver.table.card_state
            on_card = interaction.message and interaction.message.id == record.card_id
            await replace(interaction, cards.card(record) if on_card else cards.open_lobby(record))
            if on_card:
                # If two answers crossed on the way, this makes the table put the card right.
                driver.table.show_card(state)

    async def _open(
        self, interaction: discord.Interaction, options: Options, rematch_of: int | None = None
    ) -> Driver | None:
        """Open a lobby, or else give the one that is already waiting here."""
        channel_id = interaction.channel_id or 0
        await self.hall.current(self.hall.by_channel.get(channel_id))
        driver = await self.hall.disk.patiently(
            lambda: (
                self.hall.by_channel.get(channel_id)
                or self._create(interaction, options, rematch_of)
            )
        )
        if driver.record.id != interaction.id:
            if driver.game.started:
                raise Refusal(replies.GAME_RUNNING)
            return driver
        record, table = driver.record, driver.table
        with driver.held():
            if options.people == 1:
                driver.commit(lobby.start(record, record.users, record.id, record.active_at))
            await self.hall.disk.flush()
            state = table.card_state
            answer = await interaction.response.send_message(**cards.card(record).for_send())
            if record.card_id is None:
                table.sent(answer.message_id or 0, self.hall.clock.now())
            table.show_card(state)
            self.hall.disk.save_soon(record, at_once=True)
        return None

    def _create(
        self, interaction: discord.Interaction, options: Options, rematch_of: int | None
    ) -> Driver:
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
            active_at=self.hall.clock.now(),
            # The card is our answer to the command. If that fails, the table sees to it.
            bookmark=Bookmark(sending=Part.CARD, said_id=interaction.id),
            rematch_of=rematch_of,
            went_first=self.store.games.first_player(rematch_of),
        )
        return self.hall.open(record)
