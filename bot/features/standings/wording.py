"""/stats and /leaderboard."""

from collections.abc import Iterable, Iterator, Mapping

import discord

from bot.channel.wording.words import MASK
from bot.features.endless import ChainRecord, Tally, karma_sum
from bot.features.standings.boards import Board, Entry, Page, Ranking
from bot.features.standings.progress import SHORTEST_STREAK
from bot.features.standings.ratings import SETTLED
from bot.features.standings.scoring import Standing
from bot.platform import counts
from bot.platform.buttons import Button
from bot.platform.content import BLURPLE, Content, Line
from bot.platform.i18n import N_, _, n_
from bot.platform.names import Names, listing, name_of
from bot.platform.pages import page_buttons, page_of
from referee.chain import Fault
from referee.daily.puzzle import PUZZLE_LANGUAGES, Puzzle
from referee.daily.route import POINTS_FOR_PAR
from referee.languages import LANGUAGES
from referee.words.dictionary import Vocabulary

MISTAKES = {
    Fault.TOO_SHORT: N_("Too short"),
    Fault.WRONG_LETTER: N_("Wrong letter"),
    Fault.REPEAT: N_("Repeats"),
    Fault.LOSING_END: N_("Losing endings"),
    Fault.BANNED_LETTER: N_("Banned letters"),
    Fault.MISSING_LETTER: N_("Missing letters"),
    Fault.OUT_OF_TIME: N_("Out of time"),
    Fault.UNKNOWN_WORD: N_("Unknown words"),
    Fault.NO_WORD: N_("Giving up"),
    Fault.GAVE_UP: N_("Giving up"),
}
PERIODS = {
    "day": N_("today"),
    "week": N_("this week"),
    "month": N_("this month"),
    "all": N_("all time"),
}
NO_SEASONS = N_(
    "Ratings and the longest chains are of all time. "
    "A `period` goes with `wins`, `words`, `karma`, `chain-words` or `daily`."
)
NAMES_SHOWN = 4


def stats(
    name: str, standing: Standing, tally: Tally | None, longest: dict[Vocabulary, str]
) -> Content:
    if not standing.games and not tally:
        return Content(_("{name} has not finished a game here yet.", name=name))
    lines = [karma_sum(tally)] if tally else []
    if standing.rating is not None and standing.rated < SETTLED:
        facts = {"number": standing.rated, "needed": SETTLED}
        lines.append(
            _("The rating is provisional: it rests on {number} of {needed} games.", **facts)
        )
    if standing.streak >= SHORTEST_STREAK:
        lines.append(streak_of(standing.streak))
    embed = discord.Embed(description="\n".join(lines), colour=BLURPLE)
    figures = _of_games(standing, longest) if standing.games else {}
    if tally:
        figures[_("Chain words")] = f"{tally.words:,}"
        figures[_("Accuracy")] = f"{tally.accuracy:.1%}".replace(".0", "")
        figures[_("Karma")] = f"{tally.karma:,}"
    for label, value in figures.items():
        embed.add_field(name=label, value=value)
    return Content(f"📊 **{_('Word chain stats')}** · {name}", embed=embed)


def streak_of(wins: int) -> str:
    return "🔥 " + n_("{n} win in a row", "{n} wins in a row", wins)


def _of_games(standing: Standing, longest: dict[Vocabulary, str]) -> dict[str, str]:
    words = []
    for vocabulary, word in longest.items():
        language = LANGUAGES[vocabulary.language]
        keys = [language.key(word), *(language.readings(word) if language.readings else ())]
        word = MASK if any(map(vocabulary.refuses, keys)) else word
        words.append(f"{word} ({language.code})" if len(longest) > 1 else word)
    mistakes = [f"{_(MISTAKES[Fault(f)])} ({n:,})" for f, n in standing.mistakes.most_common(1)]
    return {
        _("Games"): f"{standing.games:,}",
        _("Wins"): f"{standing.wins:,}",
        _("Losses"): f"{standing.losses:,}",
        _("Words"): f"{standing.words:,}",
        _("Longest word"): "\n".join(words) or _("None yet"),
        _("Usual mistake"): mistakes[0] if mistakes else _("None yet"),
        _("Rating"): _("Unrated") if standing.rating is None else str(standing.rating),
    }


def leaderboard(
    ranking: Ranking,
    page: Page,
    user_id: int,
    names: Names,
    streaks: Mapping[int, int] | None = None,
    puzzle: Puzzle | None = None,
) -> Content:
    """The boards of the daily puzzle come with their people's streaks, and with today's puzzle."""
    lines = []
    for entry in page.entries:
        streak = streaks and streaks.get(entry.users[0] or 0)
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
    if puzzle and period == "day":
        yield _("par {par}", par=puzzle.par)
    if page.pages > 1:
        yield page_of(page.number, page.pages)


def _explanations(ranking: Ranking, page: Page) -> Iterator[str]:
    board, language, period = ranking
    if not page.entries:
        yield _("Nobody is on this board yet.")
    if board == "rating" and not page.entries:
        yield _(
            "Ratings come from games of two or more people and four or more real words, "
            "with no computers."
        )
    if board == "daily" and period != "day":
        yield _(
            "Par earns {number} points, and each letter over it one less.", number=POINTS_FOR_PAR
        )
    elif board == "daily" and not page.own and language in PUZZLE_LANGUAGES:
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
    if board == "daily" and ranking.period == "day":
        letters, tries = counts.letters(-value), n_("{n} try", "{n} tries", entry.tries)
        return f"{letters} · {tries}" if entry.tries > 1 else letters
    if board == "daily":
        return counts.points(value)
    if board in ("rating", "karma"):
        return str(value)
    return n_("{n} win", "{n} wins", value) if board == "wins" else counts.words(value)
