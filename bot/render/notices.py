"""A table's notice as one message."""

from bot.render import cards, chains, endings, news, turns
from bot.render.asides import aside, trouble
from bot.render.phrases import masking
from bot.render.posts import Line, Post
from bot.render.speech import _, for_the_channel
from bot.table.outgoing import News, Notice, Outage, Trouble
from bot.table.record import Record
from bot.table.states import Part
from referee.events import (
    Accepted,
    Called,
    Corrected,
    Ended,
    Joined,
    Left,
    Milestone,
    Queried,
    Reminded,
    Restored,
    Slipped,
    Started,
    Withdrawn,
)


@for_the_channel
def render(
    record: Record, notice: Notice, time_left: float | None, now: float, hears_words: bool
) -> Post | None:
    """None if the game has moved on, and left nothing in it worth saying."""
    if notice.excuse:
        with masking():
            post = _post(record, notice, time_left, now)
        post = post.after([Line(trouble(notice.excuse))] if post.content else [])
        post.embed = None
    else:
        post = _post(record, notice, time_left, now)
    if notice.prompt and not hears_words:
        post.content += f"\n{_(turns.USE_PLAY)}"
    return post if post.content else None


def _post(record: Record, notice: Notice, time_left: float | None, now: float) -> Post:
    game = record.game
    if notice.aside:
        return aside(record, notice.aside)
    if notice.part is Part.CARD:
        return cards.card(record)
    if notice.part is Part.RESULT:
        return endings.result(record)

    lines: list[Line] = []
    words: list[Accepted] = []
    for each in notice.news:
        if isinstance(each.item, Accepted):
            # An ending shows the whole chain anyway.
            words += [each.item] if not (game.ended or notice.excuse) else []
        elif told := _lines(record, each):
            lines += [Line(turns.accepted(game, words)), *told] if words else told
            words = []

    last = notice.news[-1] if notice.news else None
    current = last.item if last and last.turn == game.turn and not game.ended else None
    if notice.part is Part.ENDING:
        post = endings.ending(record)
    elif game.awaited and any(type(n.item) is Called and n.item.is_new for n in notice.news):
        post = cards.roll_call(record)
    elif notice.prompt and game.queries and any(type(n.item) is Withdrawn for n in notice.news):
        post = turns.query(record, game.queries[0], time_left, now)
    elif notice.prompt or (words and game.options.endless):
        post = turns.prompt(record, words, time_left, now)
    elif isinstance(current, Corrected | Joined):
        post = Post(turns.whose_turn(record))
    elif isinstance(current, Queried):
        post = turns.query(record, current.word, time_left, now)
    elif isinstance(current, Reminded):
        post = turns.reminder(record)
    else:
        post = Post(turns.accepted(game, words) if words else "")
    return post.after(lines) if lines else post


def _lines(record: Record, each: News) -> list[Line]:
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
        case Trouble():
            return [Line(trouble(item))]
    return []
