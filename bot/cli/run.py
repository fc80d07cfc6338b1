"""`wordchain run`: connects to Discord, and says plainly why when it cannot."""

import asyncio
import gc
import logging
import signal
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot.cli import config
from bot.cli.first_run import PORTAL
from bot.client import WordChainBot
from bot.errors import PassingError, SetupError
from bot.live import permissions
from bot.store import open_store

log = logging.getLogger(__name__)


def run(token: str, database: Path, requests_per_second: int) -> None:
    discord.utils.setup_logging()
    # By default the collector walks every request in flight, for a seventh of a word's CPU.
    gc.freeze()
    gc.set_threshold(7000, 2, 2)
    with open_store(database) as store:
        log.info("Games are stored in %s", store.path)
        bot = WordChainBot(store, requests_per_second=requests_per_second)
        until_stopped(_serve(bot, token))
    log.info("Stopped. Open games go on at the next start.")


def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run until Ctrl-C or SIGTERM, and let the work clean up."""

    async def main() -> None:
        task, loop = asyncio.create_task(work), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()

    asyncio.run(main())


async def _serve(bot: WordChainBot, token: str) -> None:
    try:
        async with bot:
            await bot.login(token)
            invite = discord.utils.oauth_url(
                bot.application_id or 0, permissions=permissions.INVITE
            )
            log.info("Invite the bot to a server with this link: %s", invite)
            await bot.connect()
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != 4004:
            raise PassingError(f"Discord closed the connection (code {error.code}).") from None
        then = "Put the new one in DISCORD_TOKEN, in the environment or in .env."
        if config.token_is_the_saved_one():
            config.save_token("")  # or the next start would not ask for another
            then = "Run `wordchain` again, and paste the new one."
        raise SetupError(
            "Discord did not accept the token.\n"
            f"Open {PORTAL}, choose your application, then Bot, then Reset Token.\n{then}"
        ) from None
    except discord.PrivilegedIntentsRequired:
        raise SetupError(
            "The bot may not read messages, so it cannot hear the words.\n"
            f"Open {PORTAL}, choose your application, then Bot.\n"
            "Switch on Message Content Intent, save, and start the bot again."
        ) from None
    except (OSError, aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound) as error:
        raise PassingError(
            f"Could not reach Discord ({error}).\n"
            "Check this computer's internet connection and firewall, then start the bot again."
        ) from None
