"""A game under way: its messages, commands and buttons."""

import logging

import discord
from discord import app_commands

from bot.cogs.base import Cog
from bot.errors import Refusal
from bot.render import cards, notices, replies, turns
from bot.render.help import guide
from bot.render.phrases import shown
from bot.render.posts import Post, replace, whisper
from bot.table import Table, lobby
from bot.table.clock import now
from referee.events import Ending, Voted

log = logging.getLogger(__name__)


class Playing(Cog):
    async def cog_load(self) -> None:
        self.bot.presses |= {"drop": self.drop, "allow": self.allow}
        # A listener would run beside the search for prefix commands; this takes its place.
        self.bot.event(self.on_message)

    async def on_message(self, message: discord.Message) -> None:
        table = self.hall.by_channel.get(message.channel.id)
        if not table:
            return
        try:
            if message.author.id == self.hall.bot_id:
                table.outbox.hear_own(message)
            elif table.behind:
                self.hall.catch_up.hear(table, message)
            else:
                table.judge.hear(message)
        except Exception:
            log.exception("Could not judge a message in game %d", table.record.id)
            table.announcer.prompt(notices.APOLOGY)

    @Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if table := self._live(event.channel_id):
            table.judge.hear_edit(event.message)

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if table := self._live(event.channel_id):
            table.judge.hear_deletion({event.message_id})

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if table := self._live(event.channel_id):
            table.judge.hear_deletion(event.message_ids)

    @app_commands.command(description="Show the seats, whose turn it is, and the recent words")
    async def status(self, interaction: discord.Interaction) -> None:
        table = await self._here(interaction)
        if table.game.started:
            await whisper(interaction, cards.status(table.record, table.clock.time_left(), now()))
        else:
            await whisper(interaction, cards.open_lobby(table.record))

    @app_commands.command(description="Give up your seat; the others play on")
    async def leavegame(self, interaction: discord.Interaction) -> None:
        lobby.leave(await self._here(interaction), interaction.user.id, interaction.id)
        await whisper(interaction, replies.LEFT)

    @app_commands.command(description="End this channel's game for everyone")
    async def stopgame(self, interaction: discord.Interaction) -> None:
        # This does not wait for catching up: a channel must never be stuck with a game.
        table = self.hall.by_channel.get(interaction.channel_id or 0)
        if not table:
            raise Refusal(replies.NO_GAME)
        seat = table.record.seat_of(interaction.user.id)
        if not seat and not interaction.permissions.manage_messages:
            raise Refusal(replies.CANNOT_STOP)
        table.end(Ending.STOPPED, stopped_by=seat)
        await whisper(interaction, replies.STOPPED)

    @app_commands.command(description="How to play")
    async def help(self, interaction: discord.Interaction) -> None:
        await whisper(interaction, guide())

    async def drop(self, interaction: discord.Interaction, game_id: int, turn: int) -> None:
        table, seat = await self._presser(interaction, game_id, turn)
        if seat == table.game.seat:
            raise Refusal(replies.OWN_TURN)
        table.commit_by_surprise(table.game.leave(table.game.seat, absent=True), interaction.id)
        await interaction.response.edit_message(view=None)

    async def allow(
        self, interaction: discord.Interaction, game_id: int, turn: int, number: int
    ) -> None:
        table, seat = await self._presser(interaction, game_id, turn)
        game = table.game
        word = game.queries[number]
        if table.clock.is_late(interaction.id):
            raise Refusal(replies.OLD_TURN)
        if word in game.vocabulary.blocked:
            raise Refusal(replies.BLOCKED)
        if seat not in game.voters():
            raise Refusal(replies.OWN_WORD)
        events = game.vote(seat, word)
        if not events:
            raise Refusal(replies.ALREADY_VOTED)
        table.commit_by_surprise(events, interaction.id)
        if isinstance(events[0], Voted):
            post = turns.query(table.record, number, table.clock.time_left(), now())
        else:
            post = Post(replies.allowed(shown(game, word)))
        await replace(interaction, post)

    def _live(self, channel_id: int) -> Table | None:
        table = self.hall.by_channel.get(channel_id)
        return table if table and not table.behind else None

    async def _here(self, interaction: discord.Interaction) -> Table:
        table = await self.hall.current(self.hall.by_channel.get(interaction.channel_id or 0))
        if not table:
            raise Refusal(replies.NO_GAME)
        return table

    async def _presser(
        self, interaction: discord.Interaction, game_id: int, turn: int
    ) -> tuple[Table, int]:
        table = await self.hall.pressed(game_id)
        if table.game.turn != turn:
            raise Refusal(replies.OLD_TURN)
        seat = table.record.seat_of(interaction.user.id)
        if not seat:
            raise Refusal(replies.NOT_SEATED)
        return table, seat
