"""Whose turn it is in a game, and the questions that a turn can raise."""

import discord

from bot.channel.wording import turns
from bot.channel.wording.lines import unknown
from bot.channel.wording.meanings import definition
from bot.channel.wording.words import in_game_language, shown
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.modes import wording_for
from bot.features.games.wording.players import who
from bot.platform.buttons import Button
from bot.platform.content import Content
from bot.platform.i18n import _, n_
from bot.times import countdown
from referee.game.game import MAX_UNKNOWN_WORDS, GamePlay
from referee.languages.english import ENGLISH
from referee.words.definitions import define


def whose_turn(record: GameRecord) -> str:
    game, start = record.play, turns.start_of(record.play)
    if computer := game.computer_on_turn:
        return _thinking(record, computer, start)
    mode = wording_for(game.options)
    if is_stuck(game):
        way_out = _("Giving up now ends the game, with nobody out.")
        return f"{mode.asked(record)} · {_(turns.THEME_USED_UP)} {way_out}"
    is_several = game.demand.overlap > 1 or game.demand.link == "syllable"
    opening = mode.your_letters if is_several else mode.your_letter
    text = _(opening if start else mode.any_word, name=mode.asked(record), start=start)
    return turns.with_demands(game, text, mode.round(game))


def is_stuck(game: GamePlay) -> bool:
    """Whether the person on turn has no entry left to play. A party just runs out its rounds."""
    return game.has_used_up_theme and not (game.computer_on_turn or game.mode.is_all_at_once)


def _thinking(record: GameRecord, seat: int, start: str) -> str:
    """A computer's turn can be relaxed where a person's would not be, so that is always said."""
    text = _("{name} is thinking…", name=who(record, seat))
    if start:
        text = _("{name} is thinking of a word on {start}…", name=who(record, seat), start=start)
    if record.play.demand.relaxed:
        text += " · " + _("relaxed for this turn, as it knows too few words that fit")
    return text


def turn_and_clock(record: GameRecord, time_left: float | None, now: float) -> str:
    if time_left is None:
        return whose_turn(record)
    # The live part can freeze on a phone, so the seconds are printed too.
    when = countdown(now + time_left)
    clock = _("{seconds} s, ends {when}", seconds=round(time_left), when=when)
    return f"{whose_turn(record)} · ⏱️ {clock}"


def give_up_button(record: GameRecord) -> Button:
    return Button(_("Give up"), "concede", (record.id, record.play.turn))


def idle_reminder(record: GameRecord) -> Content:
    game, buttons = record.play, [give_up_button(record)]
    if not all(map(game.is_on_turn, game.people_playing())):
        buttons.insert(0, Button(_("Play on without them"), "drop", (record.id, game.turn)))
    is_slow = game.options.pace == "slow"
    opening = "🌙 " + _("Whenever you have a moment:") if is_slow else "⏰ " + _("Still there?")
    return Content(f"{opening} {whose_turn(record)}", turns.asked(record), buttons=buttons)


@in_game_language
def unknown_word(record: GameRecord, word: str, time_left: float | None, now: float) -> Content:
    game, turn = record.play, turn_and_clock(record, time_left, now)
    if game.is_turned_down(word):
        text = _("The table turned down “{word}”. Try another word.", word=shown(game, word))
        return Content(f"📖 {text}\n{turn}")
    number, author = [*game.unknown_words].index(word), game.unknown_words[word]
    which = (record.id, game.turn, number)
    buttons = [Button(_("Allow it"), "allow", which, discord.ButtonStyle.success)]
    sentences = [f"📖 {unknown(game, shown(game, word))}."]
    if author in game.voters(author):
        sentences.append(_("Try another word, or allow it yourself."))
    else:
        votes = n_("{n} more vote needed", "{n} more votes needed", game.votes_missing(word))
        sentences.append(
            _("Try another word, or ask the table to allow it ({votes}).", votes=votes)
        )
        buttons.append(Button(_("Turn it down"), "turn-down", which))
    if number == 0 and game.seconds:
        more = game.mode.time_to_vote(game.demand.seconds)
        sentences.append(_("You get {seconds} more seconds.", seconds=more))
    if number == MAX_UNKNOWN_WORDS - 1:
        sentences.append(_("I will not answer more unknown words this turn."))
    lines = [" ".join(sentences), turn]
    if game.language is ENGLISH and shown(game, word) == word and (meanings := define(word)):
        lines.insert(1, definition(word, meanings[:1], game.vocabulary))
    return Content("\n".join(lines), turns.asked(record), buttons=buttons)
