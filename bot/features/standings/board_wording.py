"""/leaderboard."""

from collections.abc import Iterable, Iterator, Mapping

from bot.features.endless import ChainRecord
from bot.features.standings.boards import DAYS, Board, Entry, Page, Ranking, periods_of
from bot.platform import counts
from bot.platform.buttons import Button, Menu
from bot.platform.content import Content, Line
from bot.platform.i18n import N_, _, n_
from bot.platform.names import Names, listing, name_of
from bot.platform.pages import page_buttons, page_of
from referee.daily.puzzle import PUZZLE_LANGUAGES, Puzzle
from referee.daily.route import POINTS_FOR_PAR
from referee.languages import LANGUAGES

PERIODS = {
    "day": N_("today"),
    "yesterday": N_("yesterday"),
    "week": N_("this week"),
    "last-week": N_("last week"),
    "month": N_("this month"),
    "last-month": N_("last month"),
    "all": N_("all time"),
}
BOARD_NAMES = {
    "rating": N_("Rating"),
    "wins": N_("Wins"),
    "words": N_("Words in games"),
    "chains": N_("Longest chains"),
    "daily": N_("Daily puzzle"),
    "chain-words": N_("Words in endless chains"),
    "karma": N_("Karma"),
}
NOBODY = N_("Nobody is on this board yet.")
NO_DAYS = N_("Only the daily puzzle has a board for a single day.")
NO_SEASONS = N_(
    "Ratings and the longest chains are of all time. "
    "A `period` goes with `wins`, `words`, `karma`, `chain-words` or `daily`."
)
NAMES_SHOWN = 4


def leaderboard(
    ranking: Ranking,
    page: Page,
    user_id: int,
    names: Names,
    streaks: Mapping[int, int],
    puzzle: Puzzle | None,
) -> Content:
    """The puzzle's boards come with their people's streaks, and a day's with its puzzle."""
    lines = []
    for entry in page.entries:
        streak = streaks.get(entry.users[0] or 0)
        line = f"**{entry.rank:,}.** {_names(entry, names)} · {_value(ranking, entry, page)}"
        lines.append(f"{line} · 🔥 {streak}" if streak else line)
    lines += _explanations(ranking, page)
    if own := page.own:
        rank = _("rank **{rank}**", rank=own.rank)
        lines.append(f"\n👉 {name_of(user_id, names)}: {rank} · {_value(ranking, own, page)}")
    elif page.entries:
        lines.append(f"\n👉 {name_of(user_id, names)}: {_('not ranked yet')}")
    heading = " · ".join(_title(ranking, page, puzzle))
    turner = Button("", "board", (*ranking, user_id))
    return Content(
        "\n".join([heading, *lines]), buttons=page_buttons(turner, page.number, page.pages)
    )


def menu(offered: Mapping[Ranking, bool], user_id: int) -> Menu:
    """`offered` says whether each board has entries."""
    choices = {":".join(ranking): _label(ranking) for ranking in offered}
    notes = {":".join(ranking): _(NOBODY) for ranking in offered if not offered[ranking]}
    return Menu(_("Other boards"), "boards", choices, (user_id,), notes)


def _label(ranking: Ranking) -> str:
    name = _(BOARD_NAMES[ranking.board])
    return f"{name} · {_(PERIODS[ranking.period])}" if len(periods_of(ranking.board)) > 1 else name


def in_place_of(board: Board) -> Line:
    """Opens the board of chain words, for a server that has played only chains."""
    return Line(
        _(
            "Nobody is on the board for {board} yet. These have added the most words:",
            board=_(board),
        )
    )


def endless_chains(records: Iterable[ChainRecord]) -> list[Line]:
    """The server's running chains, which the board of finished games lacks."""
    longest = sorted(records, key=lambda record: -record.play.best)[:NAMES_SHOWN]
    return [
        Line(
            f"🔗 <#{record.channel_id}> · {counts.words(record.play.chain.length)} · "
            + _("The record is {words}.", words=counts.words(record.play.best))
        )
        for record in longest
    ]


def _title(ranking: Ranking, page: Page, puzzle: Puzzle | None) -> Iterator[str]:
    board, language, period = ranking
    yield f"🏆 **{_('Leaderboard')}**"
    name = _("longest chains") if board == "chains" else _(board)
    yield f"{name} ({LANGUAGES[language].name})" if board in ("chains", "daily") else name
    if period != "all" or board == "daily":
        yield _(PERIODS[period])
    if puzzle and period in DAYS:
        yield _("par {par}", par=puzzle.par)
    if page.pages > 1:
        yield page_of(page.number, page.pages)


def _explanations(ranking: Ranking, page: Page) -> Iterator[str]:
    board, language, period = ranking
    if not page.entries:
        yield _(NOBODY)
    if board == "rating" and not page.entries:
        yield _(
            "Ratings come from games of two or more people and four or more real words, "
            "with no computers."
        )
    if board == "daily" and period not in DAYS:
        yield _(
            "Par earns {number} points, and each letter over it one less.", number=POINTS_FOR_PAR
        )
    elif period == "day" and not page.own and language in PUZZLE_LANGUAGES:
        yield _("`/daily` shows today's puzzle.")


def _names(entry: Entry, known: Names) -> str:
    names = [name_of(user, known) for user in entry.users[:NAMES_SHOWN]]
    others = len(entry.users) - NAMES_SHOWN
    return listing([*names, n_("{n} other", "{n} others", others)] if others > 0 else names)


def _value(ranking: Ranking, entry: Entry, page: Page) -> str:
    value = value_on(ranking, entry)
    return f"{value} ({_('provisional')})" if page.provisional.intersection(entry.users) else value


def value_on(ranking: Ranking, entry: Entry) -> str:
    """An entry's figure with its unit, such as "5 wins" or "12 letters · 2 tries"."""
    board, value = ranking.board, entry.value
    if ranking.period in DAYS:
        letters, tries = counts.letters(-value), n_("{n} try", "{n} tries", entry.tries)
        return f"{letters} · {tries}" if entry.tries > 1 else letters
    if board == "daily":
        return counts.points(value)
    if board in ("rating", "karma"):
        return str(value)
    return n_("{n} win", "{n} wins", value) if board == "wins" else counts.words(value)
