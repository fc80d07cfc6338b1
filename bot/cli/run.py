"""`wordchain run`: connects to Discord, and says plainly why when it cannot."""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any

import discord

from bot.cli import advice, config
from bot.cli.host_words import load_host_words
from bot.client import WordChainBot, has_message_content
from bot.errors import PassingError, SetupError
from bot.live import logins, permissions
from bot.store import open_store

log = logging.getLogger(__name__)

LONGEST_WAIT = 60


def run(token: str, database: Path, requests_per_second: int) -> None:
    discord.utils.setup_logging()
    # By default the collector walks every request in flight, for a seventh of a word's CPU.
    gc.freeze()
    gc.set_threshold(7000, 2, 2)
    for report in load_host_words(database):
        log.info("%s", report)
    with open_store(database) as store:
        log.info("Games are stored in %s", store.path)
        until_stopped(
            _serve(partial(WordChainBot, store, requests_per_second=requests_per_second), token)
        )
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


async def _serve(new_bot: Callable[..., WordChainBot], token: str) -> None:
    hears_words, failures = True, 0
    while True:
        try:
            async with new_bot(hears_words=hears_words) as bot:
                await _connect(bot, token)
            return
        except discord.LoginFailure:
            raise _bad_token() from None
        except discord.ConnectionClosed as error:
            if error.code == 4004:
                raise _bad_token() from None
            raise PassingError(f"Discord closed the connection (code {error.code}).") from None
        except discord.PrivilegedIntentsRequired:
            if not hears_words:
                raise SetupError(f"Discord refuses the bot's intents.\n{advice.INTENT}") from None
            hears_words = False
            log.warning(
                "The bot may not read messages, so players must use /play. %s", advice.INTENT
            )
        except advice.UNREACHABLE as error:
            if advice.is_certificate_trouble(error):
                raise PassingError(advice.unreachable(error)) from None
            if not failures:
                log.warning("%s The bot waits, and keeps trying.", advice.unreachable(error))
            await asyncio.sleep(min(2**failures, LONGEST_WAIT))
            failures += 1


async def _connect(bot: WordChainBot, token: str) -> None:
    await bot.login(token)
    if bot.intents.message_content and not has_message_content(bot):
        await _switch_on_message_content(bot)
    log.info("Invite the bot to a server with this link: %s", permissions.invite_link(bot))
    await logins.wait_for_a_login(bot, asyncio.sleep)
    connection = asyncio.create_task(bot.connect())
    revoked = asyncio.create_task(bot.registry.services.gate.revoked.wait())
    try:
        await asyncio.wait([connection, revoked], return_when=asyncio.FIRST_COMPLETED)
        if revoked.done():
            raise discord.LoginFailure
        connection.result()
    finally:
        connection.cancel()
        revoked.cancel()


async def _switch_on_message_content(bot: WordChainBot) -> None:
    assert bot.application
    flags = bot.application.flags
    flags.gateway_message_content_limited = True
    try:
        await bot.application.edit(flags=flags)
        log.info("Switched on the Message Content intent, so that the bot can hear the words.")
    except discord.HTTPException as error:
        log.info("Discord did not let the bot switch on Message Content itself: %s", error)


def _bad_token() -> SetupError:
    then = "Put the new one in DISCORD_TOKEN, in the environment or in .env."
    if config.token_is_the_saved_one():
        config.save_token("")  # or the next start would not ask for another
        then = "Run `wordchain` again, and paste the new one."
    return SetupError(
        f"Discord did not accept the token: it is wrong, or was reset.\n{advice.NEW_TOKEN}\n{then}"
    )
