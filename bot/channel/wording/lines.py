"""Why a word is a mistake, and the other things that a game and a chain tell alike."""

from collections.abc import Iterable, Sequence

from bot.channel.engine.record import Record
from bot.channel.wording import signs
from bot.channel.wording.themes import theme_label
from bot.channel.wording.words import any_of, numbered, shown
from bot.platform.content import Line
from bot.platform.i18n import _
from bot.platform.names import mention
from referee.chain import Fault
from referee.languages import Language
from referee.play.base import Play
from referee.play.events import Accepted, Pardoned, Slipped


def pardoned(record: Record, event: Pardoned) -> Line:
    name = mention(record.user_in(event.seat))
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


def _may_be_by_another_name(play: Play, slip: Slipped) -> bool:
    is_same_name = play.chain.positions.get(slip.word) == slip.first_said
    return not is_same_name and bool(play.chain.other_names(slip.word))


def reason(play: Play, slip: Slipped) -> str:
    word = shown(play, slip)
    match slip.fault:
        case Fault.REPEAT if _may_be_by_another_name(play, slip):
            return _(
                "“{word}” names a city that was already said as word {position}",
                word=word,
                position=slip.first_said,
            )
        case Fault.TOO_SHORT | Fault.WRONG_LETTER | Fault.REPEAT | Fault.LOSING_END:
            facts = (slip.link.split("|"), slip.demand.min_letters, slip.first_said or 0)
            return broken_rule(play.language, slip.fault, word, *facts)
        case Fault.BANNED_LETTER:
            used = next(letter for letter in slip.word if letter in slip.demand.banned)
            return _(
                "“{word}” has the banned letter {letter}",
                word=word,
                letter=any_of(play.language, used),
            )
        case Fault.MISSING_LETTER:
            return _(
                "“{word}” does not include {letter}",
                word=word,
                letter=any_of(play.language, slip.demand.required),
            )
        case Fault.UNKNOWN_WORD | Fault.DEAD_END:
            return unknown(play, word)
        case Fault.OUT_OF_TIME:
            return _("time ran out")
        case Fault.NO_WORD:
            return _("it could not think of a word")
        case Fault.GAVE_UP:
            return _("they gave up")


def unknown(play: Play, as_shown: str) -> str:
    if play.options.theme != "none":
        return _(
            "“{word}” is not on my list of {theme}",
            word=as_shown,
            theme=theme_label(play.options.theme),
        )
    return _("“{word}” is not in my dictionary", word=as_shown)


def replaced(play: Play, word: str) -> Line:
    text = _(
        "“{word}” was only chat, so its author's next word has taken its place.",
        word=shown(play, word),
    )
    return Line(f"✏️ {text}")


def caught_up(play: Play, counted: Sequence[Accepted], passed: Sequence[str]) -> list[Line]:
    lines = ["🔌 " + _("I was away for a moment. Nobody loses anything by it.")]
    if counted:
        lines.append(_("Counted: {words}", words=numbered(play, counted, most=10)))
    if passed:
        words = [f"“{shown(play, word)}”" for word in passed[:8]] + ["…"] * (len(passed) > 8)
        lines.append(_("Did not count: {words}", words=", ".join(words)))
    return [Line(line) for line in lines]
