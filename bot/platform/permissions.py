"""What the bot must be allowed to do."""

import discord
from discord.abc import GuildChannel

from bot.platform.i18n import N_

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
)


def missing(
    granted: discord.Permissions, channel: object, *, new_thread: bool = False
) -> list[str]:
    """What a game in this channel needs and lacks, as Discord's settings name it."""
    in_thread = isinstance(channel, discord.Thread)
    in_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    lacking = {
        N_("View Channel"): not granted.view_channel,
        N_("Send Messages"): not in_thread and not granted.send_messages,
        N_("Send Messages in Threads"): (in_thread or new_thread)
        and not granted.send_messages_in_threads,
        N_("Create Public Threads"): new_thread and not granted.create_public_threads,
        N_("Embed Links"): not granted.embed_links,
        N_("Read Message History"): not granted.read_message_history,
        N_("Connect"): in_voice and not granted.connect,
    }
    return [name for name, lacks in lacking.items() if lacks]


def lacking_in(channel: GuildChannel | discord.Thread) -> list[str]:
    return missing(channel.permissions_for(channel.guild.me), channel)


def is_as_open(channel: object, other: object) -> bool:
    """Whether every role that can see the other channel can see this channel or thread too."""
    if isinstance(channel, discord.Thread):
        return not channel.is_private() and is_as_open(channel.parent, other)
    if not (isinstance(channel, GuildChannel) and isinstance(other, GuildChannel)):
        return False
    readers = (role for role in other.guild.roles if other.permissions_for(role).view_channel)
    return all(channel.permissions_for(role).view_channel for role in readers)


def may_give(role: discord.Role | None) -> bool:
    return bool(role and role.is_assignable() and role.guild.me.guild_permissions.manage_roles)


def may_speak(granted: discord.Permissions, *, in_thread: bool) -> bool:
    return granted.send_messages_in_threads if in_thread else granted.send_messages


def not_granted(granted: discord.Permissions) -> list[str]:
    """What the invite link asks for and a server withholds."""
    lacking = [name for name, asked in INVITE if asked and not getattr(granted, name)]
    names = [name.replace("read_messages", "view_channel").replace("_", " ") for name in lacking]
    return [] if granted.administrator else [n.title().replace(" In ", " in ") for n in names]


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=INVITE)
