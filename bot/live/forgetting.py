"""Erases a person from the open games and from the database."""

import asyncio
import logging

from bot.live.game_driver import GameDriver
from bot.live.registry import Registry
from bot.store import erased
from bot.table.record import Actor

log = logging.getLogger(__name__)


async def forget(registry: Registry, actor: Actor) -> bool:
    """This gives False if they may still have a role. `Registry.tidy` has to follow."""
    store, disk = registry.store, registry.disk
    drivers = [d for d in registry.tables.values() if d.record.has_sat(actor.user)]
    await asyncio.gather(*map(registry.caught_up, drivers))

    def unseat() -> None:
        for driver in GameDriver.among(registry.by_channel.values()):
            driver.unseat(actor)

    def erase() -> None:
        unseat()  # They may have joined another game meanwhile.
        store.erasure.forget(actor.user)
        for driver in registry.tables.values():
            driver.record.forget(actor.user)
        for guild_id, _ in roles:
            store.roles.crown_leader(guild_id)

    await disk.write(unseat)
    # The roles come first, because afterwards nothing says who had them.
    roles = store.erasure.roles_of(actor.user)
    has_none_left = await registry.role_sync.take_back(actor.user, roles)
    await disk.in_slices(store.erasure.unlink_seats(actor.user))
    await disk.write(erase)
    await note_erasure(registry, actor.user)
    return has_none_left


async def note_erasure(registry: Registry, discord_id: int) -> None:
    try:
        await asyncio.to_thread(erased.note, registry.store.path, discord_id, registry.clock.now())
    except OSError as error:
        log.error("Could not note an erasure for later restores: %s", error)
