"""/stats and /leaderboard."""

import sqlite3
from contextlib import suppress
from typing import Literal

import discord
from discord import app_commands

from bot.channel.cog import Cog, Presses, guild_of
from bot.db.days import Days
from bot.errors import Refusal
from bot.features.daily import DailyStore, Figures
from bot.features.endless import ChainDriver, ChainStore, karma_sum
from bot.features.standings import board_wording, stats_wording
from bot.features.standings.board_wording import NAMES_SHOWN
from bot.features.standings.boards import DAYS, Board, Boards, Ranking, Span, periods_of
from bot.features.standings.clearing import CLEAR
from bot.features.standings.offers import Offers
from bot.features.standings.store import Standings
from bot.platform.answers import (
    expect_public_answer,
    in_language_of_message,
    replace,
    reply_privately,
    reply_publicly,
)
from bot.platform.buttons import EXPIRED, arguments_for, picked
from bot.platform.command_options import Code, with_language
from bot.platform.content import Content, Line
from bot.platform.i18n import use_locale
from bot.platform.members import NAME_WAIT
from bot.platform.names import name_of
from referee.languages import LANGUAGES

TypedPeriod = Literal["week", "month", "all", "last-week", "last-month", "yesterday"]


class Leaderboards(Cog):
    """Shows a player's figures and the pages of the leaderboards."""

    async def cog_load(self) -> None:
        self._standings, self._boards = Standings(self.store.db), Boards(self.store.db)
        self._daily, self._days = DailyStore(self.store), Days(self.store.db)
        self._karma = ChainStore(self.store).karma

    def presses(self) -> Presses:
        return {"board": self.turn_page, "boards": self.pick, "karma": self.explain_karma}

    @app_commands.command(description="A player's figures in games, puzzles and endless chains")
    @app_commands.describe(member="Whose figures to show; yours if left out")
    async def stats(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        guild_id, user = self._counted_guild(interaction), member or interaction.user
        user_id, name = user.id, name_of(user.id, {user.id: user.display_name})
        standing = self._standings.of(guild_id, user_id)
        longest = {
            self.store.house_rules.vocabulary(guild_id, language): word
            for language, word in self._standings.longest_words(guild_id, user_id).items()
        }
        puzzles, tally = self._puzzles_of(interaction, user_id), self._karma.of(guild_id, user_id)
        with use_locale(self.registry.language_in(interaction)):
            content = stats_wording.stats(user_id, name, standing, longest, puzzles, tally)
        await reply_publicly(interaction, content)

    async def explain_karma(self, interaction: discord.Interaction, user_id: int) -> None:
        if not (tally := self._karma.of(self._counted_guild(interaction), user_id)):
            raise Refusal(EXPIRED)
        await reply_privately(interaction, Content(karma_sum(tally)))

    @app_commands.command(description="Who is ahead in this server")
    @app_commands.describe(
        by="What to rank by; what this server plays most if left out",
        period="Which week or month, or all time",
    )
    @with_language
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        by: Board | None = None,
        language: str | None = None,
        period: TypedPeriod | None = None,
    ) -> None:
        offers, here = self._offers(interaction), self.registry.language_in(interaction)
        if by and period and period not in periods_of(by):
            raise Refusal(board_wording.NO_DAYS if period in DAYS else board_wording.NO_SEASONS)
        expect_public_answer(interaction)
        with use_locale(here):
            if by or language or period:
                content = await self._asked_for(interaction, offers, by, language, period)
            else:
                shown = offers.first_with_entries(offers.boards())
                content = await self._page(interaction, offers, shown, 1)
        await reply_publicly(interaction, content)

    async def pick(self, interaction: discord.Interaction, caller: int) -> None:
        """A choice names a board as a page button does."""
        texts = [*picked(interaction).split(":"), str(caller), "1"]
        if (arguments := arguments_for(self.turn_page, texts)) is None:
            raise Refusal(EXPIRED)
        await self.presses()["board"](interaction, *arguments)

    async def turn_page(
        self,
        interaction: discord.Interaction,
        board: Board,
        language: Code,
        period: Span,
        caller: int,
        number: int,
    ) -> None:
        offers, ranking = self._offers(interaction), Ranking(board, language, period)
        if interaction.user.id != caller:
            content = await self._page(interaction, offers, ranking, number)
            await reply_privately(interaction, content)
            return
        with in_language_of_message(interaction, self.registry.language_in(interaction)):
            await replace(interaction, await self._page(interaction, offers, ranking, number))

    async def _asked_for(
        self,
        interaction: discord.Interaction,
        offers: Offers,
        by: Board | None,
        language: str | None,
        period: Span | None,
    ) -> Content:
        """An empty board gives way to that of chain words, or to another language's puzzle.

        If no board was named, it gives way to any other.
        """
        board = by or _unnamed(offers, period)
        period = period or ("day" if board == "daily" else "all")
        asked = Ranking(board, language or self.registry.language_in(interaction), period)
        if board == "daily":
            others = [asked._replace(language=code) for code in LANGUAGES if not language]
        else:
            others = [asked._replace(board="chain-words")]
        if not by:
            others += [
                r._replace(language=language or r.language) for r in offers.boards_of(period)
            ]
        shown = offers.first_with_entries([asked, *others])
        content = await self._page(interaction, offers, shown, 1)
        if shown.board == board or shown.board != "chain-words":
            return content
        chains = self._running_chains(interaction) if board == "chains" else []
        return content.after([*chains, board_wording.in_place_of(board)])

    def _puzzles_of(self, interaction: discord.Interaction, user_id: int) -> Figures | None:
        """These span all servers, so others see them only where the person has a score."""
        is_own, guild_id = user_id == interaction.user.id, self._counted_guild(interaction)
        if not is_own and not self._boards.has_puzzle_score(guild_id, user_id):
            return None
        return self._daily.figures(user_id, self._today(interaction), self.registry.clock.now())

    def _offers(self, interaction: discord.Interaction) -> Offers:
        guild_id = self._counted_guild(interaction)
        language = self.registry.language_in(interaction)
        return Offers(self._boards, guild_id, language, self._today(interaction))

    def _today(self, interaction: discord.Interaction) -> int:
        return self._days.of(guild_of(interaction), self.registry.clock.now())

    def _running_chains(self, interaction: discord.Interaction) -> list[Line]:
        running = ChainDriver.among(self.registry.in_guild(self._counted_guild(interaction)))
        return board_wording.endless_chains(each.record for each in running if not each.play.ended)

    def _note_gone(self, guild_id: int, users: list[int], is_gone: bool) -> None:
        with suppress(sqlite3.Error):
            for user in users:
                self._standings.note_gone(guild_id, user, is_gone)

    def _counted_guild(self, interaction: discord.Interaction) -> int:
        """While a server's standings are being cleared, those of no server are shown."""
        guild_id = guild_of(interaction)
        return 0 if self.store.jobs.pending(CLEAR, guild_id) else guild_id

    async def _page(
        self, interaction: discord.Interaction, offers: Offers, ranking: Ranking, number: int
    ) -> Content:
        guild_id, caller = self._counted_guild(interaction), interaction.user.id
        now, members = self.registry.clock.now, self.registry.members
        self._note_gone(guild_id, [caller], False)
        deadline, today = now() + NAME_WAIT, self._today(interaction)
        names = {caller: interaction.user.display_name}
        while True:
            page = self._boards.page(guild_id, ranking, number, caller, today)
            named = {user for entry in page.entries for user in entry.users[:NAMES_SHOWN] if user}
            found = await members.names(guild_id, named - names.keys(), deadline - now())
            names |= found
            self._note_gone(guild_id, [user for user in found if not found[user]], True)
            if all(found.values()):  # Otherwise someone has left, and the others move up.
                break
        streaks, puzzle = {}, None
        if ranking.board == "daily":
            streaks = {user: self._daily.streaks.of(user, today, now()) for user in named}
            puzzle = self._daily.puzzle(ranking.season(today)[1], ranking.language)
        content = board_wording.leaderboard(ranking, page, caller, names, streaks, puzzle)
        content.menu = board_wording.menu(offers.beside(ranking), caller)
        is_top_of_chains = ranking.board == "chains" and page.number == 1
        return content.after(self._running_chains(interaction) if is_top_of_chains else [])


def _unnamed(offers: Offers, period: Span | None) -> Board:
    """The board for a period or a language that was typed without one."""
    if not period:
        return "rating"
    return offers.first_with_entries(offers.boards_of(period)).board
