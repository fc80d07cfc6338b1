"""/daily, and the buttons on a route."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from bot.channel.cog import Cog, Presses, anywhere, check_may_speak
from bot.channel.engine.refusals import BANNED
from bot.errors import Refusal
from bot.features.daily import sharing, view, wording
from bot.features.daily.desk import Desk
from bot.features.daily.puzzles import puzzle_of
from bot.features.daily.store import DailyStore
from bot.features.daily.uptime import Uptime
from bot.platform import failures, forms
from bot.platform.answers import open_form, replace, reply_privately, reply_publicly
from bot.platform.command_options import Code, with_language
from bot.platform.content import Content
from bot.platform.i18n import current_locale, use_locale
from bot.platform.names import name_of
from referee.daily.puzzle import Puzzle
from referee.daily.route import Refused, Route

Action = Callable[[Route], Refused | None]


class Daily(Cog):
    """Serves each day's puzzle, and takes people's routes through it. It needs no table."""

    async def cog_load(self) -> None:
        self._daily = DailyStore(self.store)

    def presses(self) -> Presses:
        return {
            "daily": self.switch,
            "daily-play": self.play,
            "daily-box": self.open_box,
            "daily-add": self.add,
            "daily-undo": self.undo,
            "daily-again": self.try_again,
            "daily-par": self.show_par,
            "daily-give-up": self.give_up,
            "daily-share": self.share,
        }

    @app_commands.command(description="Today's puzzle: join five words into the shortest chain")
    @anywhere
    @app_commands.describe(word="One word, or several with spaces between them")
    @with_language
    async def daily(
        self, interaction: discord.Interaction, word: str | None = None, language: str | None = None
    ) -> None:
        desk = self._desk(interaction)
        current = desk.current(language)
        if word is not None:
            puzzle = await self._meant_by(interaction, word, language)
            content = await self._show(interaction, puzzle, lambda route: route.add(word))
        elif current and desk.is_in_play(current):
            content = await self._show(interaction, current.puzzle)
        else:
            content = await self._show(interaction, await self._todays(interaction, language))
        await reply_privately(interaction, content)

    async def play(self, interaction: discord.Interaction, language: Code = "") -> None:
        puzzle = await self._todays(interaction, language)
        await reply_privately(interaction, await self._show(interaction, puzzle))

    async def switch(self, interaction: discord.Interaction, language: Code, day: int) -> None:
        await self._act(interaction, language, day)

    async def open_box(self, interaction: discord.Interaction, language: Code, day: int) -> None:
        if (route := await self._pressed(interaction, language, day)).is_open:
            await open_form(interaction, view.box(route))
        else:
            await self._act(interaction, language, day)

    async def add(self, interaction: discord.Interaction, language: Code, day: int) -> None:
        (text,) = forms.answers(interaction)["words"]
        await self._act(interaction, language, day, lambda route: route.add(text))

    async def undo(self, interaction: discord.Interaction, language: Code, day: int) -> None:
        await self._act(interaction, language, day, Route.undo)

    async def try_again(self, interaction: discord.Interaction, language: Code, day: int) -> None:
        def begin(route: Route) -> Refused | None:
            return route.try_again(is_too_late=self._is_past(self._desk(interaction), route.puzzle))

        await self._act(interaction, language, day, begin)

    async def show_par(self, interaction: discord.Interaction, language: Code, day: int) -> None:
        route = await self._pressed(interaction, language, day)
        if route.is_open and not route.best:
            await replace(interaction, view.confirm_giving_up(route.puzzle))
        else:
            await self._act(interaction, language, day, Route.see_par)

    async def give_up(self, interaction: discord.Interaction, language: Code, day: int) -> None:
        await self._act(interaction, language, day, Route.see_par)

    async def share(self, interaction: discord.Interaction, language: Code, day: int) -> None:
        user_id, locale = interaction.user.id, current_locale.get()
        if not (best := (await self._pressed(interaction, language, day)).best):
            await self._act(interaction, language, day)
            return
        if interaction.guild_id:
            check_may_speak(interaction)
            if user_id in self.store.bans.of(interaction.guild_id):
                raise Refusal(BANNED)
            locale = self.registry.language_in(interaction)
        with use_locale(locale):
            name = name_of(user_id, {user_id: interaction.user.display_name})
            content = sharing.shared(best, name, self._streak(interaction))
        if self._is_kept_private(interaction):
            await reply_privately(interaction, sharing.to_copy(content))
        else:
            await self._post_once(interaction, best, content)

    @Cog.listener()
    async def on_shard_up(self) -> None:
        self.write_later(self._note_if_connected)

    def _note_if_connected(self) -> None:
        """Streaks go by this to tell on which days the bot ran."""
        if self.registry.is_connected:
            Uptime(self.store.db).note_connected(self.registry.clock.now())

    async def _post_once(
        self, interaction: discord.Interaction, best: Route, content: Content
    ) -> None:
        """The share is stored before it is posted, so that a second tap finds it."""
        share = (interaction.user.id, best, interaction.channel_id or 0)
        if not await self.write(self._daily.note_share, *share):
            raise Refusal(sharing.SHARED_ALREADY)
        try:
            await reply_publicly(interaction, content)
        except Exception as error:
            if getattr(error, "code", 0) != failures.ALREADY_ANSWERED:
                self.write_later(partial(self._daily.take_back_share, *share))
            raise

    def _is_kept_private(self, interaction: discord.Interaction) -> bool:
        """Discord hides the answers of a person's own app where the server allows no such apps."""
        is_outside = interaction.guild_id and not self._server(interaction)
        is_own = interaction.is_user_integration() and not interaction.is_guild_integration()
        return bool(is_outside and is_own and not interaction.permissions.use_external_apps)

    def _server(self, interaction: discord.Interaction) -> int | None:
        """An app on a person's own account also gets commands from servers that lack the bot."""
        return interaction.guild_id if self.bot.get_guild(interaction.guild_id or 0) else None

    def _desk(self, interaction: discord.Interaction) -> Desk:
        now = self.registry.clock.now()
        return Desk(self._daily, interaction.user.id, self._server(interaction), now)

    def _streak(self, interaction: discord.Interaction) -> int:
        desk = self._desk(interaction)
        return self._daily.streaks.of(interaction.user.id, desk.today, desk.now)

    def _is_past(self, desk: Desk, puzzle: Puzzle) -> bool:
        return puzzle.day < desk.today or self._daily.is_closed(puzzle)

    def _usual_language(self, interaction: discord.Interaction) -> str:
        """That of the channel. Outside a server it is the one last played, or the person's own."""
        if self._server(interaction):
            return self.registry.language_in(interaction)
        routes = self._desk(interaction).routes
        return routes[0].puzzle.language if routes else current_locale.get()

    async def _todays(self, interaction: discord.Interaction, language: str | None) -> Puzzle:
        language = language or self._usual_language(interaction)
        if not (puzzle := await puzzle_of(self.registry, self._desk(interaction).today, language)):
            raise Refusal(wording.not_offered(language))
        return puzzle

    async def _meant_by(
        self, interaction: discord.Interaction, text: str, language: str | None
    ) -> Puzzle:
        """Words stay with the current puzzle, unless they begin one that has no word yet."""
        desk = self._desk(interaction)
        current = desk.current(language)
        puzzles = [current.puzzle] if current else []
        puzzles += [
            route.puzzle
            for route in desk.routes
            if route.is_open and not route.words and language in (None, route.puzzle.language)
        ]
        usual = language or self._usual_language(interaction)
        for code in dict.fromkeys([*(each.language for each in puzzles[:1]), usual]):
            if not desk.find(code, desk.today):
                puzzles += filter(None, [await puzzle_of(self.registry, desk.today, code)])
        if begun := next((each for each in puzzles if Route(each).takes(text)), None):
            return begun
        if current and (desk.is_fresh(current) or current.takes(text)):
            return current.puzzle
        return await self._todays(interaction, language)

    async def _pressed(self, interaction: discord.Interaction, language: Code, day: int) -> Route:
        desk = self._desk(interaction)
        if route := desk.find(language, day):
            return route
        if day != desk.today:
            raise Refusal(wording.OVER)
        return Route(await self._todays(interaction, language))

    async def _act(
        self,
        interaction: discord.Interaction,
        language: Code,
        day: int,
        action: Action | None = None,
    ) -> None:
        """A button acts on the route as it is now, however old the message that it is on."""
        route = await self._pressed(interaction, language, day)
        await replace(interaction, await self._show(interaction, route.puzzle, action))

    async def _show(
        self, interaction: discord.Interaction, puzzle: Puzzle, action: Action | None = None
    ) -> Content:
        """Act on the stored route, store it as the last one that was looked at, and render it."""
        user_id, guild_id = interaction.user.id, self._server(interaction)

        def change() -> tuple[Route, Refused | None]:
            self._note_if_connected()  # If the computer has slept, that breaks no streak.
            route = self._daily.route(user_id, puzzle)
            if route.is_open and self._daily.is_closed(puzzle):
                raise Refusal(wording.closed(self._desk(interaction).next_puzzle_at))
            refused = action(route) if action else None
            self._daily.save(user_id, route, guild_id, self.registry.clock.now())
            return route, refused

        route, refused = await self.write(change)
        desk, streak = self._desk(interaction), self._streak(interaction)
        best_streak = self._daily.streaks.best_of(user_id)
        content = view.view(route, desk, streak, best_streak, is_past=self._is_past(desk, puzzle))
        return content.after([wording.refusal(route, refused)] if refused else [])
