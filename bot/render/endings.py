"""The end of a game."""

import discord

from bot.render import turns
from bot.render.buttons import Button
from bot.render.phrases import count, listing, shown, who
from bot.render.posts import Post
from bot.table.record import Record
from referee.events import Accepted, Ending, Slipped
from referee.game import Game

# Discord allows 4,096 characters; this much is still pleasant to scroll past.
CHAIN_ROOM = 1200
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def rematch_button(record: Record) -> Button:
    return Button("Rematch", "rematch", (record.id,), discord.ButtonStyle.primary)


def ending(record: Record) -> Post:
    game = record.game
    embed = None
    if game.position > 1:
        title = f"The chain · {count(game.chain.length, 'word')}"
        embed = discord.Embed(title=title, description=_chain(game), colour=discord.Colour.gold())
    text = outcome(record)
    if game.options.mode != "classic" and game.ended and game.ended.winners:
        text += f"\n{_finishing_order(record)}"
    return Post(text, embed=embed, buttons=[rematch_button(record)])


def retold(record: Record) -> Post:
    """An ending that was posted earlier, to replace it with."""
    lines = [turns.slipped(record, e, 0) for e in record.last_events if isinstance(e, Slipped)]
    return ending(record).after(lines)


def result(record: Record) -> Post:
    """For the channel that held the lobby of a game played in a thread."""
    words = count(record.game.chain.length, "word")
    text = f"🧵 The game in <#{record.channel_id}> ended after {words}.\n{outcome(record)}"
    return Post(text, buttons=[rematch_button(record)])


def outcome(record: Record) -> str:
    ended = record.game.ended
    assert ended
    match ended.reason:
        case Ending.STOPPED:
            by = who(record, ended.stopped_by) if ended.stopped_by else "a moderator"
            return f"🛑 The game was stopped by {by}."
        case Ending.AGREED:
            return "🤝 The table agreed to stop, with nobody out."
        case Ending.IDLE:
            span = "a week" if record.game.options.pace == "slow" else "an hour"
            return f"💤 This game sat idle for {span}, so I closed it with nobody out."
        case Ending.UNREACHABLE:
            return "🔒 I lost a permission that I need here, so I closed the game with nobody out."
        case Ending.PLAYED_OUT if not ended.winners:
            return "🏁 That is the end of the chain."
        case Ending.PLAYED_OUT:
            names = listing(who(record, seat) for seat in ended.winners)
            return f"🏆 {names} {'wins' if len(ended.winners) == 1 else 'share the win'}!"


def _finishing_order(record: Record) -> str:
    game = record.game
    return "\n".join(
        f"{MEDALS.get(place, f'**{place}.**')} {who(record, seat)}"
        + (f" · {count(game.points[seat], 'point')}" if game.options.mode == "points" else "")
        for seat, place in game.places().items()
    )


def _chain(game: Game) -> str:
    links = [
        shown(game, move.word) if isinstance(move, Accepted) else f"~~{shown(game, move.word)}~~"
        for move in game.moves
        if move.word
    ]
    head, tail = _fitting(links), _fitting(links[::-1])
    if head + tail < len(links):
        links[head:-tail] = [f"*… {len(links) - head - tail:,} more …*"]
    return " → ".join(links)


def _fitting(links: list[str]) -> int:
    room = CHAIN_ROOM // 2
    for number, link in enumerate(links):
        room -= len(link) + len(" → ")
        if room < 0:
            return number
    return len(links)
