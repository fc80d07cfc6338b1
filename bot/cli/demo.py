"""`wordchain demo`: the same bot on SimCord, a simulated Discord with a page in the browser."""

import asyncio
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import discord
import simcord

from bot.cli.run import until_stopped
from bot.client import WordChainBot
from bot.errors import SetupError
from bot.store import Store, open_store

PEOPLE = ("Red", "Green", "Blue", "Yellow")
TICK = 0.1
WELCOME = """\
This is a demo. It is NOT connected to Discord, and it keeps nothing.

  Open {url}

  1. Type /startgame in the message box, set players to 2, and send it.
  2. Under "Viewing as", switch to Green and press Join.
  3. Take turns: switch to whoever is named, and send one word.

To play alone, add the option computers and set it to 1. Ctrl-C stops the demo."""


class Timers:
    """The bot's waits, declared to SimCord, which would otherwise hold an action until they end."""

    env: simcord.Env

    def __init__(self) -> None:
        self._due: list[float] = []

    async def sleep(self, seconds: float) -> None:
        due = self.env.now().timestamp() + seconds
        self._due.append(due)
        try:
            await self.env.external_wait(asyncio.sleep(seconds), reason="a game's timer")
        finally:
            self._due.remove(due)

    def any_due(self) -> bool:
        return any(due <= self.env.now().timestamp() for due in self._due)


def demo(port: int) -> None:
    with tempfile.TemporaryDirectory() as folder, open_store(Path(folder, "demo.db")) as store:
        try:
            until_stopped(_serve(store, port))
        except (simcord.SetupError, OSError) as error:
            raise SetupError(f"The demo could not start: {error}") from None


async def _serve(store: Store, port: int) -> None:
    timers = Timers()
    bot = WordChainBot(store, sleep=timers.sleep, shard_count=1)
    async with simcord.run(bot, check_errors=False) as env:
        timers.env = env
        env.backend.advance_clock(max(time.time() - env.now().timestamp(), 0))
        env.backend.edit_bot_profile("Referee")
        guild = env.create_guild("Word chain demo")
        channel = guild.create_text_channel("word-chain", topic="A demo, not connected to Discord")
        managing = discord.Permissions(manage_guild=True, manage_messages=True)
        host = guild.create_role("Host", permissions=managing)
        people = [
            guild.add_member(env.create_user(name), roles=[host] if name == PEOPLE[0] else [])
            for name in PEOPLE
        ]
        await env.settle()
        async with env.preview(channel, viewers=people, layout="channel", port=port) as preview:
            print(WELCOME.format(url=preview.url), flush=True)
            closed = asyncio.create_task(preview.wait_closed())
            while not closed.done():
                before = time.perf_counter()
                await asyncio.wait([closed], timeout=TICK)
                env.backend.advance_clock(time.perf_counter() - before)
                # Each refresh makes the page's pending action stale, so only a timer earns one.
                if _follow_into_thread(preview) or timers.any_due():
                    with suppress(simcord.SetupError):  # an action is under way: try next tick
                        await preview.refresh()


def _follow_into_thread(preview: simcord.Preview) -> bool:
    """The page has no way to open a thread, so it is moved to the one that a game makes."""
    if not preview.channel.threads:
        return False
    preview.channel = preview.channel.threads[-1]
    for page in preview._pages.values():
        page.channel_id, page.target_id, page.window_end_id = preview.channel.id, None, None
    return True
