"""A game's topic on its card, and the vote on a challenged name."""

import discord

from bot.channel.wording.words import MASK, in_game_language, shown
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording import disputes
from bot.features.games.wording.prompts import turn_and_clock
from bot.platform.buttons import Button
from bot.platform.content import Content
from bot.platform.i18n import _, n_
from bot.platform.names import as_text
from referee.game.game import GamePlay
from referee.game.topic import TopicGame, is_refused


def topic_lines(game: GamePlay) -> list[str]:
    if not game.options.topic:
        return []
    how = [_("A name of up to four words is one move.")]
    if not game.mode.is_all_at_once:
        how.append(_("`/challenge` asks the other players whether it is on the topic."))
    return ["🗂️ " + _("**Topic:** {topic}", topic=_topic(game)), " ".join(how)]


@in_game_language
def question(record: GameRecord, game: TopicGame, time_left: float | None, now: float) -> Content:
    """The vote on the last name, as it stands."""
    if game.is_allowed:
        return disputes.allowed(record, game.chain.last)
    text = _(
        "Challenged: is “{word}” on the topic ({topic})? It stands unless the other players turn "
        "it down before the next move ({votes}).",
        word=shown(game, game.moves[-1]),
        topic=_topic(game),
        votes=n_("{n} more vote needed", "{n} more votes needed", max(game.noes_missing(), 1)),
    )
    which = (record.id, game.turn, 0)
    buttons = [
        Button(_("Allow it"), "allow", which, discord.ButtonStyle.success),
        Button(_("Turn it down"), "turn-down", which),
    ]
    return Content(f"🗂️ {text}\n{turn_and_clock(record, time_left, now)}", buttons=buttons)


@in_game_language
def turned_down(record: GameRecord, word: str) -> Content:
    text = _("The table turned down “{word}”. Try another word.", word=shown(record.play, word))
    return Content(f"📖 {text}")


def _topic(game: GamePlay) -> str:
    """One of its words may have been blocked since the game began."""
    topic = game.options.topic
    return MASK if is_refused(topic, game.vocabulary) else as_text(topic)
