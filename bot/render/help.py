"""/help: the players' guide in brief."""

import discord

from bot.render import privacy
from bot.render.cards import RULES, TWISTS
from bot.render.phrases import BLURPLE
from bot.render.posts import Post

OPTIONS = {
    "mode": "Classic ends at the first mistake; knockout plays on until one is left",
    "lives": "Mistakes that put a player out in knockout, 1 to 5",
    "timer": "Seconds for a turn, 10 to 300; 0 for no clock",
    "dictionary": "Real words only; the table can vote to allow others",
    "computers": "How many of the seats computers fill",
    "difficulty": "How well the computers play",
    "twist": "One extra rule",
    "thread": "Play in a new thread",
}
COMMANDS = (
    "`/startgame players:4` opens a lobby\n"
    "`/status` shows the seats, the turn and recent words\n"
    "`/leavegame` gives up your seat; the others play on\n"
    "`/stopgame` ends the game for everyone\n"
    "`/stats` and `/leaderboard` show this server's figures\n"
    "`/settings` and `/words` set its defaults and its own words (Manage Server)"
)


def guide() -> Post:
    embed = discord.Embed(title="How to play word chain", description=RULES, colour=BLURPLE)
    sections = {
        "Commands": COMMANDS,
        "Options of /startgame": "\n".join(f"`{name}` {text}" for name, text in OPTIONS.items()),
        "Twists": "\n".join(f"`{name}` {text.capitalize()}" for name, text in TWISTS.items()),
        "Privacy": privacy.SUMMARY,
    }
    for name, value in sections.items():
        embed.add_field(name=name, value=value, inline=False)
    return Post(embed=embed)
