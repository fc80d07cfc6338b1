"""Erases a person from the open games and from the database."""

import asyncio
import logging
from datetime import UTC, datetime
from functools import partial

import discord

from bot.channel.engine.record import Actor
from bot.channel.registry import Registry
from bot.db import erased
from bot.db.database import check_writable, transaction
from bot.db.jobs import Job
from bot.features.endless import ChainStore, RoleSync
from bot.features.games import GameDriver
from bot.features.privacy.erasure import ERASE_PERSON, Erasure

log = logging.getLogger(__name__)

# An interaction can be answered for a quarter of an hour.
LONGEST_WAIT = 600


async def forget(registry: Registry, actor: Actor) -> bool:
    """This gives False if they may still have a role. A job then removes the copies of their id."""
    erasure, disk = Erasure(registry.store.db, registry.store.jobs), registry.disk
    drivers = [d for d in registry.tables.values() if d.record.has_sat(actor.user)]
    await asyncio.gather(*map(registry.caught_up, drivers))
    await disk.patiently(partial(check_writable, registry.store.db))  # Or only the roles would go.
    await disk.write(partial(_unseat, registry, actor))
    # The roles come first, because afterwards nothing says who had them.
    roles = erasure.roles_of(actor.user)
    has_none_left = await RoleSync(registry).take_back(actor.user, roles)
    await disk.write(partial(erasure.begin_forgetting, actor.user))
    # Someone whose only words are still to be read from a channel has no row, and so no job.
    await note_erasure(registry, actor.user)
    await registry.jobs.wait(ERASE_PERSON, 0, LONGEST_WAIT)
    await disk.flush()
    return has_none_left


async def erase_person(registry: Registry, job: Job) -> None:
    store = registry.store
    erasure = Erasure(store.db, store.jobs)
    user = erasure.user_of(job)
    await note_erasure(registry, user)
    await registry.jobs.write(erasure.unlink_seats(user), job)
    _unseat(registry, actor_now(registry, user))  # They may have joined another game meanwhile.
    roles = erasure.roles_of(user)
    with transaction(store.db):
        erasure.forget(user)
        for guild_id, _ in roles:
            ChainStore(store).roles.crown_leader(guild_id)
    for driver in registry.tables.values():
        driver.record.forget(user)


def actor_now(registry: Registry, user: int) -> Actor:
    """Someone on whose behalf the bot acts, with no command of theirs to give the time."""
    now = registry.clock.now()
    return Actor(user, discord.utils.time_snowflake(datetime.fromtimestamp(now, UTC)), now)


def _unseat(registry: Registry, actor: Actor) -> None:
    for driver in GameDriver.among(registry.by_channel.values()):
        driver.unseat(actor)


async def note_erasure(registry: Registry, discord_id: int) -> None:
    try:
        await asyncio.to_thread(erased.note, registry.store.path, discord_id, registry.clock.now())
    except OSError as error:
        log.error("Could not note an erasure for later restores: %s", error)
