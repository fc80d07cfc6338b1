"""What a mode lets a person off, or still allows them, given what they have done before."""

from bot.table.history import Allowance
from bot.table.record import Record
from referee.modes.mode import Excuse


def excuse_for(record: Record, user_id: int, now: float) -> Excuse | None:
    """Why this person's mistake is passed over, if it is."""
    words = record.history.words_of(record.guild_id, user_id) if record.history else 0
    saves = _used_today(record, user_id, Allowance.SAVE, now)
    return record.game.mode.excuse(record.game, words, saves)


def hints_left(record: Record, user_id: int, now: float) -> int:
    hints = _used_today(record, user_id, Allowance.HINT, now)
    return record.game.mode.hints_left(record.game, record.seat_for_word(user_id), hints)


def _used_today(record: Record, user_id: int, allowance: Allowance, now: float) -> int:
    """A game has no history, because nothing in it is counted by the day."""
    history = record.history
    return history.used_today(record.channel_id, user_id, allowance, now) if history else 0
