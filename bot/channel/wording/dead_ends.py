"""Credits whoever left a dead end, in the message that relaxes the turn."""

from collections.abc import Sequence

from bot.channel.engine.outgoing import Update
from bot.channel.engine.record import Record
from bot.channel.wording import signs
from bot.channel.wording.words import shown
from bot.platform.i18n import _
from bot.platform.names import mention
from referee.play.events import Accepted, Event, TurnOpened
from referee.play.next_demand import is_dead_end

# A sign of its own, which means nothing to the bot when it reads its lines back.
DEAD_END = "🧱"
MOST_IN_A_MESSAGE = 3


def credits(record: Record, updates: Sequence[Update]) -> list[str]:
    """A line for each dead end. It notifies nobody."""
    play, words = record.play, []
    for update in updates:
        if isinstance(turn := update.item, TurnOpened) and turn.demand.relaxed:
            word = None if turn.withdrawn else _word_that_opened(update, record, updates)
            words += [word] if word and is_dead_end(play, word, turn.demand) else []
    if words and play.has_used_up_theme:  # Then no word can follow.
        return []
    return [_credit(record, word) for word in words[-MOST_IN_A_MESSAGE:]]


def _word_that_opened(turn: Update, record: Record, updates: Sequence[Update]) -> Accepted | None:
    """A turn that is passed on after a mistake, or played again, was opened by no word."""
    same_step = [update.item for update in updates if update.step == turn.step]
    if word := next((item for item in same_step if isinstance(item, Accepted)), None):
        return word
    if any(isinstance(item, Event) and item.is_verdict for item in same_step):
        return None
    # The word has had a reaction, or is in the summary of an outage.
    moves = record.play.moves[-1:] if record.moved_at == turn.message_id else []
    return next((move for move in moves if isinstance(move, Accepted)), None)


def _credit(record: Record, word: Accepted) -> str:
    play = record.play
    is_computers = play.is_computer(word.seat)
    name = (
        f"{signs.COMPUTER} {_('Computer')}" if is_computers else mention(record.user_in(word.seat))
    )
    text = _(
        "{name} left a dead end, so any word may follow **{word}**.",
        name=name,
        word=shown(play, word),
    )
    return f"{DEAD_END} {text}"
