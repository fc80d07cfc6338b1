"""Says hello once in each new server."""

import logging
from functools import partial

import discord

from bot.channel.cog import Cog
from bot.features.help.greeted import Greetings
from bot.features.help.wording import greeting
from bot.features.home import set_up_button
from bot.platform import permissions
from bot.platform.content import Content
from bot.platform.failures import is_passing
from bot.platform.i18n import code_of, use_locale
from bot.retrying import keep_trying

log = logging.getLogger(__name__)


class Greeting(Cog):
    """Sends the greeting, and stores that it was sent."""

    async def cog_load(self) -> None:
        self._greetings = Greetings(self.store.db)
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
        if is_open and self._greetings.is_due(guild.id):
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
        joined_at, began_at = guild.me.joined_at, self._greetings.began_at()
        if channel and not (joined_at and joined_at.timestamp() < began_at):
            with use_locale(code_of(guild.preferred_locale)):
                text = greeting(self.registry.services.hears_words)
                content = Content(text, buttons=[set_up_button()])
            send = partial(channel.send, **content.for_send(), nonce=f"hi{guild.id}", silent=True)
            problem = f"Could not greet server {guild.id}"
            try:
                await keep_trying(send, problem, is_passing, self.registry.clock.sleep)
            except discord.HTTPException as error:
                log.info("%s: %r", problem, error)
        self.write_later(lambda: self._note_greeted(guild.id))

    def _note_greeted(self, guild_id: int) -> None:
        self._greetings.done(guild_id)
        self._under_way.discard(guild_id)
