"""/help: the players' guide in brief."""

import discord

from bot.render import chains, privacy
from bot.render.cards import RULES
from bot.render.options import TWISTS
from bot.render.phrases import BLURPLE
from bot.render.posts import Post
from bot.render.turns import USE_PLAY
from referee.options import DECLARED

COMMANDS = (
    "`/startgame` opens a lobby; `players:4` fixes its size\n"
    "`/joingame` takes a seat, even in a running game\n"
    "`/play` plays a word, just like typing it\n"
    "`/status` shows the seats, the turn and recent words\n"
    "`/challenge` asks the dictionary about the last word\n"
    "`/hint` nudges you on your turn, twice a game\n"
    "`/define` shows what a word means\n"
    "`/leavegame` gives up your seat; the others play on\n"
    "`/stopgame` ends the game as your loss; with `vote:True`, as nobody's if all agree\n"
    "`/stats` and `/leaderboard` show this server's figures"
)
MODERATING = (
    "`/endless` starts, stops or restores a chain for the whole server, and sets its roles\n"
    "`/moderate` removes, bans or unbans someone, or resets their figures\n"
    "`/settings` and `/words` set the server's defaults and its own words (Manage Server)"
)


def greeting(hears_words: bool) -> str:
    text = (
        "👋 I referee word chain. `/startgame` opens a game, `/endless start` makes a channel one "
        "chain for everybody, and `/help` has the rest."
    )
    return text if hears_words else f"{text}\n{USE_PLAY}"


def guide() -> Post:
    embed = discord.Embed(title="How to play word chain", description=RULES, colour=BLURPLE)
    sections = {
        "Commands": COMMANDS,
        "Options of /startgame": "\n".join(f"`{name}` {o.help}" for name, o in DECLARED.items()),
        "Twists": "\n".join(f"`{name}` {text.capitalize()}" for name, text in TWISTS.items()),
        "Endless chains": f"{chains.RULES}\n{chains.KARMA}",
        "For moderators": MODERATING,
        "Privacy": privacy.SUMMARY,
    }
    for name, value in sections.items():
        embed.add_field(name=name, value=value, inline=False)
    return Post(embed=embed)
