"""Sends a server's morning post, once."""

import logging
from dataclasses import replace
from datetime import UTC, datetime

import discord

from bot.channel.registry import Registry
from bot.features.calls import pingme_button
from bot.features.home.home import QUIET_AFTER, Home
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
        if now < (morning := home.morning_of(day := home.day_of(now))):
            self._homes.save(replace(home, due_at=morning))  # Yesterday's news is stale.
            return
        has_played = self._reporter.last_played(home) >= home.last_day
        left = QUIET_AFTER if has_played else home.mornings_left
        post_id, solved_day = 0, home.solved_day
        if left and not (news := await self._reporter.news(home, day)).is_empty:
            post_id = await self._send_once(home, day, morning_post(news, is_last=left == 1))
            solved_day = news.solved.day if news.solved else solved_day
        # A moderator may have changed the home meanwhile.
        self._homes.save(self._homes.of(guild_id).after(day, post_id, max(left - 1, 0), solved_day))
        self._in_doubt.discard(guild_id)

    async def correct(self, guild_id: int, day: int) -> None:
        """Edit the post that gave a day's scores, because one more has come in."""
        home = self._homes.of(guild_id)
        if not home.post_id or home.last_day != day + 1:
            return
        news = await self._reporter.news(home.before_post, home.last_day)
        post = self._channel(home).get_partial_message(home.post_id)
        try:
            await post.edit(content=morning_post(news, is_last=False).text)
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            log.info("The morning post of server %d stays as it is: %s", guild_id, error)
        else:
            if news.solved:
                self._homes.save(replace(self._homes.of(guild_id), solved_day=news.solved.day))

    async def _send_once(self, home: Home, day: int, post: Content) -> int:
        """This gives the post's id, or 0 if Discord refused it."""
        channel, morning = self._channel(home), home.morning_of(day)
        is_in_doubt = home.guild_id in self._in_doubt or morning <= self._started_at
        try:
            if is_in_doubt and (post_id := await self._find_post(channel, morning)):
                return post_id
            self._in_doubt.add(home.guild_id)
            nonce = f"{home.guild_id:x}.{day}"
            return (await channel.send(**post.for_send(), nonce=nonce, silent=True)).id
        except discord.HTTPException as error:
            if (failure := failure_of(error, is_send=True)) is Failure.PASSING:
                raise
            if failure is Failure.LOST:
                self._homes.note_lost(home.guild_id, home.channel_id)
            log.info("The morning post of server %d was refused: %s", home.guild_id, error)
            return 0

    async def _find_post(self, channel: discord.PartialMessageable, morning: float) -> int:
        """Of the bot's messages that answer no command, only the post has this button."""
        after, sign = datetime.fromtimestamp(morning - MINUTE, UTC), pingme_button().custom_id
        async for message in channel.history(limit=None, after=after):
            if message.author == self._client.user and not message.interaction_metadata:
                controls = discord.ui.View.from_message(message).children
                if any(getattr(control, "custom_id", "") == sign for control in controls):
                    return message.id
        return 0

    def _channel(self, home: Home) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(home.channel_id, guild_id=home.guild_id)
