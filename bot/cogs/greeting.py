"""Says hello once in each new server."""

import logging

import discord

from bot.cogs.base import Cog
from bot.live import permissions
from bot.live.delivery import Failure, failure_of
from bot.render.help import greeting
from bot.render.i18n import code_of, use_locale

log = logging.getLogger(__name__)

RETRY = 30


class Greeting(Cog):
    """Sends the greeting, and stores that it was sent."""

    async def cog_load(self) -> None:
        self._under_way: set[int] = set()

    @Cog.listener()
    async def on_ready(self) -> None:
        for guild in self.bot.guilds:
            await self.on_guild_present(guild)

    # A server that was joined while the bot was off only ever becomes available.
    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_join")
    async def on_guild_present(self, guild: discord.Guild) -> None:
        is_open = not guild.unavailable and guild.id not in self._under_way
        if is_open and self.store.greetings.is_due(guild.id):
            self._under_way.add(guild.id)
            self.registry.services.spawn(self._greet(guild))

    async def _greet(self, guild: discord.Guild) -> None:
        channels = filter(None, (guild.system_channel, *guild.text_channels))
        channel = next(
            (
                c
                for c in channels
                if permissions.may_speak(c.permissions_for(guild.me), in_thread=False)
            ),
            None,
        )
        joined_at = guild.me.joined_at
        is_new = not joined_at or joined_at.timestamp() >= self.store.greetings.began_at()
        while channel and is_new:
            try:
                with use_locale(code_of(guild.preferred_locale)):
                    text = greeting(self.registry.services.hears_words)
                await channel.send(text, nonce=f"hi{guild.id}", silent=True)
                break
            except Exception as error:
                log.info("Could not greet server %d: %r", guild.id, error)
                if failure_of(error) is not Failure.PASSING:
                    break
            await self.registry.clock.sleep(RETRY)
        self.write_later(lambda: self._note_greeted(guild.id))

    def _note_greeted(self, guild_id: int) -> None:
        self.store.greetings.done(guild_id)
        self._under_way.discard(guild_id)
