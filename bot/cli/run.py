"""`wordchain run`: the bot, with its health report, its daily backups and any metrics."""

import asyncio
import gc
import logging
import re
import signal
import sys
from collections.abc import Coroutine
from functools import partial
from pathlib import Path
from typing import Any

import discord

from bot.cli import config
from bot.cli.backups import check_is_not_lost
from bot.cli.connecting import Connector
from bot.cli.daily_backups import DailyBackups
from bot.cli.health import clear_report, keep_reporting
from bot.cli.host_words import check_word_lists, load_host_words
from bot.cli.stray_copies import take_in
from bot.client import WordChainBot
from bot.errors import SetupError
from bot.platform.host import HostInfo
from bot.platform.metrics import Metrics
from bot.store import Store, open_store

log = logging.getLogger(__name__)


class _WithoutPasswords(logging.Formatter):
    """A proxy's refusal names its whole address, and discord.py logs that error itself."""

    def __init__(self, plain: logging.Formatter) -> None:
        super().__init__()
        self._plain = plain

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"://[^/\s]*@", "://", self._plain.format(record))


def run(token: str, database: Path, requests_per_second: int) -> None:
    host, address, proxy = host_info(), config.metrics_address(), config.proxy()
    hears_words = config.wants_message_content()
    discord.utils.setup_logging(handler=(handler := logging.StreamHandler()))
    handler.setFormatter(_WithoutPasswords(handler.formatter or logging.Formatter()))
    # The bot has no voice features, so their missing libraries are not worth a warning.
    logging.getLogger("discord.client").addFilter(lambda line: "voice will" not in str(line.msg))
    # By default the collector walks every request in flight, for a seventh of a word's CPU.
    gc.freeze()
    gc.set_threshold(7000, 2, 2)
    # While a thread lays out a recap, the games wait this long after every query and every send.
    sys.setswitchinterval(0.0005)
    for report in load_host_words(database):
        log.info("%s", report)
    check_word_lists(["en"])
    clear_report(database)
    check_is_not_lost(database.resolve())
    with open_store(database) as store:
        log.info("Games are stored in %s", store.path)
        take_in(database.resolve())
        metrics = _serve_metrics(*address) if address else None
        new_bot = partial(
            WordChainBot,
            store,
            requests_per_second=requests_per_second,
            host=host,
            metrics=metrics,
            proxy=proxy,
        )
        until_stopped(_serve(Connector(new_bot, token, hears_words), store, host.backups, metrics))
    log.info("Stopped. Open games go on at the next start.")


def host_info() -> HostInfo:
    return HostInfo(config.privacy_url(), config.contact(), config.backups())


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


def _serve_metrics(address: str, port: int) -> Metrics:
    try:
        metrics = Metrics(address, port)
    except (OSError, UnicodeError) as error:
        raise SetupError(
            f"Could not serve metrics on port {port} of {address}: {error}.\n"
            "Choose another WORDCHAIN_METRICS_PORT, or leave it empty."
        ) from None
    log.info("Metrics are served on port %d of %s, at /metrics", port, address)
    return metrics


async def _serve(connector: Connector, store: Store, days: int, metrics: Metrics | None) -> None:
    backups = DailyBackups(store.path.resolve(), days)

    def problems() -> list[str]:
        return [*connector.problems(), *filter(None, [backups.problem])]

    chores = [keep_reporting(store, problems), backups.keep_going()]
    if metrics:
        metrics.open_games.set_function(connector.open_games)
        chores.append(metrics.watch_the_loop())
    tasks = [asyncio.create_task(chore) for chore in chores]
    for task in tasks:
        task.add_done_callback(_log_failure)
    try:
        await connector.run()
    finally:
        for task in tasks:
            task.cancel()


def _log_failure(task: asyncio.Task[None]) -> None:
    """asyncio reports an error only once its task is dropped, and these are held until the end."""
    if not task.cancelled() and (error := task.exception()):
        log.error("A background task has stopped", exc_info=error)
