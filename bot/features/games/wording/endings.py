"""The end of a game."""

import re
from collections import defaultdict

import discord

from bot.channel.wording.meanings import explanation
from bot.channel.wording.turns import THEME_USED_UP
from bot.channel.wording.words import MASK, in_game_language, is_hidden, shown, spelled
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.evening import evening_score
from bot.features.games.wording.next_game import with_next_game
from bot.features.games.wording.placings import losing_team, placings
from bot.features.games.wording.players import team, who
from bot.features.standings import Unrated
from bot.platform import counts
from bot.platform.content import Content
from bot.platform.i18n import N_, _
from bot.platform.names import listing
from referee.game.game import GamePlay
from referee.play.events import Accepted, Ending, Slipped
from referee.words import word_tiers

# This many characters are still pleasant to scroll past.
CHAIN_ROOM = 1200
# With the verdict above it, an ending fits a phone's screen and one message.
MOST_LINES, MOST_CHARACTERS = 11, 1500
NAMES_PER_LINE, FEWEST_PLACES = 5, 3
SUGGESTION = "📖"
_QUOTED = re.compile(r"(\*\*|[“„«「]\s?)(?P<word>[^*“„«「”»」]+?)(\*\*|\s?[”“»」])")
WHY_UNRATED = {
    Unrated.COMPUTERS: N_("Not rated: a computer played."),
    Unrated.ALONE: N_("Not rated: it began with only one player."),
    Unrated.TOPIC: N_("Not rated: a topic is played on trust."),
    Unrated.TOO_SHORT: N_("This game was too short to rate: that takes four real words."),
    Unrated.UNFINISHED: N_("Not rated: the game was not finished."),
    Unrated.ONLY_LEAVERS: N_("The game was not finished, so only those who left are rated."),
    Unrated.REMOVAL: N_("Not rated: a moderator took an opponent out."),
    Unrated.TIED: N_("Not rated: all who played from the start share one place."),
    Unrated.MET_OFTEN: N_("Not rated: these players have met too often in the last 24 hours."),
    Unrated.AS_EXPECTED: N_("No rating changes: the ratings already expected this result."),
}


def ending(record: GameRecord) -> Content:
    game = record.play
    texts = (_fitted_to(record, lines) for lines in range(MOST_LINES, 0, -1))
    text = next((text for text in texts if len(text) <= MOST_CHARACTERS), outcome(record))
    embed = None
    if game.position > 1 and not record.has_recap:  # A recap shows the chain itself.
        title = f"{_('The chain')} · {counts.words(game.chain.length)}"
        embed = discord.Embed(title=title, description=chain(game), colour=discord.Colour.gold())
    return with_next_game(record, Content(text, embed=embed))


def result(record: GameRecord) -> Content:
    """For the channel that held the lobby of a game played in a thread."""
    facts = {"thread": f"<#{record.channel_id}>", "words": counts.words(record.play.chain.length)}
    text = _("The game in {thread} ended after {words}.", **facts)
    return with_next_game(record, Content(f"🧵 {text}\n{outcome(record)}"))


def outcome(record: GameRecord) -> str:
    ended = record.play.ended
    assert ended
    match ended.reason:
        case Ending.STOPPED if ended.stopped_by:
            text = _("The game was stopped by {name}.", name=who(record, ended.stopped_by))
            return (
                f"🛑 {text}\n{_winners(record, ended.winners)}" if ended.winners else f"🛑 {text}"
            )
        case Ending.STOPPED:
            return "🛑 " + _("The game was stopped by a moderator.")
        case Ending.AGREED:
            return "🤝 " + _("The table agreed to stop, with nobody out.")
        case Ending.IDLE if record.play.options.pace == "slow":
            return "💤 " + _("This game sat idle for a week, so I closed it with nobody out.")
        case Ending.IDLE:
            return "💤 " + _("This game sat idle for an hour, so I closed it with nobody out.")
        case Ending.ABANDONED:
            text = "💤 " + _("Nobody has answered for several turns, so I closed this game.")
            return f"{text}\n{_winners(record, ended.winners)}" if ended.winners else text
        case Ending.UNREACHABLE:
            return "🔒 " + _(
                "I lost a permission that I need here, so I closed the game with nobody out."
            )
        case Ending.PLAYED_OUT if not ended.winners and _is_scoreless(record.play):
            return "🏁 " + _("Nobody scored, so nobody wins.")
        case Ending.PLAYED_OUT if not ended.winners:
            return "🏁 " + _("That is the end of the chain.")
        case Ending.PLAYED_OUT if record.play.has_used_up_theme:
            return f"🏁 {_(THEME_USED_UP)}\n{_winners(record, ended.winners)}"
        case Ending.PLAYED_OUT:
            return _winners(record, ended.winners)


