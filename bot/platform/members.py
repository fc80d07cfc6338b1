"""What a server's members are called, and who has left it.

Discord tells only bots with the members intent, so we ask. Names are held in memory, never stored.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import aiohttp
import discord

from bot.platform.discord_clock import DiscordClock

log = logging.getLogger(__name__)

MOST_AT_ONCE = 100
TRUSTED_FOR = 60
# The gateway takes 120 requests a minute, and any more wait their turn.
IDLE_UNDER = 30
# A message waits this many seconds for names. One that has not come by then stays a mention.
NAME_WAIT = 5

Names = dict[int, str]
Spawn = Callable[[Coroutine[Any, Any, Names]], asyncio.Task[Names]]


class Members:
    """Asks Discord's gateway about people, and trusts each answer for up to a minute."""

    def __init__(self, client: discord.Client, clock: DiscordClock, spawn: Spawn) -> None:
        self._client, self._clock, self._spawn = client, clock, spawn
        self._asked: dict[tuple[int, int], asyncio.Task[Names]] = {}
        self._asked_at = 0.0

    async def names(
        self, guild_id: int, users: Iterable[int | None], seconds: float = NAME_WAIT
    ) -> dict[int, str]:
        """The names that are found within the seconds. Someone who has left has an empty one."""
        if (now := self._clock.now()) > self._asked_at + TRUSTED_FOR:
            self._asked, self._asked_at = {}, now
        wanted = {*filter(None, users)}
        new = sorted(user for user in wanted if (guild_id, user) not in self._asked)
        for first in range(0, len(new), MOST_AT_ONCE):
            some = new[first : first + MOST_AT_ONCE]
            answer = self._spawn(self._ask(guild_id, some))
            self._asked |= {(guild_id, user): answer for user in some}
        answers = {self._asked[guild_id, user] for user in wanted}
        if pending := [answer for answer in answers if not answer.done()]:
            await asyncio.wait(pending, timeout=seconds)
        found = (answer.result() for answer in answers if answer.done())
        return {user: name for names in found for user, name in names.items() if user in wanted}

    async def names_if_idle(self, guild_id: int, users: Iterable[int | None]) -> Names:
        """As `names`, but it finds none if the games might need the gateway's budget."""
        is_recent = self._clock.now() <= self._asked_at + TRUSTED_FOR
        if is_recent and len(set(self._asked.values())) >= IDLE_UNDER:
            return {}
        return await self.names(guild_id, users)

    async def _ask(self, guild_id: int, users: list[int]) -> Names:
        """Someone who has left gets an empty name. If Discord does not say, nobody gets one."""
        names: Names = {}
        try:
            if (guild := self._client.get_guild(guild_id)) and not guild.unavailable:
                members = await guild.query_members(user_ids=users, limit=len(users), cache=False)
                names = dict.fromkeys(users, "") | {each.id: each.display_name for each in members}
        except (discord.ConnectionClosed, aiohttp.ClientError, OSError) as error:
            log.info("Could not check the members of server %d: %r", guild_id, error)
        return names
