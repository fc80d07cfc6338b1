"""The morning post."""

from itertools import groupby
from typing import NamedTuple

from bot.db.days import date_of
from bot.db.seasons import Period
from bot.features.calls import pingme_button
from bot.features.daily import goal_of, par_route, play_button, stops_of
from bot.features.home.news import News, Result
from bot.features.standings import Entry, Ranking, value_on
from bot.platform import counts
from bot.platform.buttons import Button
from bot.platform.content import MAX_CONTENT, Content
from bot.platform.i18n import N_, _, use_locale
from bot.platform.names import listing, name_of
from referee.daily.puzzle import Puzzle
from referee.languages import LANGUAGES

MOST_PLACES = 5
SHORTEST_STREAK = 2
_CHAMPIONS = {"week": N_("Last week's champions"), "month": N_("Last month's champions")}
_BOARDS = {
    "daily": N_("Daily puzzle"),
    "wins": N_("Games"),
    "chain-words": N_("Endless word chain"),
}


class Place(NamedTuple):
    """A score, and those who made it."""

    people: str
    score: str

    @property
    def plain(self) -> str:
        return f"{self.people} · {self.score}"

    @property
    def bold(self) -> str:
        return f"**{self.people}** · {self.score}"


def morning_post(news: News, *, is_last: bool) -> Content:
    """After the last post, there is none until somebody plays."""
    with use_locale(news.language):
        champions = (_champions(news, period) for period in news.champions)
        results = [_yesterday(news), _older_routes(news), *champions, _chain(news)]
        today = _today(news)
        if is_last:
            today.append("-# " + _("If nobody plays today, I stay quiet until somebody does."))
        # In a crowd of long names, the longest part gives way.
        while len(text := _joined([*results, today])) > MAX_CONTENT:
            max(results, key=len).pop()
        play = play_button(news.language) if news.puzzle else Button(_("Play"), "play-now")
        return Content(text, buttons=[play, pingme_button()])


def _joined(parts: list[list[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _yesterday(news: News) -> list[str]:
    lines = []
    if news.scores and (places := _places(news, news.scores[0])):
        first, *others = news.scores
        when = date_of(news.day - 1) if news.is_late else _("Yesterday")
        heading = f"**{when}**{_language(news, first.ranking)}"
        par = [_("par {par}", par=news.yesterdays.par)] if news.yesterdays else []
        rest = (place.plain for place in places[1:MOST_PLACES])
        lines = [" · ".join([heading, *par]), f"👑 {places[0].bold}", *rest]
        for result in others:
            crowned = _places(news, result)[:1]
            lines += [f"👑 {place.bold}{_language(news, result.ranking)}" for place in crowned]
    for puzzle in (each for each in news.solved if _is_yesterdays(news, each)):
        lines.append("⛳ " + _("A route that made par: {route}", route=_route(news, puzzle)))
    if news.streak >= SHORTEST_STREAK:
        lines.append("🔥 " + _("This server's streak: {days}", days=counts.days(news.streak)))
        if news.is_streak_at_risk:
            lines[-1] += " · " + _("Finish today's puzzle to keep it.")
    return lines


def _older_routes(news: News) -> list[str]:
    """They stand apart, so that nobody takes one for the answer to yesterday's puzzle."""
    return [
        "⛳ "
        + _(
            "A route that made par on {date}: {route}",
            date=date_of(puzzle.day),
            route=_route(news, puzzle),
        )
        for puzzle in news.solved
        if not _is_yesterdays(news, puzzle)
    ]


def _is_yesterdays(news: News, puzzle: Puzzle) -> bool:
    """Whether it is the one whose scores lead the post, or else could have been."""
    return puzzle.day == news.day - 1 and not news.is_late and news.yesterdays in (None, puzzle)


def _route(news: News, puzzle: Puzzle) -> str:
    return par_route(puzzle, news.blocked) + _language(news, Ranking("daily", puzzle.language))


def _champions(news: News, period: Period) -> list[str]:
    lines = [
        f"🏆 {place.bold} · {_(_BOARDS[result.ranking.board])}{_language(news, result.ranking)}"
        for result in news.champions[period]
        for place in _places(news, result)[:1]
    ]
    return [f"**{_(_CHAMPIONS[period])}**", *lines] if lines else []


def _chain(news: News) -> list[str]:
    if not (chain := news.chain):
        return []
    length = counts.words(chain.play.chain.length)
    return [f"🔗 <#{chain.record.channel_id}> · {length} · {chain.wording.whose_turn()}"]


def _today(news: News) -> list[str]:
    if not news.puzzle:
        return []
    heading, par = _("Today's puzzle"), _("par {par}", par=news.puzzle.par)
    goal = _("Link them into one chain, with as few letters between them as you can.")
    return [
        f"🧩 **{heading}** · {date_of(news.puzzle.day)} · {par}",
        stops_of(news.puzzle, blocked=news.blocked),
        f"-# {goal_of(news.puzzle) if news.puzzle.is_by_syllable else goal}",
    ]


def _places(news: News, result: Result) -> list[Place]:
    """Each score, with all who made it. Those who have left the server are left out."""
    present = (entry for entry in result.entries if news.names.get(entry.users[0] or 0) != "")
    return [
        _place(news, result, list(equals)) for _rank, equals in groupby(present, lambda e: e.rank)
    ]


def _place(news: News, result: Result, equals: list[Entry]) -> Place:
    names = [name_of(entry.users[0], news.names) for entry in equals]
    is_cut = result.has_more and equals[-1] == result.entries[-1]
    people = ", ".join([*names, "…"]) if is_cut else listing(names)
    return Place(people, value_on(result.ranking, equals[0]))


def _language(news: News, ranking: Ranking) -> str:
    is_foreign = ranking.board == "daily" and ranking.language != news.language
    return f" ({LANGUAGES[ranking.language].name})" if is_foreign else ""
