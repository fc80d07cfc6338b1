"""The commands that work in both a game and an endless chain."""

from functools import partial

import discord
from discord import app_commands

from bot.channel.cog import Cog, Presses, check_may_speak, guild_of
from bot.channel.engine import actions
from bot.channel.engine.inputs import Message, Source
from bot.channel.engine.refusals import BLOCKED, OLD_TURN
from bot.channel.wording import meanings, replies
from bot.errors import Refusal
from bot.platform.answers import reply_privately, reply_publicly
from bot.platform.content import Content
from bot.platform.i18n import use_locale
from referee.languages import LANGUAGES
from referee.play.hints import hint_for
from referee.words.definitions import define
from referee.words.reading import Kind, read


class TableCommands(Cog):
    """Lets people see where play stands, play by command, and ask for a hint or a meaning."""

    def presses(self) -> Presses:
        return {"hint": self.give_hint}

    @app_commands.command(description="Show the seats, whose turn it is, and the recent words")
    async def status(self, interaction: discord.Interaction) -> None:
        driver = await self.table_of(interaction)
        await driver.learn_names()
        if driver.play.ended:
            raise self.no_game(interaction)
        now = self.registry.clock.now()
        await reply_privately(interaction, driver.wording.status(driver.status.time_left, now))

    @app_commands.command(description="Play a word; it is never taken for chat")
    @app_commands.describe(word="One word")
    async def play(self, interaction: discord.Interaction, word: str) -> None:
        driver = await self.table_of(interaction)
        check_may_speak(interaction)
        actor = self.actor_of(interaction)

        def store_it() -> str:
            played = actions.check_word(driver.record, actor, word)
            # A later message may have been turned down first, and moved the cursor past this one.
            word_id = max(actor.id, driver.record.cursor + 1)
            driver.say(Message(word_id, Source.COMMAND, actor.user, word))
            return played

        # It is shown only once it is on the disk, as the channel's history could not give it back.
        with driver.held():
            played = await self.write(store_it)
            await reply_publicly(interaction, replies.played(interaction.user.id, played))

    @app_commands.command(description="Get a private nudge on your turn")
    async def hint(self, interaction: discord.Interaction) -> None:
        await self.give_hint(interaction)

    async def give_hint(self, interaction: discord.Interaction, game_id: int = 0) -> None:
        driver, actor = await self.table_of(interaction, game_id), self.actor_of(interaction)
        record, play = driver.record, driver.play
        await self.registry.act(driver, partial(actions.hint, record, actor))
        # Another word may have counted while the hint was being saved.
        if not (play.is_on_turn(record.seat_for_word(actor.user)) and hint_for(play)):
            raise Refusal(OLD_TURN)
        left = driver.wording.hints_left(record.hints_left(actor.user, actor.now))
        await reply_privately(interaction, meanings.hint(play, left))

    @app_commands.command(description="Show everyone what a word means")
    @app_commands.describe(word="One word")
    async def define(self, interaction: discord.Interaction, word: str) -> None:
        language = LANGUAGES[self.registry.language_in(interaction)]
        driver = self.registry.by_channel.get(interaction.channel_id or 0)
        theme = driver.play.options.theme if driver else "none"
        look_up = partial(define, language=language.code, theme=theme)
        reading = read(
            word.rstrip("?？ "), language, as_word=True, is_name=lambda k: bool(look_up(k))
        )
        # One syllable is no move in Vietnamese, but it can have a meaning.
        if not (
            reading.kind in (Kind.WORD, Kind.NEEDS_READING)
            or (reading.kind is Kind.OTHER_ALPHABET and look_up(reading.word))
        ):
            raise Refusal(meanings.ONE_WORD)
        vocabulary = self.store.house_rules.vocabulary(guild_of(interaction), language.code)
        keys = (reading.word, *(language.readings(reading.word) if language.readings else ()))
        if any(map(vocabulary.refuses, keys)):
            raise Refusal(BLOCKED)
        shown = reading.typed or reading.word
        if not (found := look_up(reading.word)):
            raise Refusal(meanings.no_definition(shown, any(map(vocabulary.knows, keys))))
        with use_locale(language.code):
            text = meanings.definition(shown, found, vocabulary)
        await reply_publicly(interaction, Content(text))
