"""Gives and takes the roles that an endless chain has earned people."""

import asyncio
import logging
from collections.abc import Callable

import aiohttp
import discord

from bot.live import permissions
from bot.live.delivery import Failure, failure_of
from bot.live.services import Services
from bot.store.roles import Grant
from bot.table.outgoing import Problem

log = logging.getLogger(__name__)

RETRY = 30
# An erasure waits this many seconds for its roles to be taken back.
PATIENCE = 4
# An unknown member, or a deleted account.
GONE = (10007, 10013)


class RoleSync:
    """Works through each server's roles to give and take. `tell` reports that Discord refused."""

    def __init__(self, services: Services, tell: Callable[[int, Problem], None]) -> None:
        self._services = services
        self._tell = tell
        self._roles = services.disk.store.roles
        self._busy: set[int] = set()

    def catch_up(self, guild_id: int) -> None:
        self._roles.changed.discard(guild_id)
        guild = self._services.client.get_guild(guild_id)
        is_idle = guild and not guild.unavailable and guild_id not in self._busy
        if is_idle and self._roles.next_due(guild_id):
            self._busy.add(guild_id)
            self._services.spawn(self._work(guild_id))

    async def take_back(self, user_id: int, roles: list[tuple[int, int]]) -> bool:
        """Take each server's role from someone now, and say whether all of them are gone."""
        tasks = [
            self._services.spawn(self._insist(guild_id, Grant(role_id, user_id, False)))
            for guild_id, role_id in roles
        ]
        if tasks:
            await asyncio.wait(tasks, timeout=PATIENCE)
        return all(task.done() and task.result() for task in tasks)

    async def _insist(self, guild_id: int, grant: Grant) -> bool:
        while (guild := self._services.client.get_guild(guild_id)) and not guild.unavailable:
            try:
                return await self._change(guild_id, grant)
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("A role in server %d is taken back later: %r", guild_id, error)
            await self._services.clock.sleep(RETRY)
        return False

    async def _work(self, guild_id: int) -> None:
        while grant := self._roles.next_due(guild_id):
            try:
                if await self._change(guild_id, grant):
                    self._roles.done(guild_id, grant)
                else:
                    self._roles.stick(guild_id)
                    self._tell(guild_id, Problem.NO_ROLE)
            except Exception as error:
                log.warning("A role in server %d is changed later: %r", guild_id, error)
                await self._services.clock.sleep(RETRY)
        self._busy.discard(guild_id)

    async def _change(self, guild_id: int, grant: Grant) -> bool:
        guild = self._services.client.get_guild(guild_id)
        role = guild.get_role(grant.role_id) if guild else None
        if not (role and permissions.may_give(role)):
            return not role and not grant.wanted  # a deleted role needs no taking
        try:
            member = await role.guild.fetch_member(grant.user_id)
            change = member.add_roles if grant.wanted else member.remove_roles
            await change(role, reason="Word chain")
        except discord.HTTPException as error:
            if failure_of(error) is Failure.PASSING:
                raise
            return error.code in GONE
        return True
