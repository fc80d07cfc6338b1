"""The floor: the least that any discord.py bot can do for a word."""

import os

import discord

intents = discord.Intents(guilds=True, guild_messages=True, message_content=True)
client = discord.Client(intents=intents, max_messages=None)


@client.event
async def on_message(message):
    if not message.author.bot:
        await message.channel.send(f"✅ **{message.content}**")


client.run(os.environ["DISCORD_TOKEN"])
