"""How a puzzle, a route and a score are written, and why something is refused."""

from collections.abc import Container, Iterable

import discord

from bot.channel.wording.lines import broken_rule
from bot.channel.wording.words import MASK, spelled
from bot.db.days import date_of
from bot.platform import counts
from bot.platform.buttons import Button
from bot.platform.content import Line
from bot.platform.i18n import N_, _, n_
from bot.times import countdown
from referee.chain import Fault
from referee.daily.puzzle import PUZZLE_LANGUAGES, Puzzle
from referee.daily.route import MOST_CHARACTERS, MOST_LETTERS, Objection, Refused, Route, Word
from referee.languages import LANGUAGES

DAILY_GOAL = N_(
    "Link the day's five words in any order, and fill the gaps with short words of your own. "
    "Your score is the number of letters in those, and lower is better."
)
OVER = N_("That puzzle is over. `/daily` shows today's.")
_OBJECTIONS = {
    Objection.TEXT_TOO_LONG: N_("That is too long: send {characters} characters at most."),
    Objection.NO_WORD: N_("Part of that is no word: use only the letters of this language."),
    Objection.NEEDS_READING: N_("I know no reading of that which fits. Send it in kana."),
    Objection.NOT_A_STOP: N_("“{word}” is not one of the five words. Start with one of those."),
    Objection.SLUR: N_("I do not take that word. Try another."),
    Objection.ROUTE_TOO_LONG: N_("A score can be {letters} at most. **Undo** takes a word back."),
    Objection.FINISHED: N_("Your route is finished, so it takes no more words."),
    Objection.HAS_SEEN_PAR: N_("You have seen par, so this puzzle is over for you."),
    Objection.TOO_LATE: N_("A new try can begin only on the puzzle's own day."),
}


def play_button(language: str = "") -> Button:
    """It opens today's puzzle privately, in this language or else in the channel's."""
    values = (language,) if language else ()
    return Button(_("Play"), "daily-play", values, discord.ButtonStyle.primary)


def heading(puzzle: Puzzle) -> str:
    language = f" · {LANGUAGES[puzzle.language].name}" * (puzzle.language != "en")
    return f"🧩 **{_('Daily puzzle')}** · {date_of(puzzle.day)}{language}"


def stops_of(puzzle: Puzzle, reached: Container[str] = (), blocked: Container[str] = ()) -> str:
    route = Route(puzzle)
    return " · ".join(
        ("~~{}~~" if stop in reached else "**{}**").format(
            MASK if stop in blocked else spelled(route.language, *route.spelled(stop))
        )
        for stop in puzzle.stops
    )


def path(route: Route, words: Iterable[Word], blocked: Container[str] = ()) -> str:
    return " → ".join(
        ("**{}**" if word.key in route.puzzle.stops else "{}").format(
            MASK if word.key in blocked else spelled(route.language, *word)
        )
        for word in words
    )


def par_route(puzzle: Puzzle, blocked: Container[str] = ()) -> str:
    route = Route(puzzle)
    return path(route, map(route.spelled, puzzle.route), blocked)


def against_par(best: Route) -> str:
    score, par = best.score, best.puzzle.par
    difference = f" ({score - par:+})".replace("-", "−") * (score != par)
    parts = [f"**{counts.letters(score)}**", _("par {par}", par=par) + difference]
    if best.number > 1:
        parts.append(n_("{n} try", "{n} tries", best.number))
    return " · ".join(parts)


def streak_line(days: int) -> str:
    return "🔥 " + _("Streak: {days}", days=counts.days(days))


def closed(next_puzzle_at: float) -> str:
    """A server meets this if it moves its time zone back to a day that was over everywhere."""
    over = _("That puzzle is over, as its answer has been posted.")
    return f"{over} {_('The next puzzle comes {when}.', when=countdown(next_puzzle_at))}"


def not_offered(code: str) -> str:
    return _(
        "There is no daily puzzle in {language}, as too few of its everyday words link with each "
        "other. Choose another `language`: {languages}.",
        language=LANGUAGES[code].name,
        languages=", ".join(LANGUAGES[each].name for each in PUZZLE_LANGUAGES if each != code),
    )


def refusal(route: Route, refused: Refused) -> Line:
    language, chain, key = route.language, route.chain, refused.word.key
    word = spelled(language, *refused.word)
    if isinstance(refused.why, Objection):
        limits = {"characters": MOST_CHARACTERS, "letters": counts.letters(MOST_LETTERS)}
        text = _(_OBJECTIONS[refused.why], word=word, **limits)
    elif refused.why is Fault.UNKNOWN_WORD:
        text = _(
            "{why}, so it does not count.", why=_("“{word}” is not in my dictionary", word=word)
        )
    else:
        facts = (route.shown_starts, language.min_letters, chain.position_of(key))
        why = broken_rule(language, refused.why, word, *facts)
        text = _("{why}, so it does not count.", why=why)
    if refused.dropped and not route.is_finished:
        text += " " + _("I left out what came after it.")
    return Line(f"✋ {text}\n")
