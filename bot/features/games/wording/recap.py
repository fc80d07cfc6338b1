"""The recap that follows a verdict."""

import time
import unicodedata
from collections import Counter
from collections.abc import Iterable

from bot.channel.wording.dead_ends import DEAD_END
from bot.channel.wording.lines import reason
from bot.channel.wording.words import in_game_language, shown
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.endings import CHAIN_ROOM, chain
from bot.features.games.wording.players import team_name, who
from bot.features.games.wording.tiles import tiles_of
from bot.features.standings import real_words
from bot.picture import paint
from bot.platform import counts
from bot.platform.content import MAX_CONTENT, Content, Picture
from bot.platform.i18n import _, n_
from referee.game.game import GamePlay
from referee.game.hindsight import dead_ends, traps
from referee.play.events import Accepted, Slipped

# This leaves room to say how many words are left out.
MARGIN = 60
MOST_IN_A_TALLY = 8
TRAP = "🪤"
WORDS_PER_PAUSE = 20


@in_game_language
def recap(record: GameRecord, with_picture: bool, wordless: bool) -> Content:
    """Slow with the picture, or after a long game: call it off the event loop."""
    game = record.play
    said = Counter(move.seat for move in game.words_said)
    lines = [f"📊 {_('Words')}: {_tally(record, said, game.seats)}"]
    if hints := Counter(game.hints):
        lines.append(f"💡 {_('Hints')}: {_tally(record, hints, hints)}")
    if left := Counter(word.seat for word in dead_ends(game, record.demands)):
        lines.append(f"{DEAD_END} {_('Dead ends')}: {_tally(record, left, left)}")
    if not wordless:
        lines += [*_longest(record), *_best_trap(record)]
    picture = _picture(record) if with_picture else None
    if not (picture or wordless):
        room = min(MAX_CONTENT - len("\n".join(lines)) - MARGIN, CHAIN_ROOM)
        lines.append(f"🔗 {chain(game, room)}")
    return Content("\n".join(lines), picture=picture)


def _tally(record: GameRecord, tally: Counter[int], seats: Iterable[int]) -> str:
    """In a crowd, only those with the most are named."""
    ranked = sorted(seats, key=lambda seat: -tally[seat])
    named, others = sorted(ranked[:MOST_IN_A_TALLY]), len(ranked) - MOST_IN_A_TALLY
    # A computer's number would run into its count, and its seat names it well enough.
    names = {seat: "🤖" if record.play.is_computer(seat) else who(record, seat) for seat in named}
    entries = [f"P{seat} {name} **{tally[seat]}**" for seat, name in names.items()]
    return " · ".join([*entries, n_("{n} other", "{n} others", others)] if others > 0 else entries)


def _longest(record: GameRecord) -> list[str]:
    game = record.play
    if not (longest := max(real_words(game), key=lambda w: _letters(game, w), default=None)):
        return []
    text = _(
        "Longest: **{word}** ({letters}), by {name}",
        word=shown(game, longest),
        letters=counts.letters(_letters(game, longest)),
        name=who(record, longest.seat),
    )
    return [f"📏 {text}"]


def _letters(game: GamePlay, move: Accepted) -> int:
    """Those that a reader would count: six in `Straße`, and the kana of a word in kanji."""
    if game.language.readings or not move.typed:
        return len(move.word.replace(" ", ""))
    return sum(map(str.isalpha, unicodedata.normalize("NFKC", move.typed)))


def _best_trap(record: GameRecord) -> list[str]:
    """Of words that left equally few replies, the first that caught someone out is named."""
    if record.play.options.topic:  # No list says what could have followed.
        return []
    found = []
    for number, trap in enumerate(traps(record.play, record.demands), 1):
        found.append(trap)
        if not number % WORDS_PER_PAUSE:
            time.sleep(0)  # This hands the interpreter to the live games.
    if not found:
        return []
    best = min(found, key=lambda trap: (trap.replies, not trap.was_sprung))
    text = _(
        "Best trap: **{word}**, by {name}, left {replies}",
        word=shown(record.play, best.word),
        name=who(record, best.word.seat),
        replies=n_(
            "{n} everyday noun to reply with", "{n} everyday nouns to reply with", best.replies
        ),
    )
    if others := sum(trap.replies == best.replies for trap in found) - 1:
        text += f" ({n_('tied with {n} other word', 'tied with {n} other words', others)})"
    return [f"{TRAP} {text}"]


def _picture(record: GameRecord) -> Picture | None:
    game = record.play
    words = [move for move in game.moves if isinstance(move, Accepted)]
    title = _("A chain of {words}", words=counts.words(len(words)))
    parts = [words] if len(words) <= 8 else [words[:4], words[-4:]]
    excerpt = ", …, ".join(", ".join(shown(game, move) for move in part) for part in parts)
    alt_text = f"{title}: {excerpt}."
    if isinstance(slip := game.moves[-1], Slipped):
        alt_text += f" {_who_broke_it(game, slip)}"
    names = {seat: record.names.get(user or 0, "") for seat, user in enumerate(record.users, 1)}
    png = paint(tiles_of(game, names), title, _("{number} more"), game.language.needs_cjk_font)
    return Picture(png, alt_text) if png else None


def _who_broke_it(game: GamePlay, slip: Slipped) -> str:
    facts = {"position": slip.position, "why": reason(game, slip).replace("**", "")}
    if game.blames_team(slip):
        team = team_name(game.side_of(slip.seat))
        return _("{team} broke it at word {position}: {why}.", team=team, **facts)
    return _("Player {seat} broke it at word {position}: {why}.", seat=slip.seat, **facts)
