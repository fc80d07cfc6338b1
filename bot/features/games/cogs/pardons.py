"""That was chat, on a game's verdict. It may have to reopen a game that is over."""

import asyncio
from collections.abc import Callable
from functools import partial

import discord

from bot.channel.cog import Presses
from bot.channel.engine.actions import check_is_in_time
from bot.channel.engine.record import Step
from bot.channel.engine.refusals import CATCHING_UP, MOVED_ON, OLD_GAME
from bot.channel.store.disk import PATIENCE, POLL
from bot.errors import Refusal
from bot.features.games.cogs.base import GameCog
from bot.features.games.driver import GameDriver
from bot.features.games.engine import actions
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.table import PARDON
from bot.platform.answers import acknowledge
from referee.play.events import Ended, Ending


class Pardons(GameCog):
    """Takes back a mistake, and with it any ending and its result."""

    def presses(self) -> Presses:
        return {PARDON: self.pardon}

    async def pardon(self, interaction: discord.Interaction, game_id: int, slip_id: int) -> None:
        assert interaction.message
        actor, verdict_id = self.actor_of(interaction), interaction.message.id
        check_is_in_time(actor, verdict_id)
        action = partial(actions.pardon, actor=actor, slip_id=slip_id, verdict_id=verdict_id)
        await self.registry.current(self.registry.tables.get(game_id))
        for _ in range(round(PATIENCE / POLL)):
            closed = None if game_id in self.registry.tables else await self._load(game_id)
            if await self.registry.disk.patiently(partial(self._take, game_id, closed, action)):
                await self.registry.disk.flush()
                await acknowledge(interaction)
                return
            await asyncio.sleep(POLL)
        raise Refusal(CATCHING_UP)

    async def _load(self, game_id: int) -> GameRecord:
        await self.registry.disk.patiently(self.registry.disk.save_or_raise)
        if self.games.steps_of(game_id) is None:
            raise Refusal(OLD_GAME)
        return await self.registry.jobs.read(self.games.rebuild(game_id))

    def _take(
        self, game_id: int, closed: GameRecord | None, action: Callable[[GameRecord], Step]
    ) -> bool:
        """This gives False if it is too early, as a part of the ending is still on its way."""
        self.registry.disk.save_or_raise()
        driver = self.as_game(found) if (found := self.registry.tables.get(game_id)) else None
        record = driver.record if driver else closed
        if not record or record.steps != self.games.steps_of(game_id):
            return False  # It has closed, or been played on, since it was looked up.
        step = action(record)
        if record.play.ended:
            if self.games.has_moved_on(record):
                raise Refusal(MOVED_ON)
            if driver and driver.status.is_sending:
                return False
            self._close_lobbies_after(record)
        driver = driver or self.drive(record)
        with driver.held():
            driver.commit(step)
        return True

    def _close_lobbies_after(self, record: GameRecord) -> None:
        """A game that goes on needs its channel back, and has no rematch yet."""
        for driver in GameDriver.among(self.registry.in_guild(record.guild_id)):
            lobby, now = driver.record, self.registry.clock.now()
            is_after = (
                lobby.evening.rematch_of == record.id or lobby.channel_id == record.channel_id
            )
            if is_after and not (lobby.play.started or lobby.play.ended):
                driver.take(lobby.step_for([Ended(Ending.STOPPED)], None, now))
