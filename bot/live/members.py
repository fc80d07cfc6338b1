"""Who has left a server. Discord tells only bots with the members intent, so we ask."""

import asyncio
import logging
import sqlite3

import aiohttp
import discord

from bot.live.services import Services

log = logging.getLogger(__name__)

# An unknown member, or a deleted account.
GONE = (10007, 10013)
TRUSTED_FOR = 60


class Members:
    """Asks Discord whether people are still in a server, and remembers that for a minute."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._asked: dict[tuple[int, int], asyncio.Task[None]] = {}
        self._asked_at = 0.0
        self.gone: set[tuple[int, int]] = set()

    async def check(self, guild_id: int, users: set[int], seconds: float) -> bool:
        """Whether someone is found to be gone within the seconds. Later answers are kept."""
        if (now := self._services.clock.now()) > self._asked_at + TRUSTED_FOR:
            self._asked, self.gone, self._asked_at = {}, set(), now
        new = {(guild_id, user) for user in users} - self._asked.keys()
        self._asked |= {key: self._services.spawn(self._ask(*key)) for key in new}
        if new:
            await asyncio.wait([self._asked[key] for key in new], timeout=seconds)
        return bool(new & self.gone)

    async def _ask(self, guild_id: int, user_id: int) -> None:
        try:
            try:
                if guild := self._services.client.get_guild(guild_id):
                    await guild.fetch_member(user_id)
            except discord.NotFound as error:
                if error.code in GONE:
                    self.gone.add((guild_id, user_id))
                    self._services.disk.store.standings.note_gone(guild_id, user_id, True)
        except (discord.HTTPException, aiohttp.ClientError, OSError, sqlite3.Error) as error:
            log.info("Could not check a member of server %d: %r", guild_id, error)
