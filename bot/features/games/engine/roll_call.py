"""How a lobby becomes a game: at once, or after asking who is still there."""

from collections.abc import Sequence

from bot.channel.engine.record import Actor, Step
from bot.features.games.engine import sides
from bot.features.games.engine.record import GameRecord
from bot.times import time_of
from referee.game.events import RollCall
from referee.options import Options
from referee.play.events import Event

# Someone who has waited this long may have wandered off, and a clock would put them out.
STILL_THERE = 3 * 60
SECONDS_TO_ANSWER = 60
# Those who signed up hours ago may have to find their phones first.
SECONDS_TO_COME = 2 * 60


def call_or_start(record: GameRecord, users: list[int | None], actor: Actor) -> Step:
    awaited = long_unseen(record, users, actor)
    if awaited and record.play.options.timer:
        call = RollCall(awaited, awaited != record.play.awaited)
        return lobby_step(actor.now, [*sides.kept(record, users), call], users)
    return start(record, users, actor.id, actor.now)


def long_unseen(record: GameRecord, users: list[int | None], actor: Actor) -> tuple[int, ...]:
    record.note_seen(actor)
    waits = [actor.now - record.seen_at.get(user or 0, time_of(record.id)) for user in users]
    return tuple(seat for seat, wait in enumerate(waits, 1) if wait > STILL_THERE)


def end_call(record: GameRecord) -> Sequence[Event]:
    """End the roll call, if there is one."""
    return [RollCall()] if record.play.awaited else ()


def call_ends_at(record: GameRecord) -> float:
    """When seats can be freed. The time runs from the call, which is a lobby's last message."""
    called_at = record.active_at if is_unsent(record) else time_of(record.bookmark.said_id)
    return called_at + seconds_to_answer(record)


def seconds_to_answer(record: GameRecord) -> int:
    return SECONDS_TO_COME if record.play.starts_at else SECONDS_TO_ANSWER


def is_unsent(record: GameRecord) -> bool:
    """Whether a call has yet to reach the channel."""
    return any(type(each.item) is RollCall and each.item.is_new for each in record.bookmark.untold)


def is_ready(record: GameRecord) -> bool:
    game = record.play
    return len(record.users) == game.options.people and not (game.awaited or game.starts_at)


def start(record: GameRecord, users: list[int | None], at_id: int | None, now: float) -> Step:
    # In a rematch, whoever has waited longest for it goes first.
    went_first = record.evening.went_first
    waits = [went_first.index(u) if u in went_first else len(went_first) for u in users]
    first = waits.index(max(waits))
    chosen = sides.at_start(record, users, first)
    events = [*chosen, *record.play.after(chosen).start(len(users), seed=record.id)]
    # Until its thread exists, nothing that is said can be a move.
    step = record.step_for(events, None if record.home_id is None else at_id, now)
    return step._replace(users=[*users[first:], *users[:first]])


def lobby_step(
    now: float,
    events: Sequence[Event],
    users: list[int | None] | None = None,
    options: Options | None = None,
) -> Step:
    """A step that leaves the lobby open, so no message is a move and no prompt is due."""
    return Step(
        events, cursor=0, awaiting_prompt=False, active_at=now, users=users, options=options
    )
