"""Keeps the message of an offer to stop true, until the offer is agreed or lapses."""

import logging
from datetime import UTC, datetime

import discord

from bot.channel.engine.scheduler import TICK
from bot.channel.services import Services
from bot.features.games.engine import stop_votes
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording import disputes
from bot.platform import failures
from bot.platform.buttons import Button
from bot.platform.content import Content
from bot.platform.gate import Ticket, ticket
from bot.platform.urgency import Urgency
from bot.retrying import keep_trying
from bot.times import countdown
from referee.play.events import Ending

log = logging.getLogger(__name__)

# Our clock and Discord's may differ by a few seconds.
SEARCH_MARGIN = 5


class Offer:
    """The game's latest offer to stop. Once it is over it stays so, even after a pardon.

    The id of its message is not stored, so after a restart that is looked up in the history.
    """

    def __init__(self, record: GameRecord, services: Services, *, restored: bool = False) -> None:
        self._record, self._services = record, services
        self._made_at, self._lapses_at = record.offered_at, stop_votes.lapses_at(record)
        self._must_search = restored
        self._shown: dict[int, Content | None] = {}
        """What each of its messages says, if that is known."""
        self._outcome: Content | None = None
        self._is_editing = False
        services.spawn(self._wait_for_lapse())

    @property
    def stands(self) -> bool:
        return not self._outcome and self._services.clock.now() <= self._lapses_at

    @property
    def content(self) -> Content:
        return self._outcome or disputes.offer(self._record)

    def note_shown(self, message_id: int, content: Content) -> None:
        """An answer to a command has put this in the channel."""
        self._shown[message_id] = content
        self.refresh()

    def refresh(self) -> None:
        """Call this after each step of the game."""
        game = self._record.play
        if game.ended or not (game.stop_votes and self.stands):
            self.close()
        else:
            self._edit_soon()

    def close(self) -> None:
        ended = self._record.play.ended
        wording = disputes.agreed if ended and ended.reason is Ending.AGREED else disputes.lapsed
        self._outcome = self._outcome or wording(self._record)
        self._edit_soon()

    async def _wait_for_lapse(self) -> None:
        clock = self._services.clock
        self.refresh()
        await clock.sleep(max(self._lapses_at - clock.now(), 0) + TICK)
        self.close()

    def _edit_soon(self) -> None:
        if not self._is_editing and (self._must_search or self._outdated()):
            self._is_editing = True
            self._services.spawn(self._put_right())

    def _outdated(self) -> int:
        """One of its messages that is no longer true, or 0."""
        return next((key for key, shown in self._shown.items() if shown != self.content), 0)

    async def _put_right(self) -> None:
        ticket.set(Ticket(Urgency.SPARE))
        problem = f"An offer in game {self._record.id} was not edited"
        try:
            await keep_trying(self._edit, problem, failures.is_passing, self._services.clock.sleep)
        except discord.HTTPException as error:
            log.info("%s: %s", problem, error)
            self._must_search, self._shown = False, {}
        finally:
            self._is_editing = False

    async def _edit(self) -> None:
        channel = self._services.channel(self._record)
        if self._must_search:
            await self._search(channel)
        while message_id := self._outdated():
            content = self.content
            await channel.get_partial_message(message_id).edit(**content.for_edit())
            self._shown[message_id] = content

    async def _search(self, channel: discord.PartialMessageable) -> None:
        button = disputes.agree_button(self._record)
        since = datetime.fromtimestamp(self._made_at - SEARCH_MARGIN, UTC)
        async for message in channel.history(after=since):
            is_ours = message.author.id == self._services.bot_id and _has(message, button)
            # A later offer has the same button, but another time.
            if is_ours and countdown(self._lapses_at) in message.content:
                self._shown.setdefault(message.id, None)
        self._must_search = False


def _has(message: discord.Message, button: Button) -> bool:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return any(each.custom_id == button.custom_id for row in rows for each in row.children)
