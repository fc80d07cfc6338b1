"""A table's draft as one message."""

from bot.render import cards, endings, events, turns
from bot.render.i18n import _, in_game_language
from bot.render.messages import Content, Line
from bot.render.modes import wording_for
from bot.render.notes import note, problem, reminder, unsaved
from bot.render.phrases import masking
from bot.table.outgoing import Draft, MessageKind, Outage, Problem, Unsaved, Update
from bot.table.record import Record
from referee.events import (
    Accepted,
    Ended,
    Joined,
    Left,
    Milestone,
    OptionsChanged,
    Pardoned,
    Reminded,
    Restored,
    RollCall,
    Slipped,
    Started,
    TurnOpened,
    UnknownWord,
    Withdrawn,
)


@in_game_language
def render(record: Record, draft: Draft, time_left: float | None, now: float) -> Content | None:
    """None if the game has moved on, and left nothing in it worth saying."""
    if draft.refused_for:
        with masking():
            message = _content(record, draft, time_left, now)
        message = message.after([Line(problem(draft.refused_for))] if message.text else [])
        message.embed = None
    else:
        message = _content(record, draft, time_left, now)
    if draft.prompt and not record.channel.hears_words:
        message.text += f"\n{_(turns.USE_PLAY)}"
    return message if message.text else None


def _content(record: Record, draft: Draft, time_left: float | None, now: float) -> Content:
    game = record.game
    if draft.note:
        return (reminder if draft.note.is_reminder else note)(record, draft.note)
    if draft.kind is MessageKind.CARD:
        return cards.card(record)
    if draft.kind is MessageKind.RESULT:
        return endings.result(record)

    lines: list[Line] = []
    words: list[Accepted] = []
    for each in draft.updates if len(draft.updates) < 3 else _less_passed_milestones(draft):
        if isinstance(each.item, Accepted):
            # An ending or its recap shows the whole chain anyway.
            words += [each.item] if not (game.ended or draft.refused_for) else []
        elif told := _lines(record, each):
            lines += [Line(turns.accepted(game, words)), *told] if words else told
            words = []

    last = draft.updates[-1] if draft.updates else None
    current = last.item if last and last.turn == game.turn and not game.ended else None
    if draft.kind is MessageKind.ENDING:
        message = endings.ending(record)
    elif game.awaited and any(type(n.item) is RollCall and n.item.is_new for n in draft.updates):
        message = cards.roll_call(record)
    elif (
        draft.prompt
        and game.unknown_words
        and any(type(n.item) is Withdrawn for n in draft.updates)
    ):
        message = turns.unknown_word(record, game.unknown_words[0], time_left, now)
    elif draft.prompt or (words and game.anyone_may_play):
        message = turns.prompt(record, words, time_left, now)
    elif isinstance(current, Joined):
        message = Content(turns.whose_turn(record))
    elif isinstance(current, UnknownWord):
        message = turns.unknown_word(record, current.word, time_left, now)
    elif isinstance(current, Reminded) and game.reminded:
        message = turns.idle_reminder(record)
    else:
        message = Content(turns.accepted(game, words) if words else "")
    if game.undo and any(update.item is game.undo.slip for update in draft.updates):
        message.buttons.append(events.pardon_button(record))
    return message.after(lines) if lines else message


def _lines(record: Record, each: Update) -> list[Line]:
    match item := each.item:
        case Started():
            return wording_for(record.game.options).started(record)
        case Ended():
            return wording_for(record.game.options).closed(record)
        case Milestone():
            return [events.milestone(record.game, item)]
        case Restored():
            return [events.restored(record.game, item)]
        case OptionsChanged():
            return events.options_changed(record.game)
        case Slipped():
            return [events.slipped(record, item, each.lives)]
        case Pardoned():
            return [events.pardoned(record, item)]
        case Left():
            return [events.left(record, item)]
        case Joined():
            return [events.joined(record, item)]
        case Withdrawn():
            return [events.withdrawn(record, item)]
        case TurnOpened(replaced=word) if word:
            return [events.replaced(record.game, word)]
        case Outage():
            return events.caught_up(record.game, item.counted, [*item.passed.values()])
        case Unsaved():
            return [unsaved(item.user_id)]
        case Problem():
            return [Line(problem(item))]
    return []


def _less_passed_milestones(draft: Draft) -> list[Update]:
    """Of several round numbers in one message, only the last is worth a line."""
    passed = [u for u in draft.updates if type(u.item) is Milestone and not u.item.is_record][:-1]
    return [update for update in draft.updates if update not in passed]
