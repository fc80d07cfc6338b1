"""Whose turn it is, and what is asked."""

from collections.abc import Sequence

import discord

from bot.render import signs
from bot.render.buttons import Button
from bot.render.disputes import definition
from bot.render.events import unknown
from bot.render.i18n import N_, _, in_game_language, n_
from bot.render.messages import Content
from bot.render.modes import wording_for
from bot.render.phrases import any_of, numbered, shown, who
from bot.table.record import Record
from referee.definitions import define
from referee.events import Accepted
from referee.game import Game
from referee.languages import ENGLISH
from referee.state import MAX_UNKNOWN_WORDS, VOTE_SECONDS

COUNTED = "✅"
USE_PLAY = N_("I cannot read messages here: play with `/play word`.")


@in_game_language
def thread_name(record: Record) -> str:
    return _("Word chain")


def whose_turn(record: Record) -> str:
    game, demand = record.game, record.game.demand
    starts = game.shown_starts
    start = any_of(game.language, starts) if starts[0] else ""
    if game.is_computer(game.seat):
        name = who(record, game.seat)
        if not start:
            return _("{name} is thinking…", name=name)
        return _("{name} is thinking of a word on {start}…", name=name, start=start)
    wording = wording_for(game.options)
    parts = [wording.turn(record, start)]
    if demand.min_letters > game.language.min_letters:
        parts.append(n_("at least **{n}** letter", "at least **{n}** letters", demand.min_letters))
    if demand.banned:
        parts.append(_("no {letters}", letters=any_of(game.language, demand.banned)))
    if demand.required:
        parts.append(_("include {letter}", letter=any_of(game.language, demand.required)))
    if demand.relaxed:
        parts.append(_("relaxed for this turn, as the dictionary has too few words that fit"))
    return " · ".join(filter(None, [*parts, wording.round(game)]))


def prompt(
    record: Record, words: Sequence[Accepted], time_left: float | None, now: float
) -> Content:
    text = turn_and_clock(record, time_left, now)
    text = f"{accepted(record.game, words)} · {text}" if words else text
    return Content(text, [record.user_in(record.game.seat)])


def turn_and_clock(record: Record, time_left: float | None, now: float) -> str:
    if time_left is None:
        return whose_turn(record)
    # The live part can freeze on a phone, so the seconds are printed too.
    when = f"<t:{round(now + time_left)}:R>"
    clock = _("{seconds} s, ends {when}", seconds=round(time_left), when=when)
    return f"{whose_turn(record)} · ⏱️ {clock}"


def accepted(game: Game, words: Sequence[Accepted]) -> str:
    return (
        f"{signs.COMPUTER if game.is_computer(words[-1].seat) else COUNTED} {numbered(game, words)}"
    )


def give_up_button(record: Record) -> Button:
    return Button(_("Give up"), "concede", (record.id, record.game.turn))


def idle_reminder(record: Record) -> Content:
    game, buttons = record.game, []
    if game.voters() != [game.seat]:
        buttons.append(Button(_("Play on without them"), "drop", (record.id, game.turn)))
    buttons.append(give_up_button(record))
    is_slow = game.options.pace == "slow"
    opening = "🌙 " + _("Whenever you have a moment:") if is_slow else "⏰ " + _("Still there?")
    return Content(f"{opening} {whose_turn(record)}", [record.user_in(game.seat)], buttons=buttons)


@in_game_language
def unknown_word(record: Record, word: str, time_left: float | None, now: float) -> Content:
    game, number = record.game, record.game.unknown_words.index(word)
    if game.is_turned_down(word):
        text = _("The table turned down “{word}”. Try another word.", word=shown(game, word))
        return Content(f"📖 {text}\n{turn_and_clock(record, time_left, now)}")
    sentences = [f"📖 {unknown(game, shown(game, word))}."]
    if game.voters() == [game.seat]:
        sentences.append(_("Try another word, or allow it yourself."))
    else:
        votes = n_("{n} more vote needed", "{n} more votes needed", game.votes_missing(word))
        sentences.append(
            _("Try another word, or ask the table to allow it ({votes}).", votes=votes)
        )
    if number == 0 and game.seconds:
        sentences.append(_("You get {seconds} more seconds.", seconds=VOTE_SECONDS))
    if number == MAX_UNKNOWN_WORDS - 1:
        sentences.append(_("I will not answer more unknown words this turn."))
    lines = [" ".join(sentences), turn_and_clock(record, time_left, now)]
    if game.language is ENGLISH and shown(game, word) == word and (meanings := define(word)):
        lines.insert(1, definition(word, meanings[:1], game.vocabulary))
    which = (record.id, game.turn, number)
    buttons = [Button(_("Allow it"), "allow", which, discord.ButtonStyle.success)]
    if game.voters() != [game.seat]:
        buttons.append(Button(_("Turn it down"), "turn-down", which))
    return Content("\n".join(lines), [record.user_in(game.seat)], buttons=buttons)
