"""Gives and takes the roles that an endless chain has earned people."""

import logging

import discord

from bot.live import permissions, private_api
from bot.live.delivery import Failure, failure_of
from bot.live.driver import Driver
from bot.live.members import GONE
from bot.live.services import Services
from bot.store.roles import Grant
from bot.table.outgoing import Problem

log = logging.getLogger(__name__)

RETRY = 30


class RoleSync:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._roles = services.disk.store.roles
        self._busy: set[int] = set()

    def catch_up(self, driver: Driver) -> None:
        """If Discord refuses, this chain's channel is told."""
        guild_id = driver.record.guild_id
        self._roles.changed.discard(guild_id)
        if guild_id not in self._busy and self._roles.next_due(guild_id):
            self._busy.add(guild_id)
            self._services.spawn(self._work(driver, guild_id))

    async def _work(self, driver: Driver, guild_id: int) -> None:
        while grant := self._roles.next_due(guild_id):
            try:
                if await self._change(guild_id, grant):
                    self._roles.done(guild_id, grant)
                else:
                    self._roles.stick(guild_id)
                    driver.receive(Problem.NO_ROLE)
            except Exception as error:
                log.warning("A role in server %d is changed later: %r", guild_id, error)
                await self._services.clock.sleep(RETRY)
        self._busy.discard(guild_id)

    async def _change(self, guild_id: int, grant: Grant) -> bool:
        client = self._services.client
        guild = client.get_guild(guild_id)
        role = guild.get_role(grant.role_id) if guild else None
        if not permissions.may_give(role):
            return not role and not grant.wanted  # a deleted role needs no taking
        try:
            await private_api.set_role(
                client, guild_id, grant.user_id, grant.role_id, wanted=grant.wanted
            )
        except discord.HTTPException as error:
            if failure_of(error) is Failure.PASSING:
                raise
            return error.code in GONE
        return True
