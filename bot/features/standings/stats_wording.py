"""/stats."""

from collections.abc import Iterator

import discord

from bot.channel.wording.words import MASK
from bot.features.daily import Figures
from bot.features.endless import Tally
from bot.features.standings.progress import SHORTEST_STREAK
from bot.features.standings.ratings import SETTLED
from bot.features.standings.scoring import Standing
from bot.platform import counts
from bot.platform.buttons import Button
from bot.platform.content import BLURPLE, Content
from bot.platform.i18n import N_, _, n_
from referee.chain import Fault
from referee.daily.puzzle import STOPS
from referee.languages import LANGUAGES
from referee.words.dictionary import Vocabulary
from referee.words.phrases import refused_in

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


def stats(
    user_id: int,
    name: str,
    standing: Standing,
    longest: dict[Vocabulary, str],
    puzzles: Figures | None,
    tally: Tally | None,
) -> Content:
    """First comes that in which they have played the most words. A puzzle counts as its five."""
    parts = [(standing.words, _of_games(standing, longest))] if standing.games else []
    parts += [(puzzles.finished * STOPS, _of_puzzles(puzzles))] if puzzles else []
    parts += [(tally.words, _of_chains(tally))] if tally else []
    if not parts:
        return Content(_("{name} has not finished a game or a puzzle here yet.", name=name))
    embed = discord.Embed(colour=BLURPLE)
    for _words, figures in sorted(parts, key=lambda part: -part[0]):
        for label, value in figures.items():
            embed.add_field(name=label, value=value)
    if notes := "\n".join(_notes_on_games(standing)):
        embed.set_footer(text=notes)
    buttons = [Button(_("How karma adds up"), "karma", (user_id,))] if tally else []
    return Content(f"📊 **{_('Word chain stats')}** · {name}", embed=embed, buttons=buttons)


def streak_of(wins: int) -> str:
    return "🔥 " + n_("{n} win in a row", "{n} wins in a row", wins)


def _of_games(standing: Standing, longest: dict[Vocabulary, str]) -> dict[str, str]:
    words = []
    for vocabulary, word in longest.items():
        language = LANGUAGES[vocabulary.language]
        keys = [language.key(word), *(language.readings(word) if language.readings else ())]
        is_hidden = any(map(vocabulary.refuses, keys)) or refused_in(word, vocabulary)
        word = MASK if is_hidden else word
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


def _notes_on_games(standing: Standing) -> Iterator[str]:
    if standing.streak >= SHORTEST_STREAK:
        yield streak_of(standing.streak)
    if standing.rating is not None and standing.rated < SETTLED:
        facts = {"number": standing.rated, "needed": SETTLED}
        yield _("The rating is provisional: it rests on {number} of {needed} games.", **facts)


def _of_puzzles(puzzles: Figures) -> dict[str, str]:
    return {
        _("Puzzle streak"): counts.days(puzzles.streak),
        _("Best streak"): counts.days(puzzles.best_streak),
        _("Puzzles finished"): f"{puzzles.finished:,}",
        _("Par or better"): f"{puzzles.at_par:,}",
    }


def _of_chains(tally: Tally) -> dict[str, str]:
    return {
        _("Chain words"): f"{tally.words:,}",
        _("Accuracy"): f"{tally.accuracy:.1%}".replace(".0", ""),
        _("Karma"): f"{tally.karma:,}",
    }
