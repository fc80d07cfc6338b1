"""The words that counted, and what is asked next."""

from collections.abc import Sequence

from bot.channel.engine.record import Record, Users
from bot.channel.wording import signs
from bot.channel.wording.words import any_of, numbered
from bot.platform.buttons import Button
from bot.platform.content import Content
from bot.platform.i18n import N_, _, n_
from referee.play.base import Play
from referee.play.events import Accepted

COUNTED = "✅"
THEME_USED_UP = N_("Every entry of the theme has been played.")
USE_PLAY = N_("I cannot read messages here: play with `/play word`.")


def asked(record: Record) -> Users:
    """The people whom a prompt notifies."""
    return [record.user_in(seat) for seat in record.play.asked]


def start_of(play: Play) -> str:
    """How the next word has to start, or nothing if any word will do."""
    starts = play.shown_starts
    return any_of(play.language, starts) if starts[0] else ""


def with_demands(play: Play, opening: str, *more: str) -> str:
    """A prompt's opening, followed by all else that the turn asks for."""
    demand, parts = play.demand, [opening]
    if demand.min_letters > play.language.min_letters:
        parts.append(n_("at least **{n}** letter", "at least **{n}** letters", demand.min_letters))
    if demand.banned:
        parts.append(_("no {letters}", letters=any_of(play.language, demand.banned)))
    if demand.required:
        parts.append(_("include {letter}", letter=any_of(play.language, demand.required)))
    if demand.relaxed:
        parts.append(_("relaxed for this turn, as the dictionary has too few words that fit"))
    return " · ".join(filter(None, [*parts, *more]))


def prompt(record: Record, words: Sequence[Accepted], turn: str) -> Content:
    return Content(f"{accepted(record.play, words)} · {turn}" if words else turn, asked(record))


def accepted(play: Play, words: Sequence[Accepted]) -> str:
    sign = signs.COMPUTER if play.is_computer(words[-1].seat) else COUNTED
    return f"{sign} {numbered(play, words)}"


def hint_button(record: Record) -> Button:
    return Button(_("Hint"), "hint", (record.id,))
