"""Sends a server's morning post, once."""

import logging
from dataclasses import replace
from datetime import UTC, datetime

import discord

from bot.channel.registry import Registry
from bot.features.calls import pingme_button
from bot.features.home.home import QUIET_AFTER, Home, Post
from bot.features.home.news import Reporter
from bot.features.home.store import Homes
from bot.features.home.wording import morning_post
from bot.platform.content import Content
from bot.platform.failures import Failure, failure_of, is_passing
from bot.times import MINUTE

log = logging.getLogger(__name__)


class Poster:
    """Its methods raise any error that may pass, and can then be called again."""

    def __init__(self, registry: Registry) -> None:
        self._client, self._clock = registry.services.client, registry.clock
        self._homes, self._reporter = Homes(registry.store.db), Reporter(registry)
        self._started_at = registry.clock.now()
        self._in_doubt: set[int] = set()
        """The servers where a post may have gone out without being stored as sent."""

    async def post_if_due(self, guild_id: int) -> None:
        home, now = self._homes.of(guild_id), self._clock.now()
        if not home.is_due(now):
            return
        if (day := home.day_to_post(now)) is None:
            self._homes.save(replace(home, due_at=home.morning_of(home.day_of(now))))
            return
        has_played = self._reporter.last_played(home) >= home.last_day
        left = QUIET_AFTER if has_played else home.mornings_left
        post = await self._post(home, day, is_last=left == 1) if left else None
        # A moderator may have changed the home meanwhile.
        home = self._homes.of(guild_id)
        if post or not home.is_lost:  # Otherwise its champions wait for the next home.
            self._homes.save(home.after(day, post, max(left - 1, 0)))
        self._in_doubt.discard(guild_id)

    async def correct(self, guild_id: int, day: int) -> None:
        """Edit the post that gave a day's scores, because one more has come in."""
        if not (post := self._homes.of(guild_id).post) or post.day != day + 1:
            return
        text = morning_post(await self._reporter.news(guild_id, post), is_last=False).text
        channel = self._client.get_partial_messageable(post.channel_id, guild_id=guild_id)
        try:
            await channel.get_partial_message(post.message_id).edit(content=text)
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            log.info("The morning post of server %d stays as it is: %s", guild_id, error)

    async def _post(self, home: Home, day: int, *, is_last: bool) -> Post | None:
        """This gives None if there is nothing to tell, or if Discord refuses the post."""
        post = self._reporter.plan(home, day)
        if (news := await self._reporter.news(home.guild_id, post)).is_empty:
            return None
        try:
            content = morning_post(news, is_last=is_last)
            return replace(post, message_id=await self._send_once(home, day, content))
        except discord.HTTPException as error:
            if (failure := failure_of(error, is_send=True)) is Failure.PASSING:
                raise
            if failure is Failure.LOST:
                self._homes.note_lost(home.guild_id, home.channel_id)
            log.info("The morning post of server %d was refused: %s", home.guild_id, error)
            return None

    async def _send_once(self, home: Home, day: int, content: Content) -> int:
        channel = self._client.get_partial_messageable(home.channel_id, guild_id=home.guild_id)
        morning = home.morning_of(day)
        is_in_doubt = home.guild_id in self._in_doubt or morning <= self._started_at
        if is_in_doubt and (message_id := await self._find_post(channel, morning)):
            return message_id
        self._in_doubt.add(home.guild_id)
        nonce = f"{home.guild_id:x}.{day}"
        return (await channel.send(**content.for_send(), nonce=nonce, silent=True)).id

    async def _find_post(self, channel: discord.PartialMessageable, morning: float) -> int:
        """Of the bot's messages that answer no command, only the post has this button."""
        after, sign = datetime.fromtimestamp(morning - MINUTE, UTC), pingme_button().custom_id
        async for message in channel.history(limit=None, after=after):
            if message.author == self._client.user and not message.interaction_metadata:
                controls = discord.ui.View.from_message(message).children
                if any(getattr(control, "custom_id", "") == sign for control in controls):
                    return message.id
        return 0
