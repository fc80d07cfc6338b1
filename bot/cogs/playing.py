"""The commands and buttons of a game under way."""

from functools import partial

import discord
from discord import app_commands

from bot.cogs.base import Cog, Presses
from bot.render import cards, replies, turns
from bot.render.help import guide
from bot.render.phrases import shown
from bot.render.posts import Post, replace, whisper
from bot.table import actions, lobby
from bot.table.notices import Refusal
from referee.events import Accepted, Voted


class Playing(Cog):
    def presses(self) -> Presses:
        return {"drop": self.drop, "allow": self.allow}

    @app_commands.command(description="Show the seats, whose turn it is, and the recent words")
    async def status(self, interaction: discord.Interaction) -> None:
        driver, now = await self.here(interaction), self.hall.clock.now()
        if driver.game.started:
            post = cards.status(driver.record, driver.table.clock.time_left(now), now)
        else:
            post = cards.open_lobby(driver.record)
        await whisper(interaction, post)

    @app_commands.command(description="Give up your seat; the others play on")
    async def leavegame(self, interaction: discord.Interaction) -> None:
        driver = await self.here(interaction)
        await self.hall.act(driver, partial(lobby.leave, act=self.act_of(interaction)))
        await whisper(interaction, replies.LEFT)

    @app_commands.command(description="End this channel's game for everyone")
    async def stopgame(self, interaction: discord.Interaction) -> None:
        # This does not wait for catching up: a channel must never be stuck with a game.
        driver = self.hall.by_channel.get(interaction.channel_id or 0)
        if not driver:
            raise Refusal(replies.NO_GAME)
        act, is_moderator = self.act_of(interaction), interaction.permissions.manage_messages
        await self.hall.act(driver, partial(actions.stop, act=act, is_moderator=is_moderator))
        await whisper(interaction, replies.STOPPED)

    @app_commands.command(description="How to play")
    async def help(self, interaction: discord.Interaction) -> None:
        await whisper(interaction, guide())

    async def drop(self, interaction: discord.Interaction, game_id: int, turn: int) -> None:
        driver = await self.hall.pressed(game_id)
        await self.hall.act(driver, partial(actions.drop, act=self.act_of(interaction), turn=turn))
        await interaction.response.edit_message(view=None)

    async def allow(
        self, interaction: discord.Interaction, game_id: int, turn: int, number: int
    ) -> None:
        driver = await self.hall.pressed(game_id)
        act, clock = self.act_of(interaction), driver.table.clock
        step = await self.hall.act(
            driver, lambda record: actions.allow(record, act, clock, turn, number)
        )
        match step.events[0]:
            case Accepted(word=word):
                await replace(interaction, Post(replies.allowed(shown(driver.game, word))))
            case Voted(word=word) if driver.game.turn == turn:
                post = turns.query(driver.record, word, clock.time_left(act.now), act.now)
                await replace(interaction, post)
            case _:  # the turn ended while the vote was being saved
                await interaction.response.defer()