def _is_scoreless(game: GamePlay) -> bool:
    return not (game.mode.penalty or any(game.points.values()))


def _fitted_to(record: GameRecord, most_lines: int) -> str:
    """The lines go first to the outcome and one suggestion, then to places, then to the rest."""
    game = record.play
    assert game.ended
    suggestions = _suggestions(record)
    head = [*outcome(record).splitlines(), *losing_team(record)]
    foot = [*_why_unrated(record), *evening_score(record)]
    wrapped = len(game.ended.winners) // NAMES_PER_LINE
    room = most_lines - len(head) - wrapped - len(foot) - len(suggestions[:1])
    places = placings(record, max(room, FEWEST_PLACES))
    told = suggestions[: 1 + max(room - len(places), 0)]
    follows_a_verdict = game.ended.is_decided and Slipped in map(type, game.moves[-1:])
    body = [*told, *head, *places] if follows_a_verdict else [*head, *places, *told]
    return "\n".join([*body, *foot])


def _suggestions(record: GameRecord) -> list[str]:
    game, lines = record.play, []
    for each in record.result.suggestions:
        name = team(game.side_of(each.seat)) if each.is_for_team else who(record, each.seat)
        spelling = word_tiers.spelling(game.options, each.word)
        word = shown(game, Accepted(each.seat, 0, each.word, typed=spelling))
        line = f"{SUGGESTION} " + _("{name} could have said **{word}**", name=name, word=word)
        if each.meaning and word != MASK:  # The meaning would give a masked word away.
            line += f": {explanation(game, each.meaning)}"
        lines.append(line)
    return lines


def _why_unrated(record: GameRecord) -> list[str]:
    why = record.result.unrated
    return ["⚖️ " + _(WHY_UNRATED[Unrated(why)])] if why else []


def _winners(record: GameRecord, seats: tuple[int, ...]) -> str:
    game, names = record.play, listing(who(record, seat) for seat in seats)
    opening = f"🏆 {team(game.side_of(seats[0]))}: " if game.sides else "🏆 "
    if len(seats) == 1:
        return opening + _("{name} wins!", name=names)
    return opening + _("{names} share the win!", names=names)


@in_game_language
def masked(record: GameRecord, text: str, embed: discord.Embed | None) -> Content:
    """An ending that was posted earlier, with the words that have been blocked since masked.

    In every language a player's word stands in quotation marks or in bold, so the bot's own
    sentences stay whole even if they use the same word.
    """
    game, blocked = record.play, record.play.vocabulary.blocked
    said = (*game.moves, *game.words_said)
    # A game may have thousands of words, so only those that the text shows are looked up.
    by_spelling = defaultdict(list)
    for word in (*game.spellings, *((move.word, move.typed) for move in said)):
        by_spelling[spelled(game.language, *word)].append(word)

    def mask(quoted: re.Match[str]) -> str:
        spelling = quoted["word"]
        if spelling in blocked or any(is_hidden(game, *word) for word in by_spelling[spelling]):
            return quoted[0].replace(spelling, MASK)
        return quoted[0]

    if embed:
        embed = discord.Embed(title=embed.title, description=chain(game), colour=embed.colour)
    suggestions = iter(_suggestions(record))
    lines = (
        next(suggestions, line) if line.startswith(SUGGESTION) else _QUOTED.sub(mask, line)
        for line in text.split("\n")
    )
    return Content("\n".join(lines), embed=embed)


def chain(game: GamePlay, room: int = CHAIN_ROOM) -> str:
    """All of a game's words or, if they take more room than this, the first and the last."""
    said = [move for move in game.moves if move.word]
    head = _fitting(game, said, room // 2)
    tail = _fitting(game, said[len(head) :][::-1], room // 2)
    left_out = len(said) - len(head) - len(tail)
    gap = [f"*… {_('{number} more', number=left_out)} …*"] if left_out else []
    return " → ".join([*head, *gap, *reversed(tail)])


def _fitting(game: GamePlay, moves: list[Accepted | Slipped], room: int) -> list[str]:
    links = []
    for move in moves:
        link = shown(game, move) if isinstance(move, Accepted) else f"~~{shown(game, move)}~~"
        if (room := room - len(link) - len(" → ")) < 0:
            break
        links.append(link)
    return links
