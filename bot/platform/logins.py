"""Rations the bot's logins. Discord resets a token that uses up a day's, even over many runs."""

from discord.ext import commands

KEPT_IN_HAND = 50


async def seconds_to_wait(bot: commands.AutoShardedBot) -> float:
    """This is 0 until half of the day's logins are gone. The rest are spread over the day."""
    limit = await bot.fetch_session_start_limits()
    if limit.remaining >= limit.total / 2:
        return 0
    spare = (limit.remaining - KEPT_IN_HAND) / (bot.shard_count or 1)
    return limit.reset_after / 1000 / max(spare, 1)
