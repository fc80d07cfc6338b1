"""The lobby card and /status."""

from dataclasses import replace

import discord

from bot.render import chains
from bot.render.buttons import Button
from bot.render.options import option_lines
from bot.render.phrases import BLURPLE, count, mention, numbered, who
from bot.render.posts import Line, Post
from bot.render.turns import turn_and_clock
from bot.table.record import Record
from referee.events import Accepted, Ending
from referee.options import PRESETS

RULES = (
    "Say a word of **3+ letters** that starts with the **last letter** of the one before. "
    "**No repeats.**\n"
    "On your turn, one word is a move. Remarks such as “nice” count only if they fit; "
    "sentences and (brackets) are just chat."
)
PRESET_NAMES = {
    "classic": "Classic",
    "knockout": "Knockout",
    "points": "Points",
    "computer": "With a computer",
}


def card(record: Record) -> Post:
    game = record.game
    if game.options.endless:
        return chains.card(record)
    if game.started:
        return _sheet(record, "started", [who(record, seat) for seat in game.seats])
    if game.ended:
        why = "nobody came" if game.ended.reason is Ending.IDLE else "called off"
        return Post(f"This word-chain lobby is closed: {why}. `/startgame` opens a new one.")

    free = game.options.people - len(record.users) if game.options.players else 0
    names = [*map(mention, record.users), *["*open*"] * free]
    names += ["🤖 Computer"] * game.options.computers
    stage = f"waiting for {count(free, 'more player')}" if free else "anyone can join"
    post = _sheet(record, "checking that everyone is here" if game.awaited else stage, names)
    post.buttons = [
        Button("Join", "join", (record.id,), discord.ButtonStyle.success),
        Button("Leave", "leave", (record.id,)),
        Button("Start now", "start", (record.id,), discord.ButtonStyle.primary),
    ]
    if not game.options.players:
        post.buttons += [
            Button(PRESET_NAMES[name], "preset", (record.id, number), row=1)
            for number, name in enumerate(PRESETS)
        ]
    return post


def open_lobby(record: Record, *, is_different: bool = False) -> Post:
    """A copy of the card, for a channel where it has scrolled away."""
    if record.game.awaited:
        return roll_call(record)
    post = card(record)
    heading = "A lobby is open here" + (", with other options." if is_different else ".")
    return post.after([Line(heading)]) if post.buttons else post


def alone(game_id: int) -> Post:
    text = "Nobody else has joined yet. Wait for a friend, or play alone."
    return Post(text, buttons=[Button("Play alone", "alone", (game_id,))])


def roll_call(record: Record) -> Post:
    awaited = [record.user_in(seat) for seat in record.game.awaited]
    names = " ".join(map(mention, awaited))
    return Post(
        f"⏱️ This game has a clock, so it starts when everyone is here: {names}",
        awaited,
        buttons=[
            Button("I'm here", "here", (record.id,), discord.ButtonStyle.success),
            Button("Free their seats", "free", (record.id,)),
        ],
    )


def status(record: Record, time_left: float | None, now: float) -> Post:
    game = record.game
    names = []
    for seat in game.seats:
        name = who(record, seat)
        if seat not in game.lives:
            name += " · out"
        elif game.options.mode == "knockout":
            name += f" · {count(game.lives[seat], 'life', 'lives')}"
        elif game.options.mode == "points":
            name += f" · {count(game.points[seat], 'point')}"
        names.append(name + (" ◀" if seat == game.seat else ""))
    post = _sheet(record, f"word {game.position}", names)
    if words := [move for move in game.moves[-200:] if isinstance(move, Accepted)]:
        post.content += f"\nRecent words: {numbered(game, words, most=8)}"
    post.content += f"\n{turn_and_clock(record, time_left, now)}"
    post.buttons = [Button("Join", "enter", (record.id,)), Button("Hint", "hint", (record.id,))]
    if not game.options.checks_words:
        post.buttons.append(Button("Challenge", "challenge", (record.id, game.turn)))
    post.buttons.append(Button("Offer to stop", "agree", (record.id,)))
    return post


def _sheet(record: Record, stage: str, names: list[str]) -> Post:
    seats = [f"**{seat}.** {name}" for seat, name in enumerate(names, 1)]
    embed = discord.Embed(description=RULES, colour=BLURPLE)
    if options := option_lines(replace(record.game.options, thread=record.in_own_thread)):
        embed.add_field(name="Options", value="\n".join(options))
    if not record.game.started:
        full = "Starts when full, or when player 1 presses Start now."
        embed.set_footer(
            text=full
            if record.game.options.players
            else "Player 1 picks a way to play, and presses Start now."
        )
    return Post("\n".join([f"🔗 **Word chain** · {stage}", *seats]), embed=embed)
