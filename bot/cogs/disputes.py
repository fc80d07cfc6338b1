"""Challenges, votes, pardons, hints and definitions."""

from functools import partial

import discord
from discord import app_commands

from bot.cogs.base import Cog, Presses, guild_of
from bot.live.answers import acknowledge, replace, reply_privately, reply_publicly
from bot.render import disputes, turns
from bot.render.events import PARDON
from bot.render.i18n import use_locale
from bot.render.messages import Content
from bot.table import actions
from bot.table.allowances import hints_left
from bot.table.refusals import Reason, Refusal
from referee.definitions import define
from referee.events import Accepted, Voted
from referee.hints import hint_for
from referee.languages import LANGUAGES
from referee.modes.mode import Action
from referee.words import Kind, read


class Disputes(Cog):
    """The commands and buttons with which players question a word or ask for help."""

    def presses(self) -> Presses:
        return {
            "allow": partial(self.vote, allows=True),
            "turn-down": partial(self.vote, allows=False),
            "challenge": self.challenge_word,
            "hint": self.give_hint,
            PARDON: self.pardon,
        }

    @app_commands.command(description="Ask the dictionary about the last word")
    async def challenge(self, interaction: discord.Interaction) -> None:
        await self.challenge_word(interaction)

    @app_commands.command(description="Get a private nudge on your turn")
    async def hint(self, interaction: discord.Interaction) -> None:
        await self.give_hint(interaction)

    @app_commands.command(description="Show everyone what a word means")
    @app_commands.describe(word="One word")
    async def define(self, interaction: discord.Interaction, word: str) -> None:
        language = LANGUAGES[self.registry.language_in(interaction)]
        driver = self.registry.by_channel.get(interaction.channel_id or 0)
        theme = driver.game.options.theme if driver else "none"
        look_up = partial(define, language=language.code, theme=theme)
        reading = read(
            word.rstrip("?？ "), language, as_word=True, is_name=lambda k: bool(look_up(k))
        )
        # One syllable is no move in Vietnamese, but it can have a meaning.
        if not (
            reading.kind in (Kind.WORD, Kind.NEEDS_READING)
            or (reading.kind is Kind.OTHER_ALPHABET and look_up(reading.word))
        ):
            raise Refusal(disputes.ONE_WORD)
        vocabulary = self.store.house_rules.vocabulary(guild_of(interaction), language.code)
        keys = (reading.word, *(language.readings(reading.word) if language.readings else ()))
        if any(map(vocabulary.refuses, keys)):
            raise Refusal(Reason.BLOCKED)
        shown = reading.typed or reading.word
        if not (meanings := look_up(reading.word)):
            raise Refusal(disputes.no_definition(shown, any(map(vocabulary.knows, keys))))
        with use_locale(language.code):
            text = disputes.definition(shown, meanings, vocabulary)
        await reply_publicly(interaction, Content(text))

    async def challenge_word(
        self, interaction: discord.Interaction, game_id: int = 0, turn: int = 0
    ) -> None:
        driver = await self.table_of(interaction, game_id, Action.CHALLENGE)
        if turn not in (0, driver.game.turn):
            raise Refusal(Reason.OLD_TURN)
        word, actor = driver.game.chain.last, self.actor_of(interaction)
        if await self.registry.act(driver, partial(actions.challenge, actor=actor)):
            await reply_privately(interaction, disputes.UPHELD)
        else:
            await reply_publicly(interaction, disputes.stands(driver.record, word))

    async def give_hint(self, interaction: discord.Interaction, game_id: int = 0) -> None:
        driver = await self.table_of(interaction, game_id, Action.HINT)
        actor, game = self.actor_of(interaction), driver.game
        await self.registry.act(driver, partial(actions.hint, actor=actor))
        seat = driver.record.seat_for_word(actor.user)
        # Another word may have counted while the hint was being saved.
        if not (game.mode.is_on_turn(game, seat) and hint_for(game)):
            raise Refusal(Reason.OLD_TURN)
        left = hints_left(driver.record, actor.user, actor.now)
        await reply_privately(interaction, disputes.hint(game, left))

    async def pardon(self, interaction: discord.Interaction, game_id: int, slip_id: int) -> None:
        assert interaction.message
        actor, verdict_id = self.actor_of(interaction), interaction.message.id
        await self.registry.act_even_if_ended(
            game_id, lambda record: actions.pardon(record, actor, slip_id, verdict_id)
        )
        await acknowledge(interaction)

    async def vote(
        self,
        interaction: discord.Interaction,
        game_id: int,
        turn: int,
        number: int,
        *,
        allows: bool,
    ) -> None:
        driver = await self.registry.pressed(game_id)
        actor = self.actor_of(interaction)
        step = await self.registry.act(
            driver,
            lambda record: actions.vote(
                record, actor, driver.status.deadline, turn, number, allows=allows
            ),
        )
        match step.events[0]:
            case Accepted(word=word):
                await replace(interaction, disputes.allowed(driver.record, word))
            case Voted(word=word) if driver.game.turn == turn:
                content = turns.unknown_word(
                    driver.record, word, driver.status.time_left, actor.now
                )
                await replace(interaction, content)
            case _:  # the turn ended while the vote was being saved
                await acknowledge(interaction)
