"""Gives and takes the roles that an endless chain has earned people."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.live import permissions
from bot.live.delivery import is_passing
from bot.live.services import Services
from bot.retrying import keep_trying
from bot.store.database import is_disk_trouble
from bot.store.roles import Grant
from bot.table.outgoing import Problem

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

    async def _take(self, guild_id: int, grant: Grant) -> bool:
        guild = self._services.client.get_guild(guild_id)
        return bool(guild and not guild.unavailable) and await self._change(guild_id, grant)

    async def _work(self, guild_id: int) -> None:
        try:
            while await self._insist(partial(self._change_next, guild_id)):
                pass
        finally:
            self._busy.discard(guild_id)

    async def _change_next(self, guild_id: int) -> bool:
        """This gives False if nothing is due."""
        if not (grant := self._roles.next_due(guild_id)):
            return False
        if await self._change(guild_id, grant):
            self._roles.done(guild_id, grant)
        else:
            self._roles.stick(guild_id)
            self._tell(guild_id, Problem.NO_ROLE)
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
