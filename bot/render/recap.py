"""The recap that follows a verdict."""

from collections import Counter
from collections.abc import Iterable

from bot.render.phrases import count, shown, who
from bot.render.picture import paint
from bot.render.posts import Picture, Post
from bot.render.tiles import tiles_of
from bot.render.turns import reason
from bot.store.scoring import record_words
from bot.table.record import Record
from referee.events import Accepted, Slipped
from referee.game import Game


def recap(record: Record, with_picture: bool, wordless: bool) -> Post:
    """Slow with the picture: call it off the event loop."""
    game = record.game
    said = Counter(move.seat for move in game.moves if isinstance(move, Accepted))
    lines = [f"📊 Words: {_tally(record, said, game.seats)}"]
    if hints := Counter(game.hints):
        lines.append(f"💡 Hints: {_tally(record, hints, sorted(hints))}")
    longest = max(record_words(game), key=lambda move: len(move.word), default=None)
    if longest and not wordless:
        word, author = shown(game, longest.word), who(record, longest.seat)
        lines.append(f"📏 Longest: **{word}** ({len(longest.word)} letters), by {author}")
    return Post("\n".join(lines), picture=_picture(game) if with_picture else None)


def _tally(record: Record, counts: Counter[int], seats: Iterable[int]) -> str:
    # A computer's number would run into its count, and its seat names it well enough.
    names = {seat: "🤖" if record.game.is_computer(seat) else who(record, seat) for seat in seats}
    return " · ".join(f"P{seat} {name} **{counts[seat]}**" for seat, name in names.items())


def _picture(game: Game) -> Picture:
    words = [shown(game, word) for word in game.chain.positions]
    title = f"A chain of {count(len(words), 'word')}"
    excerpt = words if len(words) <= 8 else [*words[:4], "and so on to", *words[-4:]]
    alt_text = f"{title}: {', '.join(excerpt)}."
    if isinstance(slip := game.moves[-1], Slipped):
        why = reason(game, slip).replace("**", "")
        alt_text += f" Player {slip.seat} broke it at word {slip.position}: {why}."
    return Picture(paint(tiles_of(game), title), alt_text)
