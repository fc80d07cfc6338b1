"""All of the bot's use of discord.py's private API, which is why it is held to one minor version.

A word meets three messages: itself, the answer, and the answer's echo. Making objects of them
would break the budget for time and CPU, as `make bench ONLY=public_api` shows.
"""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import discord
from discord.http import MultipartParameters, Route

Payload = Mapping[str, Any]

SERVERS_A_PAGE = 200


def listen(client: discord.Client, on_message: Callable[[Payload], None]) -> None:
    """Take new messages as raw payloads, in place of `on_message`."""
    # Other events are handled on the next turn of the loop, and a message must not overtake them.
    call_soon = asyncio.get_running_loop().call_soon
    parsers: dict[str, Callable[[Payload], object]] = client._connection.parsers  # type: ignore[assignment]
    parsers["MESSAGE_CREATE"] = lambda payload: call_soon(on_message, payload)


async def send_text(
    client: discord.Client, channel_id: int, text: str, pings: Sequence[int], nonce: str
) -> int:
    """Send a message that is only text, and give its id."""
    mentions = {"parse": [], "users": pings}
    body = {"content": text, "allowed_mentions": mentions, "nonce": nonce, "enforce_nonce": True}
    sent = await client.http.send_message(channel_id, params=MultipartParameters(body, None, None))
    return int(sent["id"])


# The public API cannot do what follows, or needs one more request for each member or server.


def silence_voice_warnings() -> None:
    """The bot has no voice features, so their missing libraries are not worth a warning."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def set_role(
    client: discord.Client, guild_id: int, user_id: int, role_id: int, *, wanted: bool
) -> None:
    change = client.http.add_role if wanted else client.http.remove_role
    await change(guild_id, user_id, role_id, reason="Word chain")


async def permissions_by_server(client: discord.Client) -> list[tuple[str, discord.Permissions]]:
    """Each server's name, and what the bot may do there."""
    servers = page = await client.http.get_guilds(SERVERS_A_PAGE)
    while len(page) == SERVERS_A_PAGE:
        page = await client.http.get_guilds(SERVERS_A_PAGE, after=page[-1]["id"])
        servers = [*servers, *page]
    return [
        (each["name"], discord.Permissions(int(each.get("permissions", 0)))) for each in servers
    ]


async def registered_commands(client: discord.Client) -> list[Payload]:
    """The public API leaves out their translations."""
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    return list(await client.http.request(route, params={"with_localizations": "true"}))


async def register_commands(client: discord.Client, commands: list[Any]) -> list[Payload]:
    """The public API cannot keep an Entry Point command."""
    return list(await client.http.bulk_upsert_global_commands(client.application_id or 0, commands))


def authors_permissions(
    channel: discord.abc.GuildChannel | discord.Thread, message: Payload
) -> discord.Permissions:
    """What the author of a raw message may do in its channel."""
    data: Any = {**message["member"], "user": message["author"]}
    return channel.permissions_for(
        discord.Member(data=data, guild=channel.guild, state=channel._state)
    )
