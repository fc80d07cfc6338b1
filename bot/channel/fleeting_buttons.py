"""Takes the That was chat button off a verdict when its minute is over."""

from contextlib import suppress

import aiohttp
import discord

from bot.channel.services import Services
from bot.platform.buttons import Button, view_without
from bot.platform.gate import Ticket, ticket
from bot.platform.urgency import Urgency


async def remove_later(services: Services, verdict: discord.Message, buttons: list[Button]) -> None:
    """If this fails, or the bot restarts first, a late press is still refused."""
    services.pardonable.add(verdict.id)
    await services.clock.sleep(max(button.lasts for button in buttons))
    if verdict.id in services.pardonable:
        services.pardonable.remove(verdict.id)
        ticket.set(Ticket(Urgency.SPARE))
        fleeting = [button for button in buttons if button.lasts]
        with suppress(discord.HTTPException, OSError, aiohttp.ClientError):
            await verdict.edit(view=view_without(verdict, fleeting))
