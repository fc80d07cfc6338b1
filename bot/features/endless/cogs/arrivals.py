"""Puts a restored or an imported run in the place of a channel's chain, wholly or not at all."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.channel.cog import moderated_guild
from bot.channel.engine.bookmark import Bookmark
from bot.channel.engine.record import Actor, Step
from bot.channel.opening import check_is_heard, fields_for
from bot.channel.registry import Registry
from bot.channel.store.disk import PATIENCE
from bot.channel.wording import replies
from bot.db.database import transaction
from bot.db.jobs import Job
from bot.errors import Refusal
from bot.features.endless.cogs.typed_options import typed_over, within_lock
from bot.features.endless.driver import ChainDriver
from bot.features.endless.engine import actions
from bot.features.endless.engine.record import ChainRecord
from bot.features.endless.store.chains import ChainStore
from bot.features.endless.store.karma import MOVE_KARMA
from bot.features.endless.store.runs import Runs
from bot.features.endless.wording import answers
from bot.platform import permissions
from bot.platform.content import Content
from referee.endless.endless import Endless
from referee.options import ChainOptions

# These are also the actions of the buttons that agree to drop a longer chain.
RESTORE, IMPORT = "restore", "import"


class Place(NamedTuple):
    """Where a moderator gave a command, and that command's id. A job may outlast the command."""

    guild_id: int
    channel_id: int
    command_id: int
    missing: Sequence[str] = ()
    """The permissions that the bot lacked there."""

    def actor(self, registry: Registry) -> Actor:
        return Actor(0, self.command_id, registry.clock.now())


async def place_for_a_chain(interaction: discord.Interaction) -> Place:
    """Refuse anyone but a moderator, and a channel that the bot does not hear."""
    guild_id = moderated_guild(interaction)
    await check_is_heard(interaction)
    missing = permissions.missing(interaction.app_permissions, interaction.channel)
    return Place(guild_id, interaction.channel_id or 0, interaction.id, missing)


class Arrival(NamedTuple):
    """A run that is about to become the channel's chain."""

    length: int
    options: ChainOptions
    step_for: Callable[[ChainRecord], Step]
    answer: str


def past_run(registry: Registry, place: Place, run_id: int) -> Arrival:
    actor = place.actor(registry)
    runs = Runs(registry.store.db).restorable(*place[:2], actor.now)
    if not (past := next((each for each in runs if each.id == run_id), None)):
        raise Refusal(answers.DONE_OR_TOO_OLD)
    running = running_chain(registry, place)
    if running and running.play.options.language == past.options.language:
        options = running.play.options
    else:
        rules = registry.store.house_rules
        options = rules.themes.brought_up_to_date(place.guild_id, past.options)
        options = within_lock(rules, place.guild_id, options)
    answer = answers.restored(running.play.chain.length if running else 0)
    step_for = partial(actions.restore, actor=actor, past=past)
    return Arrival(past.run.length, options, step_for, answer)


def imported_run(registry: Registry, place: Place, command_id: int) -> Arrival:
    now, imports = registry.clock.now(), ChainStore(registry.store).imports
    if not (found := imports.waiting(place[:2], -command_id, now)):
        raise Refusal(answers.DONE_OR_TOO_OLD)
    options = import_options(registry, place, found.typed)
    step_for = partial(actions.start_from, now=now, run=found.run, options=options)
    return Arrival(found.run.length, options, step_for, found.answer)


def import_options(registry: Registry, place: Place, chosen: dict[str, Any]) -> ChainOptions:
    """A chain that is running gives its options where none are typed."""
    rules, running = registry.store.house_rules, running_chain(registry, place)
    base = within_lock(rules, place.guild_id, running.play.options) if running else None
    return typed_over(rules, place.guild_id, chosen, base)


def running_chain(registry: Registry, place: Place) -> ChainDriver | None:
    """The channel's chain, if it has one. A game in its place is refused."""
    driver = registry.by_channel.get(place.channel_id)
    if driver is None or isinstance(driver, ChainDriver):
        return driver
    raise Refusal(driver.wording.channel_is_taken)


async def bring(
    registry: Registry,
    place: Place,
    action: str,
    key: int,
    agreed: tuple[int, ...] = (),
    job: Job | None = None,
) -> Content:
    """Restore or import the run with this key, and give the answer. That may be a question.

    `agreed` names the running chain and its run, if a moderator has agreed to drop that.
    """
    await registry.current(registry.by_channel.get(place.channel_id))
    find = past_run if action == RESTORE else imported_run

    # All is decided afresh after any wait for the disk, as another moderator may have been quicker.
    def change() -> Content:
        arrival, running = find(registry, place, key), running_chain(registry, place)
        if job:  # It goes first, so that no restart can import the file twice.
            registry.store.jobs.remove(job)
        if running and (length := running.play.chain.length) > arrival.length:
            about = (running.record.id, abs(running.play.run.number))
            if about != agreed:
                return answers.question(length, arrival.length, action, (key, *about))
        if running and running.play.options.language == arrival.options.language:
            running.take(arrival.step_for(running.record))
        else:
            _open_for(registry, place, arrival, running)
        return Content(arrival.answer)

    answer = await registry.disk.write(change)
    await registry.jobs.wait(MOVE_KARMA, place.guild_id, PATIENCE / 2)
    return answer


def new_record(registry: Registry, place: Place, options: ChainOptions) -> ChainRecord:
    """A chain that is not stored yet. One that could not be played there is refused."""
    if place.missing:
        raise Refusal(replies.missing_permissions(place.missing))
    store, guild_id = registry.store, place.guild_id
    return ChainRecord(
        play=Endless(options, store.house_rules.vocabulary(guild_id, options.language)),
        users=[],
        banned=store.bans.of(guild_id),
        lookups=Runs(store.db),
        **fields_for(*place[:3], registry.clock.now()),
    )


def _open_for(
    registry: Registry,
    place: Place,
    arrival: Arrival,
    running: ChainDriver | None,
) -> None:
    """Open a chain with no card. One in another language is stopped, and can be restored later."""
    store, actor = ChainStore(registry.store), place.actor(registry)
    record = new_record(registry, place, arrival.options)
    record = replace(record, bookmark=Bookmark(said_id=place.command_id))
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
