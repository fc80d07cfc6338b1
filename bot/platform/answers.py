"""The ways to answer a command or a button. Each of them also works after a deferral."""

import asyncio
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any

import aiohttp
import discord

from bot.platform.content import Content
from bot.platform.i18n import N_, _, use_locale

# Discord shows a failure after 3 seconds. The rest of them is for the way here and back.
DEFER_AFTER = 2
PRESS_AGAIN = N_("That took too long. Please press it again.")
DONE = N_("Done.")

_DEFERRED_COMMAND = discord.InteractionResponseType.deferred_channel_message


def defer_if_slow(interaction: discord.Interaction) -> None:
    """Call this when an interaction arrives. An answer in good time cancels the deferral."""

    async def defer() -> None:
        # While the answer may still be a refusal, the placeholder is private.
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
            interaction.extras.setdefault("is_public", False)
            await interaction.response.defer(ephemeral=not interaction.extras["is_public"])

    def begin() -> None:
        interaction.extras["deferral"] = asyncio.create_task(defer())

    interaction.extras["timer"] = asyncio.get_running_loop().call_later(DEFER_AFTER, begin)


def expect_public_answer(interaction: discord.Interaction) -> None:
    """Call this once a command can no longer be refused, so that a slow answer is one message."""
    if not interaction.response.is_done():
        interaction.extras.setdefault("is_public", True)


async def acknowledge(interaction: discord.Interaction) -> None:
    """Answer a button with no change, or tell a command that its answer will take a while."""
    if not await _is_answered(interaction):
        await interaction.response.defer(ephemeral=True)


async def reply_privately(
    interaction: discord.Interaction,
    message: Content | str,
    files: list[discord.File] | None = None,
) -> None:
    """Answer a command or a button so that only its user sees it."""
    content = Content(_(message)) if isinstance(message, str) else message
    arguments = content.for_send()
    arguments |= {"files": files} if files else {}
    if not await _is_answered(interaction):
        await interaction.response.send_message(**arguments, ephemeral=True)
    elif _take_placeholder(interaction):
        await _fill(interaction, arguments)
    else:
        await interaction.followup.send(**arguments, ephemeral=True)


async def reply_publicly(interaction: discord.Interaction, message: Content) -> int:
    """Answer so that the whole channel sees it, and give the message's id."""
    if not await _is_answered(interaction):
        return (await interaction.response.send_message(**message.for_send())).message_id or 0
    if _take_placeholder(interaction):
        if interaction.extras.get("is_public"):
            return await _fill(interaction, message.for_send())
        # Otherwise the follow-up would take the placeholder's place, and be private too.
        await _fill(interaction, {"content": _(DONE)})
    sent: discord.WebhookMessage = await interaction.followup.send(**message.for_send(), wait=True)
    return sent.id


async def replace(interaction: discord.Interaction, message: Content) -> None:
    """Answer a button by changing the message that it is on."""
    if await _is_answered(interaction):
        await interaction.edit_original_response(**message.for_edit())
    else:
        await interaction.response.edit_message(**message.for_edit())


async def remove_buttons(interaction: discord.Interaction) -> None:
    if await _is_answered(interaction):
        await interaction.edit_original_response(view=None)
    else:
        await interaction.response.edit_message(view=None)


async def open_form(interaction: discord.Interaction, form: discord.ui.Modal) -> None:
    """A form cannot follow a deferral."""
    if await _is_answered(interaction):
        await reply_privately(interaction, PRESS_AGAIN)
    else:
        await interaction.response.send_modal(form)


async def _is_answered(interaction: discord.Interaction) -> bool:
    """Cancel the deferral or, if it is already on its way, wait for it."""
    if timer := interaction.extras.pop("timer", None):
        timer.cancel()
    if deferral := interaction.extras.get("deferral"):
        await deferral
    return interaction.response.is_done()


def _take_placeholder(interaction: discord.Interaction) -> bool:
    """Whether a deferred command has left an empty message, which the caller is now to fill."""
    is_deferred = interaction.response.type is _DEFERRED_COMMAND
    was_taken, interaction.extras["is_taken"] = interaction.extras.get("is_taken"), True
    return is_deferred and not was_taken


async def _fill(interaction: discord.Interaction, arguments: dict[str, Any]) -> int:
    files = arguments.pop("files", [])
    return (await interaction.edit_original_response(**arguments, attachments=files)).id


def in_language_of_message(
    interaction: discord.Interaction, language: str
) -> AbstractContextManager[None]:
    """A private message stays in its reader's language, and any other in the channel's."""
    is_private = interaction.message and interaction.message.flags.ephemeral
    return nullcontext() if is_private else use_locale(language)
