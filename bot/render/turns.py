"""Prompts, and the news that comes with them."""

from collections.abc import Sequence

import discord

from bot.render.buttons import Button
from bot.render.disputes import definition
from bot.render.phrases import count, letters, numbered, player, shown, who
from bot.render.posts import Line, Post
from bot.table.record import Record
from referee.chain import MIN_LETTERS, Fault
from referee.dictionary import define
from referee.events import Accepted, Corrected, Joined, Left, Slipped, Withdrawn
from referee.game import MAX_QUERIES, Game
from referee.state import QUERY_SECONDS

COUNTED = "✅"
USE_PLAY = "I cannot read messages here: play with `/play word`."
THREAD_NAME = "Word chain"


def whose_turn(record: Record) -> str:
    game = record.game
    name, link, demand = who(record, game.seat), game.link.upper(), game.demand
    if game.is_computer(game.seat):
        return f"{name} is thinking" + (f" of a word on **{link}**…" if link else "…")
    if game.options.endless:
        parts = [f"The next word starts with **{link}**" if link else "Start with any word"]
    elif not link:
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
        parts.append("relaxed for this turn, as the dictionary has too few words that fit")
    if game.options.mode == "points":
        parts.append(f"round {game.round} of {game.options.rounds}")
    return " · ".join(parts)


def prompt(record: Record, words: Sequence[Accepted], time_left: float | None, now: float) -> Post:
    game = record.game
    parts = [accepted(game, words)] if words else []
    parts.append(turn_and_clock(record, time_left, now))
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
    if record.game.options.mode == "points":
        text = f"⏭️ {name} misses the turn at {where}: {why}."
    elif lives:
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
        case Fault.UNKNOWN_WORD:
            return unknown(game, slip.word)
        case Fault.OUT_OF_TIME:
            return "time ran out"
        case Fault.NO_WORD:
            return "it could not think of a word"


def left(record: Record, event: Left) -> Line:
    name = player(record, event.seat)
    if event.removed:
        return Line(f"🚪 A moderator took {name} out of the game.")
    return Line(f"💤 Playing on without {name}." if event.absent else f"👋 {name} left the game.")


def joined(record: Record, event: Joined) -> Line:
    text, mode = f"🙋 {player(record, event.seat)} joins the game", record.game.options.mode
    head_start = {
        "knockout": count(event.lives, "life", "lives"),
        "points": count(event.points, "point"),
    }
    return Line(f"{text}, with {head_start[mode]}." if mode in head_start else f"{text}.")


def withdrawn(record: Record, event: Withdrawn) -> Line:
    word, name = shown(record.game, event.word), who(record, event.seat)
    return Line(f"↩️ Challenged: “{word}” is withdrawn, with no penalty. {name} plays again.")


def corrected(record: Record, event: Corrected) -> Line:
    word = shown(record.game, event.word)
    return Line(f"✏️ A word stands as first sent: the word played was **{word}**.")


def reminder(record: Record) -> Post:
    game = record.game
    buttons = []
    if game.voters() != [game.seat] and not game.queries:
        buttons.append(Button("Play on without them", "drop", (record.id, game.turn)))
    opening = "🌙 Whenever you have a moment:" if game.options.pace == "slow" else "⏰ Still there?"
    return Post(f"{opening} {whose_turn(record)}", [record.user_in(game.seat)], buttons=buttons)


def unknown(game: Game, word: str) -> str:
    theme = game.options.theme
    return f"“{shown(game, word)}” is not " + (
        "in my dictionary" if theme == "none" else f"on my list of {theme}"
    )


def query(record: Record, word: str, time_left: float | None, now: float) -> Post:
    game = record.game
    number = game.queries.index(word)
    if game.voters() == [game.seat]:
        how = "allow it yourself"
    else:
        how = f"ask the table to allow it ({count(game.votes_missing(word), 'more vote')} needed)"
    lines = [f"📖 {unknown(game, word)}. Try another word, or {how}."]
    if number == 0 and game.seconds:
        lines[0] += f" You get {QUERY_SECONDS} more seconds."
    if number == MAX_QUERIES - 1:
        lines[0] += " I will not answer more unknown words this turn."
    if shown(game, word) == word and (meanings := define(word)):
        lines.append(definition(word, meanings[:1], game.vocabulary))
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
