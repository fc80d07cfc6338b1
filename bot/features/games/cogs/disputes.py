"""Challenges, and votes on unknown words."""

from functools import partial

import discord
from discord import app_commands

from bot.channel.cog import Presses
from bot.channel.engine.refusals import OLD_TURN
from bot.errors import Refusal
from bot.features.games.cogs.base import GameCog
from bot.features.games.driver import GameDriver
from bot.features.games.engine import actions, topics
from bot.features.games.wording import disputes
from bot.features.games.wording.prompts import unknown_word
from bot.features.games.wording.topics import question, turned_down
from bot.platform.answers import acknowledge, replace, reply_privately, reply_publicly
from referee.game.events import Voted, Withdrawn
from referee.game.topic import TopicGame
from referee.play.events import Accepted


class Disputes(GameCog):
    """The commands and buttons with which players question a word."""

    def presses(self) -> Presses:
        return {
            "allow": partial(self.vote, allows=True),
            "turn-down": partial(self.vote, allows=False),
            "challenge": self.challenge_word,
        }

    @app_commands.command(
        description="Ask the dictionary about the last word, or on a topic the players"
    )
    async def challenge(self, interaction: discord.Interaction) -> None:
        await self.challenge_word(interaction)

    async def challenge_word(
        self, interaction: discord.Interaction, game_id: int = 0, turn: int = 0
    ) -> None:
        driver = await self.game_of(interaction, game_id)
        if turn not in (0, driver.play.turn):
            raise Refusal(OLD_TURN)
        word, actor = driver.play.chain.last, self.actor_of(interaction)
        if isinstance(driver.play, TopicGame):
            await self._ask_the_table(interaction, driver, driver.play)
        elif await self.registry.act(driver, partial(actions.challenge, driver.record, actor)):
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
        if isinstance(driver.play, TopicGame):
            await self._vote_on_a_name(interaction, driver, driver.play, turn, allows=allows)
            return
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

    async def _ask_the_table(
        self, interaction: discord.Interaction, driver: GameDriver, game: TopicGame
    ) -> None:
        record, actor = driver.record, self.actor_of(interaction)
        await self.registry.act(
            driver, lambda: topics.challenge(record, game, actor, driver.status.deadline)
        )
        if game.ended or not game.is_challenged:  # The turn ended while that was being saved.
            raise Refusal(OLD_TURN)
        content = question(record, game, driver.status.time_left, actor.now)
        await reply_publicly(interaction, content)

    async def _vote_on_a_name(
        self,
        interaction: discord.Interaction,
        driver: GameDriver,
        game: TopicGame,
        turn: int,
        *,
        allows: bool,
    ) -> None:
        record, actor = driver.record, self.actor_of(interaction)
        step = await self.registry.act(
            driver,
            lambda: topics.vote(record, game, actor, driver.status.deadline, turn, allows=allows),
        )
        match step.events[0]:
            case Withdrawn(word=word):
                await replace(interaction, turned_down(record, word))
            case Voted() if game.turn == turn and not game.ended:
                content = question(record, game, driver.status.time_left, actor.now)
                await replace(interaction, content)
            case _:
                await acknowledge(interaction)
