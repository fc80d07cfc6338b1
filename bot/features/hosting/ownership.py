"""Refuses a token that is not the one that the database was made with."""

from itertools import islice

import discord

from bot.features.hosting.application import Application

CARDS_READ = 5


async def check(client: discord.Client, application: Application) -> None:
    """Call this after the login, and before anything is changed.

    A file of an earlier release names no application. Its bot is then known by the cards that it
    posted, or, if none can be read, by being in most of the file's servers. One server is no proof,
    as a host's test bot may share it.
    """
    application.check(client.application_id or 0)
    if not (servers := application.owners_servers()):
        return
    try:
        shared = servers & {guild.id async for guild in client.fetch_guilds(limit=None)}
    except (discord.Forbidden, discord.NotFound):
        return  # That proves nothing, and must not keep the right bot offline.
    cards = list(islice(application.cards_in(shared), CARDS_READ))
    authors = {await _author_of(client, *card) for card in cards} - {None}
    if client.user and client.user.id in authors:
        return
    if authors:
        raise application.refusal("holds the games of another bot than this token's")
    if len(shared) <= len(servers) / 2:
        raise application.refusal(
            f"seems to be another bot's: this token's bot is in {len(shared)} of its "
            f"{len(servers)} servers"
        )


async def _author_of(client: discord.Client, channel_id: int, message_id: int) -> int | None:
    try:
        message = await client.get_partial_messageable(channel_id).fetch_message(message_id)
    except (discord.Forbidden, discord.NotFound):
        return None
    return message.author.id
