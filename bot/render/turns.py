"""Prompts, and the news that comes with them."""

from collections.abc import Sequence

import discord

from bot.render.buttons import Button
from bot.render.phrases import count, letters, numbered, player, shown, who
from bot.render.posts import Line, Post
from bot.table.record import Record
from referee.chain import MIN_LETTERS, Fault
from referee.events import Accepted, Left, Slipped
from referee.game import MAX_QUERIES, QUERY_SECONDS, Game

THREAD_NAME = "Word chain"


def whose_turn(record: Record) -> str:
    game = record.game
    name, link, demand = who(record, game.seat), game.link.upper(), game.demand
    if game.is_computer(game.seat):
        return f"{name} is thinking" + (f" of a word on **{link}**…" if link else "…")
    if not link:
        parts = [f"{name}, start with any word"]
    else:
        parts = [f"{name}, your {'letter is' if len(link) == 1 else 'letters are'} **{link}**"]
    if demand.min_letters > MIN_LETTERS:
        parts.append(f"at least **{demand.min_letters}** letters")
    if demand.banned:
        parts.append(f"no {letters(demand.banned)}")
    if demand.required:
        parts.append(f"include {letters(demand.required)}")
    if demand.relaxed:
        parts.append("relaxed for this turn, as the dictionary has no word that fits")
    return " · ".join(parts)


def prompt(record: Record, words: Sequence[Accepted], now: float) -> Post:
    game = record.game
    parts = [accepted(game, words)] if words else []
    parts.append(turn_and_clock(record, game.seconds if game.is_timed else None, now))
    return Post(" · ".join(parts), [record.user_in(game.seat)])


def turn_and_clock(record: Record, time_left: float | None, now: float) -> str:
    if time_left is None:
        return whose_turn(record)
    # The live part can freeze on a phone, so the seconds are printed too.
    return f"{whose_turn(record)} · ⏱️ {round(time_left)} s, ends <t:{round(now + time_left)}:R>"


def accepted(game: Game, words: Sequence[Accepted]) -> str:
    return f"{'🤖' if game.is_computer(words[-1].seat) else '✅'} {numbered(game, words)}"


def started(record: Record) -> Line:
    order = " → ".join(who(record, seat) for seat in record.game.seats)
    return Line(f"🎬 **Game on!** {order}", record.users)


def slipped(record: Record, slip: Slipped, lives: int) -> Line:
    name, where = player(record, slip.seat), f"**word {slip.position}**"
    why = reason(record.game, slip)
    if lives:
        text = f"💔 {name} loses a life at {where}: {why}. {count(lives, 'life', 'lives')} left."
    else:
        text = f"❌ {name} is out at {where}: {why}."
    return Line(text, [record.user_in(slip.seat)])


def reason(game: Game, slip: Slipped) -> str:
    word = f"“{shown(game, slip.word)}”"
    match slip.fault:
        case Fault.TOO_SHORT:
            return f"{word} has fewer than {slip.demand.min_letters} letters"
        case Fault.WRONG_LETTER:
            return f"{word} does not start with **{slip.link.upper()}**"
        case Fault.REPEAT:
            return f"{word} was already said as word {slip.first_said}"
        case Fault.BANNED_LETTER:
            used = next(letter for letter in slip.word if letter in slip.demand.banned)
            return f"{word} has the banned letter {letters(used)}"
        case Fault.MISSING_LETTER:
            return f"{word} does not include {letters(slip.demand.required)}"
        case Fault.OUT_OF_TIME:
            return "time ran out"
        case Fault.NO_WORD:
            return "it could not think of a word"


def left(record: Record, event: Left) -> Line:
    name = player(record, event.seat)
    return Line(f"💤 Playing on without {name}." if event.absent else f"👋 {name} left the game.")


def reminder(record: Record) -> Post:
    game = record.game
    others = any(seat != game.seat for seat in game.voters())
    button = Button("Play on without them", "drop", (record.id, game.turn))
    text = f"⏰ Still there? {whose_turn(record)}"
    return Post(text, [record.user_in(game.seat)], buttons=[button] if others else [])


def query(record: Record, word: str, time_left: float | None, now: float) -> Post:
    game = record.game
    number = game.queries.index(word)
    if game.voters() == [game.seat]:
        how = "allow it yourself"
    else:
        how = f"ask the table to allow it ({count(game.votes_missing(word), 'more vote')} needed)"
    lines = [f"📖 “{shown(game, word)}” is not in my dictionary. Try another word, or {how}."]
    if number == 0 and game.seconds:
        lines[0] += f" You get {QUERY_SECONDS} more seconds."
    if number == MAX_QUERIES - 1:
        lines[0] += " I will not answer more unknown words this turn."
    lines.append(turn_and_clock(record, time_left, now))
    numbers = (record.id, game.turn, number)
    return Post(
        "\n".join(lines),
        [record.user_in(game.seat)],
        buttons=[Button("Allow it", "allow", numbers, discord.ButtonStyle.success)],
    )


def caught_up(game: Game, counted: Sequence[Accepted], passed: Sequence[str]) -> list[Line]:
    lines = ["🔌 I was away for a moment. Nobody loses anything by it."]
    if counted:
        lines.append(f"Counted: {numbered(game, counted, most=10)}")
    if passed:
        words = ", ".join(f"“{shown(game, word)}”" for word in passed[:8])
        more = f" and {len(passed) - 8:,} more" if len(passed) > 8 else ""
        lines.append(f"Did not count: {words}{more}")
    return [Line(line) for line in lines]
