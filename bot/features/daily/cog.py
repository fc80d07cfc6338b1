"""/daily, and the buttons on a route."""

import asyncio
from collections.abc import Callable

import discord
from discord import app_commands

from bot.channel.cog import Cog, Presses, anywhere, check_may_speak
from bot.channel.engine.refusals import BANNED
from bot.db.days import day_of
from bot.errors import Refusal
from bot.features.daily import wording
from bot.features.daily.store import DailyStore
from bot.platform import forms
from bot.platform.answers import open_form, replace, reply_privately, reply_publicly
from bot.platform.command_options import Code, with_language
from bot.platform.content import Content, Line
from bot.platform.i18n import _, current_locale, use_locale
from bot.platform.names import name_of
from referee.daily.puzzle import Puzzle, puzzle_for
from referee.daily.route import Refused, Route

# After midnight, /daily goes on showing yesterday's route until it is left for this many seconds.
STILL_PLAYING = 3 * 3600


class Daily(Cog):
    """Serves each day's puzzle, and takes people's routes through it. It needs no table."""

    async def cog_load(self) -> None:
        self._daily = DailyStore(self.store)
        self._choosing = asyncio.Lock()

    def presses(self) -> Presses:
        return {
            "daily": self.switch,
            "daily-box": self.open_box,
            "daily-add": self.add,
            "daily-undo": self.undo,
            "daily-share": self.share,
        }

    @app_commands.command(description="Today's puzzle: join five words into the shortest chain")
    @anywhere
    @app_commands.describe(word="One word, or several with spaces between them")
    @with_language
    async def daily(
        self, interaction: discord.Interaction, word: str | None = None, language: str | None = None
    ) -> None:
        opened = self._daily.opened(interaction.user.id, self._today - 1)
        in_language = (each for each in opened if language in (None, each.route.puzzle.language))
        last, seen_at = next(in_language, (None, 0.0))
        language = language or self._language(interaction, last)
        if word is not None:
            puzzle = await self._meant_by(word, last, language)
            content = await self._show(interaction, puzzle, lambda route: route.add(word))
        elif last and last.is_under_way and seen_at > self.registry.clock.now() - STILL_PLAYING:
            content = await self._show(interaction, last.puzzle)
        else:
            content = await self._show(interaction, await self._todays(language))
        await reply_privately(interaction, content)

    async def switch(self, interaction: discord.Interaction, language: Code, day: int) -> None:
        route = await self._pressed(interaction, language, day)
        await replace(interaction, await self._show(interaction, route.puzzle))

    async def open_box(self, interaction: discord.Interaction, language: Code, day: int) -> None:
        if (route := await self._pressed(interaction, language, day)).is_finished:
            await self.switch(interaction, language, day)
        else:
            await open_form(interaction, wording.box(route))

    async def add(self, interaction: discord.Interaction, language: Code, day: int) -> None:
        (text,) = forms.answers(interaction)["words"]
        route = await self._pressed(interaction, language, day)
        await replace(
            interaction, await self._show(interaction, route.puzzle, lambda r: r.add(text))
        )

    async def undo(self, interaction: discord.Interaction, language: Code, day: int) -> None:
        route = await self._pressed(interaction, language, day)
        await replace(interaction, await self._show(interaction, route.puzzle, Route.undo))

    async def share(self, interaction: discord.Interaction, language: Code, day: int) -> None:
        user_id, locale = interaction.user.id, current_locale.get()
        if not (route := await self._pressed(interaction, language, day)).is_finished:
            await self.switch(interaction, language, day)
            return
        if interaction.guild_id:
            check_may_speak(interaction)
            if user_id in self.store.bans.of(interaction.guild_id):
                raise Refusal(BANNED)
            locale = self.registry.language_in(interaction)
        with use_locale(locale):
            name = name_of(user_id, {user_id: interaction.user.display_name})
            content = wording.shared(route, name, self._daily.streaks.of(user_id, self._today))
        if self._is_kept_private(interaction):
            await reply_privately(interaction, content.after([Line(_(wording.NOT_SHARED))]))
        else:
            await reply_publicly(interaction, content)

    @Cog.listener()
    async def on_shard_up(self) -> None:
        self.write_later(self._note_if_connected)

    def _note_if_connected(self) -> None:
        """Streaks go by this to tell on which days the bot was down."""
        if self.registry.is_connected:
            self._daily.streaks.note_connected(self.registry.clock.now())

    def _is_kept_private(self, interaction: discord.Interaction) -> bool:
        """Discord hides the answers of a person's own app where the server allows no such apps."""
        is_outside = interaction.guild_id and not self._server(interaction)
        is_own = interaction.is_user_integration() and not interaction.is_guild_integration()
        return bool(is_outside and is_own and not interaction.permissions.use_external_apps)

    @property
    def _today(self) -> int:
        return day_of(self.registry.clock.now())

    def _routes(self, interaction: discord.Interaction) -> list[Route]:
        """The person's routes of today and yesterday, the last that they looked at first."""
        return [each.route for each in self._daily.opened(interaction.user.id, self._today - 1)]

    def _language(self, interaction: discord.Interaction, last: Route | None) -> str:
        """That of a route under way. Otherwise it is the server's, or the person's own."""
        if last and (last.is_under_way or not self._server(interaction)):
            return last.puzzle.language
        if self._server(interaction):
            return self.registry.language_in(interaction)
        return current_locale.get()

    def _server(self, interaction: discord.Interaction) -> int | None:
        """An app on a person's own account also gets commands from servers that lack the bot."""
        return interaction.guild_id if self.bot.get_guild(interaction.guild_id or 0) else None

    async def _meant_by(self, text: str, last: Route | None, language: str) -> Puzzle:
        """Words go to the puzzle that was last shown, unless they only fit as today's first."""
        if not last or last.is_finished:
            return await self._todays(language)
        if last.puzzle.day < self._today and not last.takes(text):
            todays = await self._todays(language)
            if not last.words or Route(todays).takes(text):
                return todays
        return last.puzzle

    async def _todays(self, language: str) -> Puzzle:
        async with self._choosing:
            if puzzle := self._daily.puzzle(self._today, language):
                return puzzle
            if not (puzzle := await asyncio.to_thread(puzzle_for, self._today, language)):
                raise Refusal(wording.not_offered(language))
            await self.write(self._daily.keep, puzzle)
            return puzzle

    async def _pressed(self, interaction: discord.Interaction, language: Code, day: int) -> Route:
        for route in self._routes(interaction):
            if (route.puzzle.language, route.puzzle.day) == (language, day):
                return route
        if day != self._today:
            raise Refusal(wording.OVER)
        return Route(await self._todays(language))

    async def _show(
        self,
        interaction: discord.Interaction,
        puzzle: Puzzle,
        action: Callable[[Route], Refused | None] = lambda route: None,
    ) -> Content:
        """Act on the stored route, store it as the last one that was looked at, and render it."""
        user_id, guild_id = interaction.user.id, self._server(interaction)

        def change() -> tuple[Route, Refused | None]:
            self._note_if_connected()  # If the computer has slept, that breaks no streak.
            refused = action(route := self._daily.route(user_id, puzzle))
            self._daily.save(user_id, route, guild_id, self.registry.clock.now())
            return route, refused

        route, refused = await self.write(change)
        earlier = (r for r in self._routes(interaction) if r.puzzle.day < self._today)
        unfinished = next((r for r in earlier if r.is_under_way), None)
        streak = self._daily.streaks.of(user_id, self._today)
        content = wording.view(route, self._today, streak, unfinished)
        return content.after([wording.refusal(route, refused)] if refused else [])
