"""Calls a server's subscribers to a lobby that has just opened."""

import logging
import sqlite3
from collections.abc import Container, Iterator
from contextlib import contextmanager
from functools import partial

import aiohttp
import discord

from bot.channel.engine.record import Record
from bot.channel.services import Services
from bot.features.calls import wording
from bot.features.calls.store import Subscribers
from bot.platform import permissions
from bot.platform.gate import Slot, Ticket, ticket
from bot.platform.i18n import use_locale
from bot.platform.names import name_of
from bot.platform.urgency import Urgency
from referee.game.game import GamePlay

log = logging.getLogger(__name__)

Place = discord.abc.GuildChannel | discord.Thread


def call_subscribers(
    services: Services, opening: discord.Interaction, lobby: Record, invited: Container[int]
) -> None:
    """Send the call in the background, if one is due. The `invited` have been told already."""
    channel, host = opening.channel, opening.user
    is_private = isinstance(channel, discord.Thread) and channel.is_private()
    if isinstance(channel, Place) and not is_private:
        name = name_of(host.id, {host.id: host.display_name})
        services.spawn(_Call(services, channel, lobby, name, invited).make())


class _Call:
    """One call. The lobby may fill while it waits at the gate, so it is decided afresh there."""

    def __init__(
        self, services: Services, channel: Place, lobby: Record, host: str, invited: Container[int]
    ) -> None:
        assert isinstance(lobby.play, GamePlay)
        self._services, self._channel = services, channel
        self._lobby, self._game = lobby, lobby.play
        self._host, self._invited = host, invited
        self._subscribers = Subscribers(services.disk.store.db, lobby.guild_id)

    async def make(self) -> None:
        services = self._services
        with self._failing_quietly():
            if self._is_due() and (users := await self._find_people()):

                def go(slot: Slot) -> None:
                    services.spawn(self._go(users, slot))

                services.gate.enter(self, self._lobby.guild_id, Urgency.SPARE, go)

    def _is_due(self) -> bool:
        game, now = self._game, self._services.clock.now()
        options = game.options
        # Someone who asks for a computer, and for no seats or time, means to play it alone.
        is_alone = options.computers and not (options.players or game.starts_at)
        is_waiting = len(self._lobby.users) < options.people and not (game.started or game.ended)
        return is_waiting and not is_alone and self._subscribers.is_hour_free(now)

    def _may_be_called(self, user_id: int) -> bool:
        lobby = self._lobby
        return not (lobby.has_sat(user_id) or user_id in self._invited or user_id in lobby.banned)

    async def _find_people(self) -> list[int]:
        """Those whose turn it is, and who could play in this channel."""
        subscribers, write = self._subscribers, self._services.disk.patiently
        if not (users := subscribers.next_in_turn(self._may_be_called)):
            return []
        guild = self._channel.guild
        members = await guild.query_members(user_ids=users, limit=len(users), cache=False)
        await write(partial(subscribers.remove, {*users} - {member.id for member in members}))
        # Whoever cannot play here goes to the back too, or enough of them would block the queue.
        barred = [member.id for member in members if not self._could_play(member)]
        await write(partial(subscribers.note_turn, barred, self._services.clock.now()))
        return [member.id for member in members if member.id not in barred]

    def _could_play(self, member: discord.Member) -> bool:
        granted = self._channel.permissions_for(member)
        in_thread = isinstance(self._channel, discord.Thread) or self._lobby.home_id is None
        return granted.view_channel and permissions.may_speak(granted, in_thread=in_thread)

    async def _go(self, users: list[int], slot: Slot) -> None:
        ticket.set(Ticket(Urgency.SPARE, slot))
        with self._failing_quietly():
            # The hour is on the disk before anyone is notified, so a kill cannot call them twice.
            if users := await self._services.disk.write(partial(self._take_hour, users)):
                await self._send(users)
            else:
                self._services.gate.give_back(slot)

    def _take_hour(self, users: list[int]) -> list[int]:
        """Give those who are still to be called. With nobody, the hour stays free."""
        users = [u for u in users if self._may_be_called(u) and self._subscribers.is_on(u)]
        if not (users and self._is_due()):
            return []
        self._subscribers.take_hour(self._services.clock.now())
        return users

    async def _send(self, users: list[int]) -> None:
        services, subscribers, write = self._services, self._subscribers, self._services.disk.write
        with use_locale(self._game.options.language):
            message = wording.call(self._host, self._game.starts_at, users)
        channel = services.channel(self._lobby, self._channel.id)
        try:
            await channel.send(**message.for_send(), nonce=f"call{self._lobby.id}")
        except (discord.HTTPException, aiohttp.ClientConnectorError) as error:
            # After any other error the message may have arrived, so the hour stays taken.
            if not isinstance(error, discord.DiscordServerError):
                await write(subscribers.give_hour_back)
            raise
        await write(partial(subscribers.note_turn, users, services.clock.now()))
        await write(partial(subscribers.note_called, [*filter(self._may_be_called, users)]))

    @contextmanager
    def _failing_quietly(self) -> Iterator[None]:
        """The lobby does without its call. It is not tried again, as it would soon be stale."""
        try:
            yield
        except (discord.DiscordException, aiohttp.ClientError, OSError, sqlite3.Error) as error:
            log.warning("The call to game %d failed: %r", self._lobby.id, error)
