"""The commands and buttons of a game under way."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from bot.cogs.base import Cog, Presses, check_may_speak
from bot.live.answers import remove_buttons, reply_privately, reply_publicly
from bot.render import cards, disputes, replies
from bot.table import actions, lobby
from bot.table.inputs import Message, Source
from bot.table.record import Record, Step
from referee.modes.mode import Action


class Playing(Cog):
    """Lets people play by command, join, leave and stop, and see where a game stands."""

    def presses(self) -> Presses:
        return {
            "drop": partial(self.end_turn, actions.drop),
            "concede": partial(self.end_turn, actions.give_up),
            "agree": self.vote_to_stop,
            "enter": self.join_late,
        }

    @app_commands.command(description="Show the seats, whose turn it is, and the recent words")
    async def status(self, interaction: discord.Interaction) -> None:
        driver = await self.here(interaction)
        await self.registry.members.name_players(driver.record)
        if driver.game.ended:
            raise self.no_game(interaction)
        now = self.registry.clock.now()
        if driver.game.started:
            message = cards.status(driver.record, driver.status.time_left, now)
        else:
            message = cards.open_lobby(driver.record)
        await reply_privately(interaction, message)

    @app_commands.command(description="Play a word; it is never taken for chat")
    @app_commands.describe(word="One word")
    async def play(self, interaction: discord.Interaction, word: str) -> None:
        driver = await self.here(interaction)
        check_may_speak(interaction)
        actor = self.actor_of(interaction)

        def store_it() -> str:
            played = actions.check_word(driver.record, actor, word)
            # A later message may have been turned down first, and moved the cursor past this one.
            word_id = max(actor.id, driver.record.cursor + 1)
            driver.play(Message(word_id, Source.COMMAND, actor.user, word))
            return played

        # It is shown only once it is on the disk, as the channel's history could not give it back.
        with driver.held():
            played = await self.write(store_it)
            await reply_publicly(interaction, replies.played(interaction.user.id, played))

    @app_commands.command(description="Take a seat, even if the game has begun")
    async def joingame(self, interaction: discord.Interaction) -> None:
        await self.join_late(interaction)

    @app_commands.command(description="Give up your seat; the others play on")
    async def leavegame(self, interaction: discord.Interaction) -> None:
        driver = await self.here(interaction, Action.LEAVE)
        await self.registry.act(driver, partial(lobby.leave, actor=self.actor_of(interaction)))
        await reply_privately(interaction, replies.LEFT)

    @app_commands.command(
        description="End this channel's game for everyone, as your loss unless they agree"
    )
    @app_commands.describe(vote="Ask the table first: if all agree, nobody loses")
    async def stopgame(self, interaction: discord.Interaction, vote: bool = False) -> None:
        if vote:
            await self.vote_to_stop(interaction)
            return
        # This does not wait for catching up: a channel must never be stuck with a game.
        driver = self.registry.by_channel.get(interaction.channel_id or 0)
        driver = self.check_offers(interaction, driver, Action.STOP)
        actor, is_moderator = self.actor_of(interaction), interaction.permissions.manage_messages
        await self.registry.act(
            driver, partial(actions.stop, actor=actor, is_moderator=is_moderator)
        )
        await reply_privately(interaction, replies.STOPPED)

    async def end_turn(
        self,
        action: Callable[[Record, lobby.Actor, int], Step],
        interaction: discord.Interaction,
        game_id: int,
        turn: int,
    ) -> None:
        driver, actor = await self.registry.pressed(game_id), self.actor_of(interaction)
        await self.registry.act(driver, lambda record: action(record, actor, turn))
        await remove_buttons(interaction)

    async def vote_to_stop(self, interaction: discord.Interaction, game_id: int = 0) -> None:
        driver = await self.table_of(interaction, game_id, Action.STOP)
        await self.registry.act(
            driver, partial(actions.vote_to_stop, actor=self.actor_of(interaction))
        )
        if driver.game.ended:
            await reply_privately(interaction, replies.STOPPED)
        else:
            await reply_publicly(interaction, disputes.offer(driver.record))

    async def join_late(self, interaction: discord.Interaction, game_id: int = 0) -> None:
        driver = await self.table_of(interaction, game_id, Action.JOIN)
        check_may_speak(interaction, new_thread=driver.record.home_id is None)
        await self.registry.act(driver, partial(lobby.join_late, actor=self.actor_of(interaction)))
        await reply_privately(interaction, replies.seated(driver.record, interaction.user.id))
