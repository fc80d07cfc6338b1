"""Verdicts, and the other things that happen in a game."""

from collections.abc import Iterable, Sequence

from bot.render import counts, signs
from bot.render.buttons import Button
from bot.render.i18n import _
from bot.render.messages import Line
from bot.render.modes import wording_for
from bot.render.options import option_lines
from bot.render.phrases import any_of, numbered, player, shown, who
from bot.table.record import Record
from referee.chain import Fault
from referee.events import (
    Accepted,
    Joined,
    Left,
    Milestone,
    Pardoned,
    Restored,
    Slipped,
    Withdrawn,
)
from referee.game import Game
from referee.languages import Language

PARDON = "pardon"


def slipped(record: Record, slip: Slipped, lives: int) -> Line:
    text = wording_for(record.game.options).verdict(record, slip, lives, reason(record.game, slip))
    return Line(text, [record.user_in(slip.seat)])


def pardon_button(record: Record) -> Button:
    return Button(_("That was chat"), PARDON, (record.id, record.slip_id))


def pardoned(record: Record, event: Pardoned) -> Line:
    name = who(record, event.seat)
    text = _("{name} was only chatting, so play goes on from before that.", name=name)
    return Line(f"{signs.PARDONED} {text}" + f" {_('This game sets no record.')}" * event.by_self)


def broken_rule(
    language: Language, fault: Fault, word: str, starts: Iterable[str], least: int, first_said: int
) -> str:
    """Why a word breaks one of the three rules, or a language's rule about endings."""
    if fault is Fault.TOO_SHORT:
        return _("“{word}” has fewer than {number} letters", word=word, number=least)
    if fault is Fault.WRONG_LETTER:
        return _("“{word}” does not start with {start}", word=word, start=any_of(language, starts))
    if fault is Fault.REPEAT:
        return _("“{word}” was already said as word {position}", word=word, position=first_said)
    ending = any_of(language, language.losing_end[0])
    return _("“{word}” ends in {letter}", word=word, letter=ending)


def reason(game: Game, slip: Slipped) -> str:
    word = shown(game, slip)
    match slip.fault:
        case Fault.TOO_SHORT | Fault.WRONG_LETTER | Fault.REPEAT | Fault.LOSING_END:
            facts = (slip.link.split("|"), slip.demand.min_letters, slip.first_said or 0)
            return broken_rule(game.language, slip.fault, word, *facts)
        case Fault.BANNED_LETTER:
            used = next(letter for letter in slip.word if letter in slip.demand.banned)
            return _(
                "“{word}” has the banned letter {letter}",
                word=word,
                letter=any_of(game.language, used),
            )
        case Fault.MISSING_LETTER:
            return _(
                "“{word}” does not include {letter}",
                word=word,
                letter=any_of(game.language, slip.demand.required),
            )
        case Fault.UNKNOWN_WORD:
            return unknown(game, word)
        case Fault.OUT_OF_TIME:
            return _("time ran out")
        case Fault.NO_WORD:
            return _("it could not think of a word")
        case Fault.GAVE_UP:
            return _("they gave up")


def unknown(game: Game, as_shown: str) -> str:
    if game.options.theme != "none":
        return _(
            "“{word}” is not on my list of {theme}", word=as_shown, theme=_(game.options.theme)
        )
    return _("“{word}” is not in my dictionary", word=as_shown)


def left(record: Record, event: Left) -> Line:
    name = player(record, event.seat)
    if event.removed:
        return Line(
            f"{signs.REMOVED} " + _("A moderator took {player} out of the game.", player=name)
        )
    if event.absent:
        return Line(f"{signs.IDLE} " + _("Playing on without {player}.", player=name))
    return Line(f"{signs.LEFT} " + _("{player} left the game.", player=name))


def joined(record: Record, event: Joined) -> Line:
    name = player(record, event.seat)
    if stake := wording_for(record.game.options).score(event.lives, event.points):
        text = _("{player} joins the game, with {stake}.", player=name, stake=stake)
    else:
        text = _("{player} joins the game.", player=name)
    return Line(f"{signs.JOINED} {text}")


def withdrawn(record: Record, event: Withdrawn) -> Line:
    facts = {"word": shown(record.game, event.word), "name": who(record, event.seat)}
    text = _("Challenged: “{word}” is withdrawn, with no penalty. {name} plays again.", **facts)
    return Line(f"{signs.UNDONE} {text}")


def replaced(game: Game, word: str) -> Line:
    text = _(
        "“{word}” was only chat, so its author's next word has taken its place.",
        word=shown(game, word),
    )
    return Line(f"✏️ {text}")


def milestone(game: Game, event: Milestone) -> Line:
    words = counts.words(event.length)
    if event.is_record:
        return Line(f"{signs.WIN} " + _("A new record: {words}, and counting!", words=words))
    saves = f" {signs.SAVED} {counts.saves(game.saves)}" if game.saves else ""
    return Line(f"{signs.MILESTONE} " + _("The chain has reached {words}!", words=words) + saves)


def restored(game: Game, event: Restored) -> Line:
    facts = {"words": counts.words(event.length), "word": shown(game, event.run.last)}
    if event.is_import:
        return Line(
            "📥 "
            + _(
                "The chain goes on from an imported list of {words}. The last word is **{word}**.",
                **facts,
            )
        )
    text = _(
        "The chain is restored at {words}, with no penalty. The last word is **{word}**.", **facts
    )
    return Line(f"{signs.UNDONE} {text}")


def options_changed(game: Game) -> list[Line]:
    heading = "⚙️ " + _("A moderator changed this chain's options.")
    return [Line(line) for line in (heading, *(f"· {each}" for each in option_lines(game.options)))]


def caught_up(game: Game, counted: Sequence[Accepted], passed: Sequence[str]) -> list[Line]:
    lines = ["🔌 " + _("I was away for a moment. Nobody loses anything by it.")]
    if counted:
        lines.append(_("Counted: {words}", words=numbered(game, counted, most=10)))
    if passed:
        words = [f"“{shown(game, word)}”" for word in passed[:8]] + ["…"] * (len(passed) > 8)
        lines.append(_("Did not count: {words}", words=", ".join(words)))
    return [Line(line) for line in lines]
