"""Challenges, and votes on unknown words."""

from functools import partial

import discord
from discord import app_commands

from bot.channel.cog import Presses
from bot.channel.engine.refusals import OLD_TURN
from bot.errors import Refusal
from bot.features.games.cogs.base import GameCog
from bot.features.games.engine import actions
from bot.features.games.wording import disputes
from bot.features.games.wording.prompts import unknown_word
from bot.platform.answers import acknowledge, replace, reply_privately, reply_publicly
from referee.game.events import Voted
from referee.play.events import Accepted


class Disputes(GameCog):
    """The commands and buttons with which players question a word."""

    def presses(self) -> Presses:
        return {
            "allow": partial(self.vote, allows=True),
            "turn-down": partial(self.vote, allows=False),
            "challenge": self.challenge_word,
        }

    @app_commands.command(description="Ask the dictionary about the last word")
    async def challenge(self, interaction: discord.Interaction) -> None:
        await self.challenge_word(interaction)

    async def challenge_word(
        self, interaction: discord.Interaction, game_id: int = 0, turn: int = 0
    ) -> None:
        driver = await self.game_of(interaction, game_id)
        if turn not in (0, driver.play.turn):
            raise Refusal(OLD_TURN)
        word, actor = driver.play.chain.last, self.actor_of(interaction)
        if await self.registry.act(driver, partial(actions.challenge, driver.record, actor)):
            await reply_privately(interaction, disputes.UPHELD)
        else:
            await reply_publicly(interaction, disputes.stands(driver.record, word))

    async def vote(
        self,
        interaction: discord.Interaction,
        game_id: int,
        turn: int,
        number: int,
        *,
        allows: bool,
    ) -> None:
        driver = await self.game_of(interaction, game_id)
        actor = self.actor_of(interaction)
        step = await self.registry.act(
            driver,
            lambda: actions.vote(
                driver.record, actor, driver.status.deadline, turn, number, allows=allows
            ),
        )
        match step.events[0]:
            case Accepted(word=word):
                await replace(interaction, disputes.allowed(driver.record, word))
            case Voted(word=word) if driver.play.turn == turn:
                content = unknown_word(driver.record, word, driver.status.time_left, actor.now)
                await replace(interaction, content)
            case _:  # the turn ended while the vote was being saved
                await acknowledge(interaction)
