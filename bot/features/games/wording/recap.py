"""The recap that follows a verdict."""

from collections import Counter
from collections.abc import Iterable

from bot.channel.wording.lines import reason
from bot.channel.wording.words import in_game_language, shown
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.endings import CHAIN_ROOM, chain
from bot.features.games.wording.players import who
from bot.features.games.wording.tiles import tiles_of
from bot.features.standings import record_words
from bot.picture import paint
from bot.platform import counts
from bot.platform.content import MAX_CONTENT, Content, Picture
from bot.platform.i18n import _
from referee.game.game import Game
from referee.play.events import Accepted, Slipped

# This leaves room to say how many words are left out.
MARGIN = 60


@in_game_language
def recap(record: GameRecord, with_picture: bool, wordless: bool) -> Content:
    """Slow with the picture: call it off the event loop."""
    game = record.play
    said = Counter(move.seat for move in game.moves if isinstance(move, Accepted))
    lines = [f"📊 {_('Words')}: {_tally(record, said, game.seats)}"]
    if hints := Counter(game.hints):
        lines.append(f"💡 {_('Hints')}: {_tally(record, hints, sorted(hints))}")
    longest = max(record_words(game), key=lambda move: len(move.word), default=None)
    if longest and not wordless:
        word, author = shown(game, longest), who(record, longest.seat)
        length = counts.letters(len(longest.word.replace(" ", "")))
        lines.append(
            "📏 "
            + _(
                "Longest: **{word}** ({letters}), by {name}", word=word, letters=length, name=author
            )
        )
    picture = _picture(game) if with_picture else None
    if not (picture or wordless):
        room = min(MAX_CONTENT - len("\n".join(lines)) - MARGIN, CHAIN_ROOM)
        lines.append(f"🔗 {chain(game, room)}")
    return Content("\n".join(lines), picture=picture)


def _tally(record: GameRecord, tally: Counter[int], seats: Iterable[int]) -> str:
    # A computer's number would run into its count, and its seat names it well enough.
    names = {seat: "🤖" if record.play.is_computer(seat) else who(record, seat) for seat in seats}
    return " · ".join(f"P{seat} {name} **{tally[seat]}**" for seat, name in names.items())


def _picture(game: Game) -> Picture | None:
    words = [move for move in game.moves if isinstance(move, Accepted)]
    title = _("A chain of {words}", words=counts.words(len(words)))
    parts = [words] if len(words) <= 8 else [words[:4], words[-4:]]
    excerpt = ", …, ".join(", ".join(shown(game, move) for move in part) for part in parts)
    alt_text = f"{title}: {excerpt}."
    if isinstance(slip := game.moves[-1], Slipped):
        facts = {
            "seat": slip.seat,
            "position": slip.position,
            "why": reason(game, slip).replace("**", ""),
        }
        alt_text += " " + _("Player {seat} broke it at word {position}: {why}.", **facts)
    png = paint(tiles_of(game), title, _("{number} more"), game.language.needs_cjk_font)
    return Picture(png, alt_text) if png else None
