"""The daily puzzle."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

import discord

from bot.channel.wording.lines import broken_rule
from bot.channel.wording.rules import rules
from bot.channel.wording.words import any_of, spelled
from bot.platform import counts, forms
from bot.platform.buttons import Button
from bot.platform.content import Content, Line
from bot.platform.i18n import N_, _
from bot.times import DAY
from referee.chain import Fault
from referee.daily.puzzle import PUZZLE_LANGUAGES, Puzzle
from referee.daily.route import MOST_CHARACTERS, MOST_LETTERS, Objection, Refused, Route, Word
from referee.languages import LANGUAGES

DAILY_GOAL = N_(
    "Join all five stops into one chain, in any order, with words of your own between them. "
    "Your score is the number of letters in those, and lower is better."
)
HOW = N_("Press **Add words** to play. What you type in the channel does not count here.")
NOT_SHARED = N_(
    "This server does not let your own apps post, so only you can see this. "
    "To share it, copy it into a message:"
)
OVER = N_("That puzzle is over. `/daily` shows today's.")
_OBJECTIONS = {
    Objection.TEXT_TOO_LONG: N_("That is too long: send {characters} characters at most."),
    Objection.NO_WORD: N_("Part of that is no word: use only the letters of this language."),
    Objection.NEEDS_READING: N_("I know no reading of that which fits. Send it in kana."),
    Objection.NOT_A_STOP: N_("“{word}” is not one of the stops, and a route starts at a stop."),
    Objection.SLUR: N_("I do not take that word. Try another."),
    Objection.ROUTE_TOO_LONG: N_("A score can be {letters} at most. **Undo** takes a word back."),
    Objection.FINISHED: N_("Your route is finished, so it takes no more words."),
}


def not_offered(code: str) -> str:
    return _(
        "There is no daily puzzle in {language}, as too few of its everyday words link with each "
        "other. Choose another `language`: {languages}.",
        language=LANGUAGES[code].name,
        languages=", ".join(LANGUAGES[each].name for each in PUZZLE_LANGUAGES if each != code),
    )


def view(route: Route, today: int, streak: int, earlier: Route | None) -> Content:
    """`earlier` is yesterday's route, if it can still be finished."""
    puzzle = route.puzzle
    content = _result(route) if route.is_finished else _progress(route, is_new=not streak)
    lines = [content.text, "", *([_streak(streak)] if streak else [])]
    if puzzle.day < today:
        lines.append("🌅 " + _("This is yesterday's puzzle."))
        content.buttons.append(_button(_("Today's puzzle"), "daily", puzzle._replace(day=today)))
    else:
        lines.append("🌅 " + _("The next puzzle comes {when}.", when=f"<t:{(today + 1) * DAY}:R>"))
        if earlier:
            path = _path(earlier, earlier.words[-5:])
            lines.append(_("You can still finish yesterday's route: {route}", route=path))
            content.buttons.append(_button(_("Yesterday's puzzle"), "daily", earlier.puzzle))
    content.text = "\n".join([heading(puzzle.day, puzzle.language), *lines])
    return content


def heading(day: int, code: str) -> str:
    language = f" · {LANGUAGES[code].name}" * (code != "en")
    return f"🧩 **{_('Daily puzzle')}** · {datetime.fromtimestamp(day * DAY, UTC).date()}{language}"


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
        facts = (chain.starts(), language.min_letters, chain.position_of(key))
        why = broken_rule(language, refused.why, word, *facts)
        text = _("{why}, so it does not count.", why=why)
    if refused.dropped and not route.is_finished:
        text += " " + _("I left out what came after it.")
    return Line(f"✋ {text}\n")


def box(route: Route) -> discord.ui.Modal:
    """The form for adding words. It covers the route, so it repeats what is needed."""
    left = (spelled(route.language, *route.spelled(stop)) for stop in route.stops_left)
    control: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="words", placeholder=_("One word, or several with spaces between them")
    )
    field = forms.field(_next(route).replace("**", ""), control, " · ".join(left)[:100])
    return forms.form(_button(_("Daily puzzle"), "daily-add", route.puzzle), [field])


def shared(route: Route, name: str, streak: int) -> Content:
    """A square for each gap. It shows how long its bridges were, and no word or order."""
    least = route.language.min_letters
    squares = "".join(
        "🟦🟩🟨🟧"[(gap > 0) + (gap > least) + (gap >= 2 * least)] for gap in route.gaps
    )
    parts = [f"{squares} {name}", against_par(route.score, route.puzzle.par)]
    parts += [_streak(streak)] if streak else []
    return Content(f"{heading(route.puzzle.day, route.puzzle.language)}\n{' · '.join(parts)}")


def against_par(score: int, par: int) -> str:
    difference = f" ({score - par:+})".replace("-", "−") * (score != par)
    return f"**{counts.letters(score)}** · {_('par {par}', par=par)}{difference}"


def _progress(route: Route, *, is_new: bool) -> Content:
    puzzle, left = route.puzzle, route.stops_left
    stops = [
        (f"**{name}**" if stop in left else f"~~{name}~~")
        for stop in puzzle.stops
        for name in [spelled(route.language, *route.spelled(stop))]
    ]
    lines = [_(DAILY_GOAL), rules(puzzle.language), ""] if is_new and not route.words else []
    lines += [f"📍 {' · '.join(stops)}", f"⛳ {_('Par is {par}.', par=puzzle.par)}"]
    if route.words:
        lines[-1] += " " + _("Your score so far is {score}.", score=route.score)
        lines.append(f"🔗 {_path(route, route.words)}")
    buttons = [
        _button(_("Add words"), "daily-box", puzzle)._replace(style=discord.ButtonStyle.primary),
        _button(_("Undo"), "daily-undo", puzzle)._replace(disabled=not route.words),
    ]
    lines += [f"👉 {_next(route)}", *([] if route.words else [_(HOW)])]
    return Content("\n".join(lines), buttons=buttons)


def _result(route: Route) -> Content:
    puzzle = route.puzzle
    best = _path(route, map(route.spelled, puzzle.route))
    lines = [
        f"🏁 {against_par(route.score, puzzle.par)}",
        f"🔗 {_path(route, route.words)}",
    ]
    if tuple(word.key for word in route.words) != puzzle.route:
        lines.append("⛳ " + _("A route that makes par: {route}", route=best))
    if route.score <= puzzle.par:
        lines[0] += " · " + (_("You beat par!") if route.score < puzzle.par else _("You made par!"))
    share = _button(_("Share"), "daily-share", puzzle)._replace(style=discord.ButtonStyle.success)
    return Content("\n".join(lines), buttons=[share])


def _next(route: Route) -> str:
    if not route.words:
        return _("Start with any stop")
    return _(
        "The next word starts with {start}", start=any_of(route.language, route.chain.starts())
    )


def _path(route: Route, words: Iterable[Word]) -> str:
    return " → ".join(
        ("**{}**" if word.key in route.puzzle.stops else "{}").format(
            spelled(route.language, *word)
        )
        for word in words
    )


def _streak(days: int) -> str:
    return "🔥 " + _("Streak: {days}", days=counts.days(days))


def _button(label: str, action: str, puzzle: Puzzle) -> Button:
    return Button(label, action, (puzzle.language, puzzle.day))
