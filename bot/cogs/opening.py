"""Opens a table or changes a lobby, if the game could then be played there."""

from collections.abc import Callable

import discord

from bot.cogs.base import check_may_speak, guild_of
from bot.live import permissions
from bot.live.answers import replace, reply_publicly
from bot.live.driver import Driver
from bot.live.members import note_user
from bot.live.registry import Registry
from bot.render import cards, replies
from bot.store.house_rules import HouseRules
from bot.table import lobby
from bot.table.inputs import CardShown
from bot.table.outgoing import MessageKind
from bot.table.record import Bookmark, Record, Step
from bot.table.refusals import Reason, Refusal
from referee.demands import shortest_clock
from referee.modes import mode_for
from referee.option_rules import choose
from referee.options import DECLARED, Options


async def open_table(
    registry: Registry,
    interaction: discord.Interaction,
    options: Options,
    rematch_of: int | None = None,
) -> Driver | None:
    """Open a lobby, or else give the one that is already waiting here."""
    channel_id = interaction.channel_id or 0
    await check_is_heard(interaction)
    await registry.current(registry.by_channel.get(channel_id))
    driver = await registry.disk.patiently(
        lambda: (
            registry.by_channel.get(channel_id)
            or registry.open(new_record(registry, interaction, options, rematch_of))
        )
    )
    if driver.record.id != interaction.id:
        if driver.game.started or not mode_for(options).has_lobby:
            raise Refusal(replies.channel_is_taken(driver.record))
        await registry.members.name_players(driver.record)
        return driver
    record = driver.record
    with driver.held():
        if lobby.is_ready(record):
            driver.commit(lobby.start(record, record.users, record.id, record.active_at))
        await registry.disk.flush()
        await registry.members.name_players(record)
        state = record.card_state
        driver.receive(CardShown(state, await reply_publicly(interaction, cards.card(record))))
        registry.disk.save_soon(record, at_once=True)
    return None


async def press_in_lobby(
    registry: Registry,
    action: Callable[[Record, lobby.Actor], Step],
    interaction: discord.Interaction,
    game_id: int,
) -> None:
    """Take the step of a lobby's button, and answer with the card as it then is."""
    driver = await registry.pressed(game_id)
    record, actor = (
        driver.record,
        lobby.Actor(interaction.user.id, interaction.id, registry.clock.now()),
    )
    with driver.held():
        await registry.act(driver, lambda record: action(record, actor))
        await registry.members.name_players(record)
        state = record.card_state
        on_card = interaction.message and interaction.message.id == record.card_id
        await replace(interaction, cards.card(record) if on_card else cards.open_lobby(record))
        if on_card:
            # If two answers crossed on the way, this makes the table put the card right.
            driver.receive(CardShown(state))


def check_lock(rules: HouseRules, guild_id: int, options: Options) -> None:
    if rules.is_locked(guild_id):
        binding = choose(options.players, {}, rules.defaults(guild_id))
        if names := [n for n in DECLARED if getattr(options, n) != getattr(binding, n)]:
            raise Refusal(replies.locked(names))


def check_channel(interaction: discord.Interaction, options: Options, *, new_thread: bool) -> None:
    """Refuse what the bot lacks a permission for, and a clock that is shorter than slow mode."""
    channel = interaction.channel
    if missing := permissions.missing(interaction.app_permissions, channel, new_thread=new_thread):
        raise Refusal(replies.missing_permissions(missing))
    if mode_for(options).has_lobby:
        check_may_speak(interaction, new_thread=new_thread)
    delay = getattr(channel, "default_thread_slowmode_delay" if new_thread else "slowmode_delay", 0)
    # Whoever else joins and is slowed has the delay added to each turn.
    is_slowed = not interaction.permissions.bypass_slowmode
    if is_slowed and options.timer and shortest_clock(options) <= delay:
        raise Refusal(replies.slow_mode(delay, shortest_clock(options)))


async def check_is_heard(interaction: discord.Interaction) -> None:
    """Commands also come from places that send the bot no messages."""
    client, channel = interaction.client, interaction.channel
    guild_of(interaction)
    if not (isinstance(channel, discord.Thread) and channel.is_private()):
        return
    if client.user and not interaction.app_permissions.manage_threads:
        try:
            await channel.fetch_member(client.user.id)
        except (discord.NotFound, discord.Forbidden):
            raise Refusal(replies.PRIVATE_THREAD) from None


def new_record(
    registry: Registry,
    interaction: discord.Interaction,
    options: Options,
    rematch_of: int | None,
    *,
    has_card: bool = True,
) -> Record:
    """A game that is not stored yet. One that could not be played here is refused."""
    channel = interaction.channel
    assert channel and interaction.guild_id
    users: list[int | None] = [interaction.user.id] if mode_for(options).has_lobby else []
    if users and interaction.user.id in registry.store.bans.of(interaction.guild_id):
        raise Refusal(Reason.BANNED)
    new_thread = options.thread and isinstance(channel, discord.TextChannel)
    check_channel(interaction, options, new_thread=new_thread)
    record = Record(
        id=interaction.id,
        guild_id=interaction.guild_id,
        channel_id=channel.id,
        home_id=None if new_thread else channel.id,
        game=registry.store.games.new_game(interaction.guild_id, options),
        users=users,
        active_at=registry.clock.now(),
        # The card is our answer to the command. If that fails, the table sees to it.
        bookmark=Bookmark(sending=MessageKind.CARD if has_card else None, said_id=interaction.id),
        rematch_of=rematch_of,
        went_first=registry.store.games.first_players(rematch_of),
    )
    note_user(record, interaction)
    return record
