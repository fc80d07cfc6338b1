"""What an endless chain says."""

from dataclasses import replace

import discord

from bot.render.options import option_lines
from bot.render.phrases import BLURPLE, count, numbered, shown, who
from bot.render.posts import Line, Post
from bot.render.turns import reason, whose_turn
from bot.store.karma import RELIABLE_ACCURACY, RELIABLE_WORDS
from bot.table.record import Record
from referee.endless import Endless
from referee.events import Accepted, Ended, Ending, Event, Milestone, Restored, Slipped

RULES = (
    "Anyone may add the next word, but not twice in a row: **3+ letters**, starting with the "
    "**last letter** of the one before, and **no repeats**. A word that counts gets ✅. "
    "A mistake breaks the chain; chat and unknown words do not."
)
KARMA = (
    "Karma rewards a word that starts with a hard letter, and one that leaves an easy letter.\n"
    "It shrinks if you keep leaving the same letter, and breaking the chain costs some."
)
NO_ROLE = (
    "I may not give that role. A moderator can give me **Manage Roles**, move my own role above "
    "it, and then use `/endless roles` again."
)
NOT_YOUR_ROLE = "You need **Manage Roles**, and two different roles that are below your own."


def card(record: Record) -> Post:
    embed = discord.Embed(description=RULES, colour=BLURPLE)
    # Nobody votes in a chain.
    lines = option_lines(replace(record.game.options, dictionary=False))
    if lines := ["📖 **Dictionary** words only"] * record.game.options.dictionary + lines:
        embed.add_field(name="Options", value="\n".join(lines))
    return Post("🔗 **Endless word chain**", embed=embed)


def status(record: Record) -> Post:
    game, post = record.game, card(record)
    post.content += f" · {count(game.chain.length, 'word')} · {_record(record)}"
    if words := [move for move in game.moves if isinstance(move, Accepted)]:
        post.content += f"\nRecent words: {numbered(game, words, most=8)}"
    post.content += f"\n{whose_turn(record)}"
    return post


def lines(record: Record, event: Event) -> list[Line]:
    game = record.game
    match event:
        case Slipped(seat=seat, position=position):
            text = (
                f"❌ {who(record, seat)} broke the chain at word {position}: {reason(game, event)}."
            )
            return [
                Line(text, [record.user_in(seat)]),
                Line(f"{_record(record)} A new chain begins."),
            ]
        case Milestone(is_record=True):
            return [Line(f"🏆 A new record: {count(event.length, 'word')}, and counting!")]
        case Milestone():
            return [Line(f"🎉 The chain has reached {count(event.length, 'word')}!")]
        case Restored():
            text = f"↩️ The chain is restored at {count(event.length, 'word')}, with no penalty."
            return [Line(f"{text} The last word is **{shown(game, game.chain.last)}**.")]
        case Ended(reason=Ending.UNREACHABLE):
            text = "🔒 I lost a permission that I need here."
            return [
                Line(f"{text} `/endless start`, then `/endless restore`, brings the chain back.")
            ]
        case Ended():
            length = count(game.chain.length, "word")
            return [Line(f"🛑 The chain was stopped at {length}. {_record(record)}")]
    return []


def roles(reliable_id: int | None, breaker_id: int | None) -> str:
    reliable, breaker = (f"<@&{role}>" if role else "no role" for role in (reliable_id, breaker_id))
    return (
        f"For {RELIABLE_WORDS} words at {RELIABLE_ACCURACY:.0%} accuracy: {reliable}\n"
        f"For whoever last broke a chain: {breaker}"
    )


def _record(record: Record) -> str:
    assert isinstance(record.game, Endless)
    return f"The record is {count(record.game.best, 'word')}."
