"""The commands and buttons with which people join, leave and stop a game under way."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from bot.channel.cog import Presses, check_may_speak
from bot.channel.engine.record import Actor, Step
from bot.channel.engine.refusals import OLD_GAME
from bot.channel.wording import replies
from bot.errors import Refusal
from bot.features.games.cogs.base import GameCog
from bot.features.games.engine import actions, lobby, stop_votes
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording import answers, disputes
from bot.platform.answers import remove_buttons, replace, reply_privately, reply_publicly


class Playing(GameCog):
    """Seats latecomers, and lets players give up a turn, their seat or the whole game."""

    def presses(self) -> Presses:
        return {
            "drop": partial(self.end_turn, actions.drop),
            "concede": partial(self.end_turn, actions.give_up),
            "agree": self.vote_to_stop,
            "enter": self.join_late,
        }

    @app_commands.command(description="Take a seat, even if the game has begun")
    async def joingame(self, interaction: discord.Interaction) -> None:
        await self.join_late(interaction)

    @app_commands.command(description="Give up your seat; the others play on")
    async def leavegame(self, interaction: discord.Interaction) -> None:
        driver, actor = await self.game_of(interaction), self.actor_of(interaction)
        await self.registry.act(driver, partial(lobby.leave, driver.record, actor))
        await reply_privately(interaction, answers.LEFT)

    @app_commands.command(
        description="End this channel's game for everyone, as your loss unless they agree"
    )
    @app_commands.describe(vote="Ask the table first: if all agree, nobody loses")
    async def stopgame(self, interaction: discord.Interaction, vote: bool = False) -> None:
        if vote:
            await self.vote_to_stop(interaction)
            return
        # This does not wait for catching up: a channel must never be stuck with a game.
        if not (found := self.registry.by_channel.get(interaction.channel_id or 0)):
            raise self.no_game(interaction)
        driver, actor = self.as_game(found), self.actor_of(interaction)
        may_stop = interaction.permissions.manage_messages
        await self.registry.act(
            driver, partial(actions.stop, driver.record, actor, is_moderator=may_stop)
        )
        await reply_privately(interaction, replies.STOPPED if driver.play.ended else answers.LEFT)

    async def end_turn(
        self,
        action: Callable[[GameRecord, Actor, int], Step],
        interaction: discord.Interaction,
        game_id: int,
        turn: int,
    ) -> None:
        driver, actor = await self.game_of(interaction, game_id), self.actor_of(interaction)
        await self.registry.act(driver, partial(action, driver.record, actor, turn))
        await remove_buttons(interaction)

    async def vote_to_stop(self, interaction: discord.Interaction, game_id: int = 0) -> None:
        """The command and the button in /status may make an offer. An offer's own button cannot."""
        is_on_offer = bool(interaction.message and not interaction.message.flags.ephemeral)
        actor = self.actor_of(interaction)
        try:
            driver = await self.game_of(interaction, game_id)
        except Refusal as refusal:
            if is_on_offer and refusal.args == (OLD_GAME,):
                await remove_buttons(interaction)
            raise

        def vote() -> Step | None:
            if is_on_offer and not driver.has_offer:
                return None
            return stop_votes.vote(driver.record, actor, is_first=not driver.has_offer)

        if not (step := await self.registry.act(driver, vote)):
            await replace(interaction, disputes.lapsed(driver.record))
        elif driver.play.ended:
            await reply_privately(interaction, replies.STOPPED)
        elif stop_votes.is_new(step) and (offer := driver.offer):
            content = offer.content
            offer.note_shown(await reply_publicly(interaction, content), content)
        else:
            await reply_privately(interaction, disputes.counted(driver.record))

    async def join_late(self, interaction: discord.Interaction, game_id: int = 0) -> None:
        driver, actor = await self.game_of(interaction, game_id), self.actor_of(interaction)
        check_may_speak(interaction, new_thread=driver.record.home_id is None)
        await self.registry.act(driver, partial(lobby.join_late, driver.record, actor))
        await reply_privately(interaction, answers.seated(driver.record, actor.user))
