"""Gives and takes the roles that an endless chain has earned people."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.channel.engine.outgoing import Problem
from bot.channel.registry import Registry
from bot.db.database import is_disk_trouble
from bot.db.jobs import Job
from bot.features.endless.driver import ChainDriver
from bot.features.endless.store.roles import Grant, Roles
from bot.platform import permissions
from bot.platform.failures import is_passing
from bot.retrying import keep_trying

# An erasure waits this many seconds for its roles to be taken back.
PATIENCE = 4
# An unknown member, or a deleted account.
GONE = (10007, 10013)


class RoleSync:
    """Works through a server's roles to give and take, and tells a chain if Discord refuses."""

    def __init__(self, registry: Registry) -> None:
        self._registry, self._services = registry, registry.services
        self._roles = Roles(registry.store.db, registry.store.jobs)

    async def sync(self, job: Job) -> None:
        while await self._insist(partial(self._change_next, job.guild_id)):
            pass

    async def take_back(self, user_id: int, roles: list[tuple[int, int]]) -> bool:
        """Take each server's role from someone now, and say whether all of them are gone."""
        attempts = (partial(self._take, id, Grant(role, user_id, False)) for id, role in roles)
        tasks = [self._services.spawn(self._insist(attempt)) for attempt in attempts]
        if tasks:
            await asyncio.wait(tasks, timeout=PATIENCE)
        return all(task.done() and task.result() for task in tasks)

    async def _insist(self, attempt: Callable[[], Awaitable[bool]]) -> bool:
        return await keep_trying(
            attempt,
            "Could not change a role",
            lambda error: is_passing(error) or is_disk_trouble(error),
            self._services.clock.sleep,
        )

    def _is_there(self, guild_id: int) -> bool:
        """While a server is away, its roles would look as if they had been deleted."""
        guild = self._services.client.get_guild(guild_id)
        return bool(guild and not guild.unavailable)

    async def _take(self, guild_id: int, grant: Grant) -> bool:
        return self._is_there(guild_id) and await self._change(guild_id, grant)

    async def _change_next(self, guild_id: int) -> bool:
        """This gives False if nothing is due. A server that is away gets a job on its return."""
        if not (self._is_there(guild_id) and (grant := self._roles.next_due(guild_id))):
            return False
        if await self._change(guild_id, grant):
            self._roles.done(guild_id, grant)
        else:
            self._roles.stick(guild_id)
            for driver in ChainDriver.among(self._registry.in_guild(guild_id))[:1]:
                driver.receive(Problem.NO_ROLE)
        await asyncio.sleep(0)  # A role that was deleted is taken with no request.
        return True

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
            if is_passing(error):
                raise
            return error.code in GONE
        return True
