"""/stats."""

import discord

from bot.channel.wording.words import MASK
from bot.features.endless import Tally, karma_sum
from bot.features.standings.progress import SHORTEST_STREAK
from bot.features.standings.ratings import SETTLED
from bot.features.standings.scoring import Standing
from bot.platform.content import BLURPLE, Content
from bot.platform.i18n import N_, _, n_
from referee.chain import Fault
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
