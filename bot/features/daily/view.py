"""The private message in which someone plays the daily puzzle."""

from typing import Any

import discord
from discord import ButtonStyle

from bot.channel.wording.words import any_of, spelled
from bot.db.days import date_of
from bot.features.daily.desk import Desk
from bot.features.daily.examples import example_for
from bot.features.daily.wording import against_par, heading, par_route, path, stops_of, streak_line
from bot.platform import counts, forms
from bot.platform.buttons import Button
from bot.platform.content import Content
from bot.platform.i18n import _
from bot.times import countdown
from referee.daily.puzzle import Puzzle
from referee.daily.route import Route
from referee.languages import LANGUAGES

MOST_OTHER_PUZZLES = 6
# Two long routes might not fit in one message.
MOST_WORDS_OF_BEST = 20


def view(route: Route, desk: Desk, streak: int, best_streak: int, *, is_past: bool) -> Content:
    """A puzzle that `is_past` takes no new try."""
    puzzle = route.puzzle
    lines = _progress(route, is_new=not best_streak) if route.is_open else _result(route, is_past)
    lines += ["", *_streaks(streak, best_streak), f"🌅 {_which_day(puzzle.day, desk)}"]
    others = [each for each in desk.routes if each.is_open and each.puzzle != puzzle]
    others.sort(key=lambda each: not each.is_under_way)
    if others and others[0].words:
        lines.append(f"↩️ {_way_back(others[0], desk.today)}")
    buttons = [*_actions(route, is_past), *_switches(puzzle, others, desk.today)]
    return Content("\n".join([heading(puzzle), *lines]), buttons=buttons)


def confirm_giving_up(puzzle: Puzzle) -> Content:
    question = _(
        "Give up and see a route that makes par? You get no score for this puzzle, "
        "and it adds no day to your streak."
    )
    buttons = [
        _button(_("Show par"), "daily-give-up", puzzle, ButtonStyle.danger),
        _button(_("Cancel"), "daily", puzzle),
    ]
    return Content(f"{heading(puzzle)}\n{question}", buttons=buttons)


def box(route: Route) -> discord.ui.Modal:
    """The form for adding words. It covers the route, so it repeats what is needed."""
    left = (spelled(route.language, *route.spelled(stop)) for stop in route.stops_left)
    control: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="words", placeholder=_("One word, or several with spaces between them")
    )
    field = forms.field(_next(route).replace("**", ""), control, " · ".join(left)[:100])
    return forms.form(_button(_("Daily puzzle"), "daily-add", route.puzzle), [field])


def _progress(route: Route, *, is_new: bool) -> list[str]:
    puzzle = route.puzzle
    lines = [f"📍 {stops_of(puzzle, reached=[word.key for word in route.words])}"]
    if not route.is_under_way:
        par = _(
            "Par is {letters} in the gaps. Fewer is better.", letters=counts.letters(puzzle.par)
        )
        how = _("Press **Add words** to play. What you type in the channel does not count here.")
        return [*lines, goal_of(puzzle), f"⛳ {par}", *([f"-# {how}"] if is_new else [])]
    scores = [_("Par is {par}.", par=puzzle.par)]
    if route.to_beat:
        scores.append(_("Your score to beat is {score}.", score=route.to_beat.score))
    if route.words:
        scores.append(_("Your score so far is {score}.", score=route.score))
    lines.append(f"⛳ {' '.join(scores)}")
    if (best := route.to_beat) and len(best.words) <= MOST_WORDS_OF_BEST:
        lines.append("🏁 " + _("Your best route: {route}", route=path(best, best.words)))
    if route.words:
        lines.append(f"🔗 {path(route, route.words)}")
    return [*lines, f"👉 {_next(route)}"]


def goal_of(puzzle: Puzzle) -> str:
    example = "**{}** → {} → **{}**".format(*example_for(puzzle))
    if puzzle.is_by_syllable:
        return _(
            "Link these five words in any order, and fill the gaps with short words of your own, "
            "each starting with the **last syllable** of the one before: {example}",
            example=example,
        )
    return _(
        "Link these five words in any order, and fill the gaps with short words of your own, "
        "each starting as the one before ends: {example}",
        example=example,
    )


