"""What /endless roles may change."""

import discord

from bot.channel.cog import guild_of
from bot.channel.wording.notes import NO_ROLE
from bot.errors import Refusal
from bot.features.endless.store.roles import Chosen, Roles
from bot.features.endless.wording import rewards
from bot.platform import permissions


def choose(
    roles: Roles, interaction: discord.Interaction, given: dict[str, discord.Role], off: str | None
) -> None:
    """Change the roles that are named, and leave the others as they are."""
    if off in given:
        raise Refusal(rewards.ON_AND_OFF)
    if (given or off) and not interaction.permissions.manage_roles:
        raise Refusal(rewards.NOT_YOUR_ROLE)
    for role in given.values():
        _check_may_give(interaction, role)
    guild_id = guild_of(interaction)
    before = roles.chosen(guild_id)
    switched_off = [name for name in Chosen._fields if off in (name, "all")]
    changes: dict[str, int | None] = dict.fromkeys(switched_off + _deleted(interaction, before))
    changes |= {name: role.id for name, role in given.items()}
    after = [role_id for role_id in before._replace(**changes) if role_id]
    if len(set(after)) < len(after):
        raise Refusal(rewards.ROLE_TWICE)
    roles.choose(guild_id, changes)


def _check_may_give(interaction: discord.Interaction, role: discord.Role) -> None:
    member = interaction.user
    assert isinstance(member, discord.Member)
    # Or a moderator could earn, through the bot, a role that they may not give.
    if not (member.top_role > role or member.id == member.guild.owner_id):
        raise Refusal(rewards.NOT_YOUR_ROLE)
    if not permissions.may_give(role):
        raise Refusal(NO_ROLE)


def _deleted(interaction: discord.Interaction, chosen: Chosen) -> list[str]:
    """A role that no longer exists cannot be given, and would hold up the others."""
    guild = interaction.client.get_guild(guild_of(interaction))
    if not guild or guild.unavailable:
        return []
    ids = chosen._asdict()
    return [name for name, role_id in ids.items() if role_id and not guild.get_role(role_id)]
