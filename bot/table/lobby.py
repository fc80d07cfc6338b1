"""Taking and giving up seats."""

import secrets

from bot.errors import Refusal
from bot.render import replies
from bot.table import Table
from bot.table.clock import now
from referee.events import Ending


def join(table: Table, user_id: int, at_id: int) -> None:
    if table.game.started:
        raise Refusal(replies.ALREADY_STARTED)
    if table.record.seat_of(user_id):
        raise Refusal(replies.ALREADY_SEATED)
    # The lobby is already full if its start could not be saved.
    if len(table.record.users) < table.game.options.people:
        _reseat(table, [*table.record.users, user_id])
    start_if_full(table, at_id)


def leave(table: Table, user_id: int, at_id: int) -> None:
    seat = table.record.seat_of(user_id)
    if not seat:
        raise Refusal(replies.NOT_SEATED)
    if table.game.started:
        table.commit_by_surprise(table.game.leave(seat), at_id)
    elif others := [user for user in table.record.users if user != user_id]:
        _reseat(table, others)
    else:
        table.end(Ending.STOPPED)


def leave_lobby(table: Table, user_id: int, at_id: int) -> None:
    """The card's Leave button, which must not cost a loss when the game has just begun."""
    if table.game.started:
        raise Refusal(replies.USE_LEAVEGAME)
    leave(table, user_id, at_id)


def start_now(table: Table, user_id: int, at_id: int) -> None:
    if table.game.started:
        raise Refusal(replies.ALREADY_STARTED)
    if table.record.seat_of(user_id) != 1:
        raise Refusal(replies.NOT_THE_STARTER)
    _start(table, at_id)


def start_if_full(table: Table, at_id: int | None) -> None:
    if len(table.record.users) == table.game.options.people:
        _start(table, at_id)


def _start(table: Table, at_id: int | None) -> None:
    events = table.game.start(len(table.record.users), secrets.randbits(32))
    # Until its thread exists, nothing that is said can be a move.
    table.commit(events, None if table.record.home_id is None else at_id)


def _reseat(table: Table, users: list[int | None]) -> None:
    moment = now()
    table.hall.store.games.reseat(table.record, users, moment)
    table.record.users, table.record.active_at = users, moment
    table.outbox.wake()