def _next(route: Route) -> str:
    if not route.words:
        return _("Start with any of the five words")
    return _("The next word starts with {start}", start=any_of(route.language, route.shown_starts))


def _result(route: Route, is_past: bool) -> list[str]:
    if best := route.best:
        lines = [_score(best), f"🔗 {path(best, best.words)}"]
    else:
        gave_up = _("You gave up, so this puzzle has no score.")
        lines = [f"📍 {stops_of(route.puzzle)}", f"🏳️ {gave_up}"]
    if route.has_seen_par:
        return [*lines, "⛳ " + _("A route that makes par: {route}", route=par_route(route.puzzle))]
    if best is not route:
        letters = counts.letters(route.score)
        lines.append("🔁 " + _("This try took {letters}, so your best stands.", letters=letters))
    if not is_past:
        lines.append(_("You can try again for a better score, until you press **Show par**."))
    return lines


def _score(best: Route) -> str:
    line = f"🏁 {against_par(best)}"
    if not best.makes_par:
        return line
    return f"{line} · {_('You beat par!') if best.score < best.puzzle.par else _('You made par!')}"


def _streaks(streak: int, best: int) -> list[str]:
    parts = [streak_line(streak)] if streak else []
    if best > streak:
        parts.append(_("Best streak: {days}", days=counts.days(best)))
    return [" · ".join(parts)] if parts else []


def _which_day(day: int, desk: Desk) -> str:
    if day == desk.today:
        return _("The next puzzle comes {when}.", when=countdown(desk.next_puzzle_at))
    if day == desk.today - 1:
        return _("This is yesterday's puzzle.")
    return _("This is another day's puzzle.")


def _way_back(route: Route, today: int) -> str:
    words = path(route, route.words[-5:])
    if route.puzzle.day == today - 1:
        return _("You can still finish yesterday's route: {route}", route=words)
    return _("You can still finish your other route: {route}", route=words)


def _actions(route: Route, is_past: bool) -> list[Button]:
    puzzle, buttons = route.puzzle, []
    if route.is_open:
        buttons.append(_button(_("Add words"), "daily-box", puzzle, ButtonStyle.primary))
        buttons.append(_button(_("Undo"), "daily-undo", puzzle)._replace(disabled=not route.words))
    if route.best:
        buttons.append(_button(_("Share"), "daily-share", puzzle, ButtonStyle.success))
    if not (route.is_open or route.has_seen_par or is_past):
        buttons.append(_button(_("Try again"), "daily-again", puzzle, ButtonStyle.primary))
    if not route.has_seen_par:
        buttons.append(_button(_("Show par"), "daily-par", puzzle))
    return buttons


def _switches(shown: Puzzle, others: list[Route], today: int) -> list[Button]:
    """A button for each puzzle that can still be finished, and for today's."""
    puzzles = [shown._replace(day=today)] if shown.day != today else []
    puzzles += [route.puzzle for route in others[:MOST_OTHER_PUZZLES]]
    buttons = (_button(_label(puzzle, shown, today), "daily", puzzle) for puzzle in puzzles)
    return list(dict.fromkeys(buttons))


def _label(puzzle: Puzzle, shown: Puzzle, today: int) -> str:
    """It names only what sets a puzzle apart from the one that is shown."""
    days = {today: _("Today's puzzle"), today - 1: _("Yesterday's puzzle")}
    parts = [days.get(puzzle.day, str(date_of(puzzle.day)))] if puzzle.day != shown.day else []
    if puzzle.language != shown.language:
        parts.append(LANGUAGES[puzzle.language].name)
    return " · ".join(parts)


def _button(
    label: str, action: str, puzzle: Puzzle, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Button(label, action, (puzzle.language, puzzle.day), style)
