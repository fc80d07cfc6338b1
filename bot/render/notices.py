"""A table's draft as one message."""

from bot.render import cards, chains, endings, news, turns
from bot.render.asides import note, problem
from bot.render.phrases import masking
from bot.render.posts import Line, Post
from bot.render.speech import _, for_the_channel
from bot.table.outgoing import Draft, Outage, Problem, Update
from bot.table.record import Record
from bot.table.states import MessageKind
from referee.events import (
    Accepted,
    Corrected,
    Ended,
    Joined,
    Left,
    Milestone,
    Reminded,
    Restored,
    RollCall,
    Slipped,
    Started,
    UnknownWord,
    Withdrawn,
)


@for_the_channel
def render(
    record: Record, draft: Draft, time_left: float | None, now: float, hears_words: bool
) -> Post | None:
    """None if the game has moved on, and left nothing in it worth saying."""
    if draft.excuse:
        with masking():
            post = _post(record, draft, time_left, now)
        post = post.after([Line(problem(draft.excuse))] if post.content else [])
        post.embed = None
    else:
        post = _post(record, draft, time_left, now)
    if draft.prompt and not hears_words:
        post.content += f"\n{_(turns.USE_PLAY)}"
    return post if post.content else None


def _post(record: Record, draft: Draft, time_left: float | None, now: float) -> Post:
    game = record.game
    if draft.note:
        return note(record, draft.note)
    if draft.kind is MessageKind.CARD:
        return cards.card(record)
    if draft.kind is MessageKind.RESULT:
        return endings.result(record)

    lines: list[Line] = []
    words: list[Accepted] = []
    for each in draft.updates:
        if isinstance(each.item, Accepted):
            # An ending shows the whole chain anyway.
            words += [each.item] if not (game.ended or draft.excuse) else []
        elif told := _lines(record, each):
            lines += [Line(turns.accepted(game, words)), *told] if words else told
            words = []

    last = draft.updates[-1] if draft.updates else None
    current = last.item if last and last.turn == game.turn and not game.ended else None
    if draft.kind is MessageKind.ENDING:
        post = endings.ending(record)
    elif game.awaited and any(type(n.item) is RollCall and n.item.is_new for n in draft.updates):
        post = cards.roll_call(record)
    elif (
        draft.prompt
        and game.unknown_words
        and any(type(n.item) is Withdrawn for n in draft.updates)
    ):
        post = turns.unknown_word(record, game.unknown_words[0], time_left, now)
    elif draft.prompt or (words and game.options.endless):
        post = turns.prompt(record, words, time_left, now)
    elif isinstance(current, Corrected | Joined):
        post = Post(turns.whose_turn(record))
    elif isinstance(current, UnknownWord):
        post = turns.unknown_word(record, current.word, time_left, now)
    elif isinstance(current, Reminded):
        post = turns.reminder(record)
    else:
        post = Post(turns.accepted(game, words) if words else "")
    return post.after(lines) if lines else post


def _lines(record: Record, each: Update) -> list[Line]:
    match item := each.item:
        case Started() | Slipped() | Milestone() | Restored() | Ended() if (
            record.game.options.endless
        ):
            return chains.lines(record, item)
        case Started():
            return [news.started(record)]
        case Slipped():
            return [news.slipped(record, item, each.lives)]
        case Left():
            return [news.left(record, item)]
        case Joined():
            return [news.joined(record, item)]
        case Withdrawn():
            return [news.withdrawn(record, item)]
        case Corrected():
            return [news.corrected(record, item)]
        case Outage():
            return news.caught_up(record.game, item.counted, item.passed)
        case Problem():
            return [Line(problem(item))]
    return []
