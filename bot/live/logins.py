"""What the bot does on its way in: registering its commands, and rationing its logins."""

import logging

import aiohttp
import discord
from discord.ext import commands

from bot.live.delivery import Failure, failure_of
from bot.live.discord_clock import Sleep
from bot.render.commands import Translator

log = logging.getLogger(__name__)

ENTRY_POINT = 50240
RETRY = 60
KEPT_IN_HAND = 50


async def register_commands(bot: commands.AutoShardedBot) -> bool:
    """This gives False if it is worth trying again. The commands already registered still work."""
    await bot.tree.set_translator(Translator())
    try:
        await bot.tree.sync()
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        cause = str(error)
        if getattr(error, "code", 0) == ENTRY_POINT:
            cause += ". The application has Activities on: switch them off in the developer portal"
        log.warning("Could not update the commands, so the registered ones stay. %s.", cause)
        return failure_of(error) is not Failure.PASSING
    finally:
        await bot.tree.set_translator(None)
    return True


async def keep_registering(bot: commands.AutoShardedBot, sleep: Sleep) -> None:
    await sleep(RETRY)
    while not await register_commands(bot):
        await sleep(RETRY * 10)


async def wait_for_a_login(bot: commands.AutoShardedBot, sleep: Sleep) -> None:
    """Discord resets a token that uses up a day's logins. It keeps count even if we crash."""
    limit = await bot.fetch_session_start_limits()
    if limit.remaining < limit.total / 2:
        spare = (limit.remaining - KEPT_IN_HAND) / (bot.shard_count or 1)
        seconds = limit.reset_after / 1000 / max(spare, 1)
        log.warning(
            "The bot has started very often, and has %d logins left today. It waits %d s, so that "
            "Discord does not reset its token. The log above, or `wordchain doctor`, may say why.",
            limit.remaining,
            seconds,
        )
        await sleep(seconds)
