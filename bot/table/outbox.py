"""What is still to be said: whatever lies past the bookmark.

A message is put together when it can be sent. So in a slow channel words merge, and a verdict is
never dropped.
"""

from bot.table.outgoing import Aside, News, Notice, Outage, Trouble
from bot.table.record import Record, Step
from bot.table.states import Delivery, Message, Part, Urgency
from referee.events import Accepted, Ended, Left, Queried, Reminded, Slipped, TurnOpened

FEWEST_WORDS_FOR_A_RECAP = 4
REMEMBERED = 100
_PARTS = tuple(Part)
_VERDICTS = (Slipped, Left, Ended)
_WITH_A_BUTTON = (Queried, Reminded)


class Outbox:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._mark = mark = record.bookmark
        self._asides: list[Aside] = []
        self.excuse: Trouble | None = None
        self._stored_ahead = (0, 0)
        self.may_react = record.game.options.endless
        self.in_words: tuple[int, ...] = ()
        """The latest messages that can take no reaction, and seats that have blocked the bot."""
        self.delivery = Delivery.IN_DOUBT if mark.sending else Delivery.IDLE
        news = [news for news in record.untold if news.step <= mark.sending_to]
        self._open = Notice(mark.sending or Part.NEWS, news, self._has_last_turn(len(news)))

    @property
    def owes(self) -> bool:
        return bool(self._record.untold or self._asides)

    @property
    def has_prompt_in_doubt(self) -> bool:
        return self.delivery is Delivery.IN_DOUBT and self._open.prompt

    @property
    def nonce(self) -> str:
        """The same for every try of one send, in this process or the next."""
        mark, part = self._mark, _PARTS.index(self._open.part)
        return f"{hash((self._record.id, mark.said_id, mark.sending_to, part)):x}"

    def tell(self, item: Trouble | Outage) -> None:
        untold, step = self._record.untold, 0
        if isinstance(item, Outage):
            # Its summary lists the words that counted, and joins whatever was not sent.
            counted, step = set(item.counted), self._record.steps if item.counted else 0
            untold[:] = [n for n in untold if not (type(n.item) is Accepted and n.item in counted)]
            self.advance(Delivery.UNSENT, Delivery.IDLE)
        if not untold or untold[-1].item != item:
            untold.append(News(item, step))

    def aside(self, aside: Aside) -> None:
        self._asides.append(aside)

    def new_turn(self) -> None:
        self._asides.clear()

    def urgency(self, *, prompt: bool, stalled: bool) -> Urgency | None:
        """How pressing the next message is, or None if there is none."""
        if self.delivery in (Delivery.SENDING, Delivery.IN_DOUBT):
            return None
        if stalled:
            return Urgency.AWAITED if self._asides else None
        part = self._next_part()
        if part is Part.NEWS or part is Part.ENDING:
            for news in self._record.untold:
                if isinstance(news.item, _VERDICTS):
                    return Urgency.VERDICT
            return Urgency.AWAITED if prompt or self.owes else None
        if part is Part.RECAP:
            return Urgency.SPARE
        return Urgency.AWAITED if part else None

    def compose(self, *, prompt: bool, stalled: bool, most: int | None = None) -> Notice:
        """The next message, with no more than `most` pieces of news."""
        untold, part = self._record.untold, self._next_part() or Part.NEWS
        if stalled or (part is Part.NEWS and not untold and not prompt):
            return Notice(
                Part.STALL if stalled else part, aside=self._asides[0], excuse=self.excuse
            )
        if part is not Part.NEWS and part is not Part.ENDING:
            return Notice(part, excuse=self.excuse)
        count = min(len(untold), most or len(untold))
        if self.may_react and self.delivery is Delivery.IDLE:
            count = next((n for n in range(count) if self._takes_reaction(untold[n])), count)
            if untold and not count:
                return Notice(Part.REACTION, untold[:1])
        # If the first try turns up after all, the nonce drops this one: it must say no more.
        if self.delivery is Delivery.UNSENT and any(map(self._is_worth_saying, self._open.news)):
            count = min(count, len(self._open.news))
        while 0 < count < len(untold) and untold[count].step == untold[count - 1].step > 0:
            count += 1
        alone = next((n for n in range(count) if self._stands_alone(untold[n])), None)
        if alone is not None:
            first = prompt or any(map(self._is_worth_saying, untold[:alone]))
            count = alone if first else alone + 1
        if part is Part.ENDING and not any(type(n.item) is Ended for n in untold[:count]):
            part = Part.NEWS
        if count < len(untold) and any(type(news.item) is TurnOpened for news in untold[count:]):
            prompt = False
        return Notice(part, untold[:count], prompt, excuse=self.excuse)

    def ahead(self, step: Step) -> Step:
        """Let a word's step carry the bookmark of its own announcement, if that comes next."""
        is_word = type(step.events[0]) is Accepted and type(step.events[-1]) is TurnOpened
        if not is_word or self.delivery is not Delivery.IDLE or self.owes:
            return step
        self._stored_ahead = (self._record.steps + 1, max(self._mark.said_id, step.cursor))
        return step._replace(said_id=self._stored_ahead[1])

    def not_stored(self) -> None:
        self._stored_ahead = (0, 0)

    def begin(self, notice: Notice) -> bool:
        """True if the bookmark has to be stored before the send."""
        mark, before = self._mark, self.delivery
        self._open, self.delivery = notice, Delivery.SENDING
        if before is not Delivery.UNSENT:
            mark.said_id = max(mark.said_id, self._record.cursor, self._record.id)
        mark.sending_to = max([mark.told, *(news.step for news in notice.news)])
        if notice.part is Part.REACTION:
            following = self._record.untold[1:2]
            mark.sending_to -= bool(following) and following[0].step == mark.sending_to
            return False
        is_owed = mark.sending_to > mark.told or notice.part not in (Part.NEWS, Part.STALL)
        mark.sending = notice.part if is_owed else None
        return is_owed and (mark.sending_to, mark.said_id) != self._stored_ahead

    def is_open_send(self, message: Message) -> bool:
        is_open = self.delivery is not Delivery.IDLE
        return is_open and message.part is self._open.part and message.id > self._mark.said_id

    def is_doubting(self) -> Part | None:
        return self._open.part if self.delivery is Delivery.IN_DOUBT else None

    def failed(self) -> None:
        self.delivery = Delivery.IDLE if self._open.part is Part.REACTION else Delivery.IN_DOUBT

    def use_words(self, message_or_seat: int) -> None:
        self.in_words = (*self.in_words[-REMEMBERED:], message_or_seat)

    def advance(self, source: Delivery, target: Delivery) -> None:
        if self.delivery is source:
            self.delivery = target

    def confirm(self, message_id: int) -> Notice:
        """The open send arrived, or with 0 is given up."""
        record, mark, notice = self._record, self._mark, self._open
        self.delivery, self.excuse, mark.sending = Delivery.IDLE, None, None
        mark.told, mark.said_id = max(mark.told, mark.sending_to), max(mark.said_id, message_id)
        del record.untold[: len(notice.news)]
        if self._asides and self._asides[0] is notice.aside:
            del self._asides[0]
        match notice.part:
            case Part.CARD:
                record.card_id = message_id
            case Part.ENDING:
                record.ending_id = message_id
            case Part.RESULT:
                mark.result_id = message_id
            case Part.RECAP:
                record.recap_id = message_id
        return notice

    def _next_part(self) -> Part | None:
        record, game = self._record, self._record.game
        if not game.ended:
            return Part.CARD if record.card_id is None and not game.started else Part.NEWS
        if not game.started or game.options.endless:
            return Part.NEWS if game.started and record.untold else None
        if record.ending_id is None:
            return Part.ENDING
        if record.home_id and record.in_own_thread and self._mark.result_id is None:
            return Part.RESULT
        has_recap = game.position > FEWEST_WORDS_FOR_A_RECAP
        return Part.RECAP if has_recap and record.recap_id is None else None

    def _has_last_turn(self, count: int) -> bool:
        turns = [n for n, news in enumerate(self._record.untold) if type(news.item) is TurnOpened]
        return bool(turns) and turns[-1] < count

    def _stands_alone(self, news: News) -> bool:
        """It has a button, and means nothing once its turn is over."""
        game = self._record.game
        return isinstance(news.item, _WITH_A_BUTTON) and news.turn == game.turn and not game.ended

    def _takes_reaction(self, news: News) -> bool:
        item, in_words = news.item, self.in_words
        return (
            type(item) is Accepted and news.message_id not in in_words and item.seat not in in_words
        )

    def _is_worth_saying(self, news: News) -> bool:
        return not isinstance(news.item, TurnOpened | Queried | Reminded)
