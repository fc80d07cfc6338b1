"""What a game adds to a driver: its people's names and its recap."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

import discord

from bot.channel.driver import Driver
from bot.channel.engine.outgoing import Draft, MessageKind
from bot.channel.engine.record import Actor, Record, Step
from bot.channel.services import Services
from bot.features.games.engine import lobby, stop_votes
from bot.features.games.engine.record import GameRecord
from bot.features.games.engine.table import GameTable
from bot.features.games.stop_offer import Offer
from bot.features.games.store import GameStore
from bot.features.games.wording.recap import recap
from bot.features.games.wording.table import GameWording
from bot.platform.content import Content
from referee.game.events import TooFewAnswered
from referee.game.game import GamePlay
from referee.options import Options

log = logging.getLogger(__name__)

# One picture at a time, so that many endings at once cannot starve the live games.
_painter = ThreadPoolExecutor(1, "recap")


class GameDriver(Driver):
    """Does the I/O of one game."""

    record: GameRecord
    play: GamePlay
    table_type = GameTable

    def __init__(self, record: Record, services: Services, *, restored: bool = False) -> None:
        super().__init__(record, services, restored=restored)
        self.offer = Offer(self.record, services, restored=True) if self.play.stop_votes else None
        """The latest offer to stop, which may be over."""

    @property
    def wording(self) -> GameWording:
        return GameWording(self.record)

    def note_permissions(self, user_id: int, granted: discord.Permissions) -> None:
        if self.record.has_sat(user_id) or not self.play.started:
            self.record.note_slow_mode(user_id, granted.bypass_slowmode)

    def note_user(self, interaction: discord.Interaction) -> None:
        user = interaction.user
        self.note_permissions(user.id, interaction.permissions)
        if self.record.has_sat(user.id) or not self.play.started:
            self.record.note_names({user.id: user.display_name})

    async def learn_names(self) -> None:
        record = self.record
        missing = {*record.users, *record.evening.wins} - record.names.keys()
        record.note_names(await self._services.members.names(record.guild_id, missing))

    async def content_for(self, draft: Draft) -> Content | None:
        if any(type(update.item) is TooFewAnswered for update in draft.updates):
            await self.learn_names()
        if draft.kind is not MessageKind.RECAP:
            return await super().content_for(draft)
        await self.learn_names()
        try:
            return await draw_recap(self._services, self.record, wordless=bool(draft.refused_for))
        except Exception as error:
            log.warning("Game %d gets no recap: %r", self.record.id, error)
            return None

    @property
    def has_offer(self) -> bool:
        return bool(self.offer and self.offer.stands)

    def apply(self, step: Step) -> None:
        super().apply(step)
        if stop_votes.is_new(step):
            if self.offer:
                self.offer.close()
            self.offer = Offer(self.record, self._services)
        elif self.offer:
            self.offer.refresh()

    def unseat(self, actor: Actor, *, moderator: int = 0) -> bool:
        """Take someone out of the game. This gives False if they have no seat to lose."""
        if self.play.ended or not self.record.seat_of(actor.user):
            return False
        self.take(lobby.leave(self.record, actor, moderator=moderator))
        return True

    def bind(self, actor: Actor, options: Options) -> None:
        """Give a lobby the options that its server has just locked."""
        self.take(lobby.bind(self.record, actor, options))

    def _save(self, step: Step) -> None:
        GameStore(self._services.disk.store).append(self.record, step)


async def draw_recap(services: Services, record: GameRecord, *, wordless: bool = False) -> Content:
    channel = services.cached_channel(record)
    may_attach = not channel or channel.permissions_for(channel.guild.me).attach_files
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(
        _painter, recap, record, may_attach and not wordless, wordless
    )
