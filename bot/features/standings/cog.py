"""/stats and /leaderboard."""

import sqlite3
from contextlib import suppress
from typing import Literal

import discord
from discord import app_commands

from bot.channel.cog import Cog, Presses, guild_of
from bot.db.days import Days
from bot.db.seasons import SEASONS, Period
from bot.errors import Refusal
from bot.features.daily import DailyStore
from bot.features.endless import ChainDriver, ChainStore
from bot.features.standings import board_wording, stats_wording
from bot.features.standings.board_wording import NAMES_SHOWN
from bot.features.standings.boards import WITHOUT_SEASONS, Board, Boards, Ranking
from bot.features.standings.clearing import CLEAR
from bot.features.standings.store import Standings
from bot.platform.answers import (
    expect_public_answer,
    in_language_of_message,
    replace,
    reply_privately,
    reply_publicly,
)
from bot.platform.command_options import Code, with_language
from bot.platform.content import Content
from bot.platform.i18n import use_locale
from bot.platform.members import NAME_WAIT
from bot.platform.names import name_of
from referee.languages import LANGUAGES


class Leaderboards(Cog):
    """Shows a player's figures and the pages of the leaderboards."""

    async def cog_load(self) -> None:
        self._standings, self._boards = Standings(self.store.db), Boards(self.store.db)
        self._daily, self._days = DailyStore(self.store), Days(self.store.db)

    def presses(self) -> Presses:
        return {"board": self.turn_page}

    @app_commands.command(description="A player's games, wins, words and rating in this server")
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
        with use_locale(self.registry.language_in(interaction)):
            content = stats_wording.stats(
                name, standing, ChainStore(self.store).karma.of(guild_id, user_id), longest
            )
        await reply_publicly(interaction, content)

    @app_commands.command(description="This server's best players and longest chains")
    @app_commands.describe(
        by="What to rank by; rating if left out", period="This week, this month or all time"
    )
    @with_language
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        by: Board | None = None,
        language: str | None = None,
        period: Literal["week", "month", "all"] | None = None,
    ) -> None:
        guild_id, here = self._counted_guild(interaction), self.registry.language_in(interaction)
        by = by or ("wins" if period in SEASONS else "rating")
        if period in SEASONS and by in WITHOUT_SEASONS:
            raise Refusal(board_wording.NO_SEASONS)
        expect_public_answer(interaction)
        ranking = Ranking(by, language or here, period or ("day" if by == "daily" else "all"))
        shown = self._with_entries(guild_id, ranking, in_any_language=not language)
        running = ChainDriver.among(self.registry.in_guild(guild_id))
        chains = [driver.record for driver in running if not driver.play.ended]
        with use_locale(here):
            lines = board_wording.endless_chains(chains) if by == "chains" else []
            lines += [board_wording.in_place_of(by)] if shown.board != by else []
            content = await self._page(interaction, shown, 1)
        await reply_publicly(interaction, content.after(lines))

    async def turn_page(
        self,
        interaction: discord.Interaction,
        board: Board,
        language: Code,
        period: Period,
        caller: int,
        number: int,
    ) -> None:
        ranking = Ranking(board, language, period)
        if interaction.user.id != caller:
            await reply_privately(interaction, await self._page(interaction, ranking, number))
            return
        with in_language_of_message(interaction, self.registry.language_in(interaction)):
            await replace(interaction, await self._page(interaction, ranking, number))

    def _note_gone(self, guild_id: int, users: list[int], is_gone: bool) -> None:
        with suppress(sqlite3.Error):
            for user in users:
                self._standings.note_gone(guild_id, user, is_gone)

    def _counted_guild(self, interaction: discord.Interaction) -> int:
        """While a server's standings are being cleared, those of no server are shown."""
        guild_id = guild_of(interaction)
        return 0 if self.store.jobs.pending(CLEAR, guild_id) else guild_id

    def _with_entries(self, guild_id: int, ranking: Ranking, *, in_any_language: bool) -> Ranking:
        """An empty board gives way to that of chain words, or to another language's puzzle."""
        if ranking.board != "daily":
            others = [ranking._replace(board="chain-words")]
        else:
            others = [ranking._replace(language=code) for code in LANGUAGES if in_any_language]
        today = self._days.of(guild_id, self.registry.clock.now())
        has_entries = self._boards.has_entries
        return next((r for r in (ranking, *others) if has_entries(guild_id, r, today)), ranking)

    async def _page(
        self, interaction: discord.Interaction, ranking: Ranking, number: int
    ) -> Content:
        guild_id, caller = self._counted_guild(interaction), interaction.user.id
        now, members = self.registry.clock.now, self.registry.members
        self._note_gone(guild_id, [caller], False)
        deadline, today = now() + NAME_WAIT, self._days.of(guild_id, now())
        names = {caller: interaction.user.display_name}
        while True:
            page = self._boards.page(guild_id, ranking, number, caller, today)
            named = {user for entry in page.entries for user in entry.users[:NAMES_SHOWN] if user}
            found = await members.names(guild_id, named - names.keys(), deadline - now())
            names |= found
            self._note_gone(guild_id, [user for user in found if not found[user]], True)
            if all(found.values()):  # Otherwise someone has left, and the others move up.
                break
        if ranking.board != "daily":
            return board_wording.leaderboard(ranking, page, caller, names)
        streaks = {user: self._daily.streaks.of(user, today) for user in named}
        puzzle = self._daily.puzzle(today, ranking.language)
        return board_wording.leaderboard(ranking, page, caller, names, streaks, puzzle)
