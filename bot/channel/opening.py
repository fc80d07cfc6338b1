"""Opens a table, if it could then be played in the channel."""

from collections.abc import Callable, Sequence
from typing import Any

import discord

from bot.channel.cog import guild_of
from bot.channel.driver import Driver
from bot.channel.engine.bookmark import Bookmark
from bot.channel.engine.inputs import CardShown
from bot.channel.engine.outgoing import MessageKind
from bot.channel.registry import Registry
from bot.channel.wording import replies
from bot.errors import Refusal
from bot.platform.answers import reply_publicly
from bot.platform.content import Line


async def open_table(
    registry: Registry,
    interaction: discord.Interaction,
    new_driver: Callable[[], Driver],
    heading: Sequence[Line] = (),
) -> Driver | None:
    """Open a table and answer with its card, or else give the one that has the channel already.

    The heading stands above the card until that first changes.
    """
    channel_id = interaction.channel_id or 0
    await check_is_heard(interaction)
    await registry.current(registry.by_channel.get(channel_id))
    driver = await registry.disk.patiently(
        lambda: registry.by_channel.get(channel_id) or new_driver()
    )
    if driver.record.id != interaction.id:
        return driver
    with driver.held():
        driver.note_user(interaction)
        driver.start_if_ready()
        await registry.disk.flush()
        await driver.learn_names()
        state, card = driver.record.card_state, driver.wording.card().after(heading)
        driver.receive(CardShown(state, await reply_publicly(interaction, card)))
        registry.disk.save_soon(driver.record, at_once=True)
    return None


def fields_for(guild_id: int, channel_id: int, command_id: int, now: float) -> dict[str, Any]:
    """The fields that a new `Record` takes from the command that opens it."""
    return {
        "id": command_id,
        "guild_id": guild_id,
        "channel_id": channel_id,
        "home_id": channel_id,
        "active_at": now,
        # The card is our answer to the command. If that fails, the table sees to it.
        "bookmark": Bookmark(sending=MessageKind.CARD, said_id=command_id),
    }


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
