"""Puts a restored or an imported run in the place of a channel's chain, wholly or not at all."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.channel.cog import moderated_guild
from bot.channel.engine.bookmark import Bookmark
from bot.channel.engine.record import Actor, Step
from bot.channel.opening import check_is_heard, check_permissions, fields_for
from bot.channel.registry import Registry
from bot.channel.store.disk import PATIENCE
from bot.db.database import transaction
from bot.errors import Refusal
from bot.features.endless.cogs.typed_options import typed_over, within_lock
from bot.features.endless.driver import ChainDriver
from bot.features.endless.engine import actions
from bot.features.endless.engine.record import ChainRecord
from bot.features.endless.store.chains import ChainStore
from bot.features.endless.store.karma import MOVE_KARMA
from bot.features.endless.store.runs import Runs
from bot.features.endless.wording import answers
from bot.platform.content import Content
from referee.endless.endless import Endless
from referee.options import ChainOptions


class Arrival(NamedTuple):
    """A run that is about to become the channel's chain."""

    length: int
    options: ChainOptions
    step_for: Callable[[ChainRecord], Step]
    answer: str


class Question(NamedTuple):
    """The running chain is the longer one, so a moderator has to agree first."""

    running: int
    arriving: int
    about: tuple[int, int]
    """The running chain's game and run. An answer holds only for the run that was asked about."""


Find = Callable[[Registry, discord.Interaction, int], Arrival]


def past_run(registry: Registry, interaction: discord.Interaction, run_id: int) -> Arrival:
    actor = _actor(registry, interaction)
    runs = Runs(registry.store.db).restorable(*place_of(interaction), actor.now)
    if not (past := next((each for each in runs if each.id == run_id), None)):
        raise Refusal(answers.DONE_OR_TOO_OLD)
    running = running_chain(registry, interaction)
    if running and running.play.options.language == past.options.language:
        options = running.play.options
    else:
        options = within_lock(registry.store.house_rules, interaction, past.options)
    answer = answers.restored(running.play.chain.length if running else 0)
    step_for = partial(actions.restore, actor=actor, past=past)
    return Arrival(past.run.length, options, step_for, answer)


def imported_run(registry: Registry, interaction: discord.Interaction, command_id: int) -> Arrival:
    now, imports = registry.clock.now(), ChainStore(registry.store).imports
    if not (found := imports.waiting(place_of(interaction), -command_id, now)):
        raise Refusal(answers.DONE_OR_TOO_OLD)
    options = import_options(registry, interaction, found.typed)
    step_for = partial(actions.start_from, now=now, run=found.run, options=options)
    return Arrival(found.run.length, options, step_for, found.answer)


def import_options(
    registry: Registry, interaction: discord.Interaction, chosen: dict[str, Any]
) -> ChainOptions:
    """A chain that is running gives its options where none are typed."""
    rules, running = registry.store.house_rules, running_chain(registry, interaction)
    base = within_lock(rules, interaction, running.play.options) if running else None
    return typed_over(rules, interaction, chosen, base)


def place_of(interaction: discord.Interaction) -> tuple[int, int]:
    """The server and the channel. Anyone but a moderator is refused."""
    return moderated_guild(interaction), interaction.channel_id or 0


def running_chain(registry: Registry, interaction: discord.Interaction) -> ChainDriver | None:
    """The channel's chain, if it has one. A game in its place is refused."""
    driver = registry.by_channel.get(interaction.channel_id or 0)
    if driver is None or isinstance(driver, ChainDriver):
        return driver
    raise Refusal(driver.wording.channel_is_taken)


async def bring(
    registry: Registry,
    interaction: discord.Interaction,
    find: Find,
    key: int,
    agreed: tuple[int, ...] = (),
) -> Content | Question:
    """Bring in the run that `find` gives for this key, or else say what has to be asked first."""
    await check_is_heard(interaction)
    await registry.current(registry.by_channel.get(interaction.channel_id or 0))

    # All is decided afresh after any wait for the disk, as another moderator may have been quicker.
    def change() -> Content | Question:
        arrival, running = find(registry, interaction, key), running_chain(registry, interaction)
        if running and running.play.chain.length > arrival.length:
            about = (running.record.id, abs(running.play.run.number))
            if about != agreed:
                return Question(running.play.chain.length, arrival.length, about)
        if running and running.play.options.language == arrival.options.language:
            running.take(arrival.step_for(running.record))
        else:
            _open_for(registry, interaction, arrival, running)
        return Content(arrival.answer)

    outcome = await registry.disk.write(change)
    await registry.jobs.wait(MOVE_KARMA, interaction.guild_id or 0, PATIENCE / 2)
    return outcome


def new_record(
    registry: Registry, interaction: discord.Interaction, options: ChainOptions
) -> ChainRecord:
    """A chain that is not stored yet. One that could not be played here is refused."""
    check_permissions(interaction)
    guild_id, store = moderated_guild(interaction), registry.store
    return ChainRecord(
        play=Endless(options, store.house_rules.vocabulary(guild_id, options.language)),
        users=[],
        banned=store.bans.of(guild_id),
        history=Runs(store.db),
        **fields_for(interaction, registry.clock.now()),
    )


def _open_for(
    registry: Registry,
    interaction: discord.Interaction,
    arrival: Arrival,
    running: ChainDriver | None,
) -> None:
    """Open a chain with no card. One in another language is stopped, and can be restored later."""
    store, actor = ChainStore(registry.store), _actor(registry, interaction)
    record = new_record(registry, interaction, arrival.options)
    record = replace(record, bookmark=Bookmark(said_id=interaction.id))
    with transaction(store.db):
        if running:
            store.append(running.record, stop := actions.stop(running.record, actor))
        store.create(record)
        store.append(record, start := actions.start(record, actor.id, actor.now))
        record.apply(start)
        store.append(record, step := arrival.step_for(record))
    # No table hears of any of this until all of it is stored.
    if running:
        running.apply(stop)
        running.advance()
    driver = registry.add(ChainDriver(record, registry.services))
    driver.apply(step)
    driver.advance()


def _actor(registry: Registry, interaction: discord.Interaction) -> Actor:
    return Actor(interaction.user.id, interaction.id, registry.clock.now())
