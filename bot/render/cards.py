"""The lobby card and /status."""

import discord

from bot.buttons import Button
from bot.posts import Post
from bot.record import Record
from bot.render.phrases import BLURPLE, count, numbered, who
from bot.render.turns import countdown, whose_turn
from referee.demands import BANNED_COUNT, SHORTEST_CLOCK, WORDS_PER_EXTRA_LETTER
from referee.events import Accepted, Ending
from referee.options import Options

RULES = (
    "Say a word of **3+ letters** that starts with the **last letter** of the one before. "
    "**No repeats.**\n"
    "Any single word on your turn counts; sentences and (brackets) are just chat."
)
TWISTS = {
    "longer": f"the minimum length rises every {WORDS_PER_EXTRA_LETTER} words",
    "faster": f"the clock shrinks with every word, down to {SHORTEST_CLOCK} s",
    "last-two": "start with the last two letters",
    "banned": f"{BANNED_COUNT} letters are forbidden",
    "required": "each turn names a letter to include",
}


def option_lines(options: Options, *, thread: bool) -> list[str]:
    lines = {
        f"🥊 **Knockout**, {count(options.lives, 'life', 'lives')} each": options.mode
        == "knockout",
        f"⏱️ **{options.timer} seconds** a turn": options.timer,
        "📖 **Dictionary** words only, unless the table allows one": options.dictionary,
        f"🤖 **{count(options.computers, 'computer')}**, {options.difficulty}": options.computers,
        f"🌀 **Twist:** {TWISTS.get(options.twist)}": options.twist != "none",
        "🧵 Played in its own **thread**": thread,
    }
    return [line for line, chosen in lines.items() if chosen]


def card(record: Record) -> Post:
    game = record.game
    if game.ended and not game.started:
        why = "nobody came for 10 minutes" if game.ended.reason is Ending.IDLE else "called off"
        text = f"This lobby is closed: {why}. `/startgame` opens a new one."
        return Post(embed=discord.Embed(title="Word chain", description=text))
    if game.started:
        seats = [f"**{seat}.** {who(record, seat)}" for seat in game.seats]
        return Post(embed=_embed(record, "Word chain · started", seats, discord.Colour.green()))

    options, taken = game.options, len(record.users)
    names = [who(record, seat) for seat in range(1, taken + 1)]
    names += ["*open*"] * (options.people - taken) + ["🤖 Computer"] * options.computers
    seats = [f"**{seat}.** {name}" for seat, name in enumerate(names, 1)]
    title = f"Word chain · waiting for {count(options.people - taken, 'more player')}"
    embed = _embed(record, title, seats, BLURPLE)
    embed.set_footer(text="Starts when full, or when player 1 presses Start now.")
    buttons = [
        Button("Join", "join", (record.id,), discord.ButtonStyle.success),
        Button("Leave", "leave", (record.id,)),
        Button("Start now", "start", (record.id,), discord.ButtonStyle.primary),
    ]
    return Post(embed=embed, buttons=buttons)


def open_lobby(record: Record) -> Post:
    post = card(record)
    post.content = "" if record.game.started or record.game.ended else "A lobby is open here."
    return post


def status(record: Record, time_left: float | None, now: float) -> Post:
    game = record.game
    seats = []
    for seat in game.seats:
        line = f"**{seat}.** {who(record, seat)}"
        if seat not in game.lives:
            line += " out"
        elif game.options.mode == "knockout":
            line += f" ❤️{game.lives[seat]}"
        seats.append(line + (" ◀" if seat == game.seat else ""))
    embed = _embed(record, f"Word chain · word {game.position}", seats, BLURPLE)
    embed.description = whose_turn(record)
    if time_left is not None:
        embed.description += f" · {countdown(time_left, now)}"
    if words := [move for move in game.moves if isinstance(move, Accepted)]:
        embed.add_field(name="Recent words", value=numbered(game, words, most=10), inline=False)
    return Post(embed=embed)


def _embed(record: Record, title: str, seats: list[str], colour: discord.Colour) -> discord.Embed:
    embed = discord.Embed(title=title, description=RULES, colour=colour)
    embed.add_field(name="Seats", value="\n".join(seats))
    if options := option_lines(record.game.options, thread=record.in_own_thread):
        embed.add_field(name="Options", value="\n".join(options))
    return embed
