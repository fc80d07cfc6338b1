"""The lobby card and /status."""

from dataclasses import replace

import discord

from bot.render.buttons import Button
from bot.render.options import option_lines
from bot.render.phrases import BLURPLE, count, mention, numbered, who
from bot.render.posts import Line, Post
from bot.render.turns import turn_and_clock
from bot.table.record import Record
from referee.events import Accepted, Ending

RULES = (
    "Say a word of **3+ letters** that starts with the **last letter** of the one before. "
    "**No repeats.**\n"
    "Any single word on your turn counts; sentences and (brackets) are just chat."
)


def card(record: Record) -> Post:
    game = record.game
    if game.started:
        return _sheet(record, "started", [who(record, seat) for seat in game.seats])
    if game.ended:
        why = "nobody came for 10 minutes" if game.ended.reason is Ending.IDLE else "called off"
        return Post(f"This word-chain lobby is closed: {why}. `/startgame` opens a new one.")

    free = game.options.people - len(record.users)
    names = [*map(mention, record.users), *["*open*"] * free]
    names += ["🤖 Computer"] * game.options.computers
    post = _sheet(record, f"waiting for {count(free, 'more player')}", names)
    post.buttons = [
        Button("Join", "join", (record.id,), discord.ButtonStyle.success),
        Button("Leave", "leave", (record.id,)),
        Button("Start now", "start", (record.id,), discord.ButtonStyle.primary),
    ]
    return post


def open_lobby(record: Record) -> Post:
    """A private copy of the card, for a channel where it has scrolled away."""
    post = card(record)
    return post.after([Line("A lobby is open here.")]) if post.buttons else post


def status(record: Record, time_left: float | None, now: float) -> Post:
    game = record.game
    names = []
    for seat in game.seats:
        name = who(record, seat)
        if seat not in game.lives:
            name += " · out"
        elif game.options.mode == "knockout":
            name += f" · {count(game.lives[seat], 'life', 'lives')}"
        names.append(name + (" ◀" if seat == game.seat else ""))
    post = _sheet(record, f"word {game.position}", names)
    if words := [move for move in game.moves[-200:] if isinstance(move, Accepted)]:
        post.content += f"\nRecent words: {numbered(game, words, most=8)}"
    post.content += f"\n{turn_and_clock(record, time_left, now)}"
    return post


def _sheet(record: Record, stage: str, names: list[str]) -> Post:
    seats = [f"**{seat}.** {name}" for seat, name in enumerate(names, 1)]
    embed = discord.Embed(description=RULES, colour=BLURPLE)
    if options := option_lines(replace(record.game.options, thread=record.in_own_thread)):
        embed.add_field(name="Options", value="\n".join(options))
    if not record.game.started:
        embed.set_footer(text="Starts when full, or when player 1 presses Start now.")
    return Post("\n".join([f"🔗 **Word chain** · {stage}", *seats]), embed=embed)
