"""Servers in other time zones, and shorthand for playing in them."""

import re
from datetime import date

import discord

from bot.db.days import date_of
from bot.features.daily import DailyStore
from tests.bot.club import private, text_of

TOKYO, LOS_ANGELES = "Asia/Tokyo", "America/Los_Angeles"


async def set_zone(club, zone):
    await club.slash(club.mod, "settings", timezone=zone)


class Elsewhere:
    """Someone's seat in a second server."""

    def __init__(self, club, person):
        self.guild = club.env.create_guild("Elsewhere")
        self.channel = self.guild.create_text_channel("puzzles")
        role = self.guild.create_role("mod", permissions=discord.Permissions(manage_guild=True))
        self.member = self.guild.add_member(person.user, roles=[role])

    async def slash(self, name, **options):
        return await self.member.slash(self.channel, name, **options)

    async def board(self, **options):
        return text_of((await self.slash("leaderboard", by="daily", **options)).response)


async def elsewhere(club, person, zone="UTC"):
    place = Elsewhere(club, person)
    await club.env.settle()
    await place.slash("settings", timezone=zone)
    return place


def day_in(text):
    """The day of the puzzle that a message shows."""
    return (date.fromisoformat(re.search(r"\d{4}-\d\d-\d\d", text)[0]) - date_of(0)).days


def par_words(club, text, language="en"):
    """The par route of the puzzle that a message shows."""
    return list(DailyStore(club.store).puzzle(day_in(text), language).route)


async def finish(club, person, channel=None):
    """Open the puzzle that a server shows, and make par."""
    channel = channel or club.channel
    words = par_words(club, private(await person.slash(channel, "daily")))
    return private(await person.slash(channel, "daily", word=" ".join(words)))
