"""What is still to be said: whatever lies past the bookmark.

A message is put together when it can be sent. So in a slow channel words merge, and a verdict is
never dropped.
"""

from bot.table.inputs import Message
from bot.table.outgoing import Draft, MessageKind, Note, Outage, Problem, Update, Urgency
from bot.table.record import Record, Step
from bot.table.states import Delivery
from referee.events import Accepted, Ended, Left, Reminded, Slipped, TurnOpened, UnknownWord

FEWEST_WORDS_FOR_A_RECAP = 4
REMEMBERED = 100
_KINDS = tuple(MessageKind)
_VERDICTS = (Slipped, Left, Ended)
_WITH_A_BUTTON = (UnknownWord, Reminded)


class Outbox:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._mark = mark = record.bookmark
        self._notes: list[Note] = []
        self.excuse: Problem | None = None
        self._stored_ahead = (0, 0)
        self.may_react = record.game.options.endless
        self.in_words: tuple[int, ...] = ()
        """The latest messages that can take no reaction, and seats that have blocked the bot."""
        self.delivery = Delivery.IN_DOUBT if mark.sending else Delivery.IDLE
        update = [update for update in record.untold if update.step <= mark.sending_to]
        self._open = Draft(
            mark.sending or MessageKind.UPDATE, update, self._has_last_turn(len(update))
        )

    @property
    def owes(self) -> bool:
        return bool(self._record.untold or self._notes)

    @property
    def has_prompt_in_doubt(self) -> bool:
        return self.delivery is Delivery.IN_DOUBT and self._open.prompt

    @property
    def nonce(self) -> str:
        """The same for every try of one send, in this process or the next."""
        mark, kind = self._mark, _KINDS.index(self._open.kind)
        return f"{hash((self._record.id, mark.said_id, mark.sending_to, kind)):x}"

    def tell(self, item: Problem | Outage) -> None:
        untold, step = self._record.untold, 0
        if isinstance(item, Outage):
            # Its summary lists the words that counted, and joins whatever was not sent.
            counted, step = set(item.counted), self._record.steps if item.counted else 0
            untold[:] = [n for n in untold if not (type(n.item) is Accepted and n.item in counted)]
            self.advance(Delivery.UNSENT, Delivery.IDLE)
        if not untold or untold[-1].item != item:
            untold.append(Update(item, step))

    def add_note(self, note: Note) -> None:
        self._notes.append(note)

    def new_turn(self) -> None:
        self._notes.clear()

    def urgency(self, *, prompt: bool, stalled: bool) -> Urgency | None:
        """How pressing the next message is, or None if there is none."""
        if self.delivery in (Delivery.SENDING, Delivery.IN_DOUBT):
            return None
        if stalled:
            return Urgency.AWAITED if self._notes else None
        kind = self._next_kind()
        if kind is MessageKind.UPDATE or kind is MessageKind.ENDING:
            for update in self._record.untold:
                if isinstance(update.item, _VERDICTS):
                    return Urgency.VERDICT
            return Urgency.AWAITED if prompt or self.owes else None
        if kind is MessageKind.RECAP:
            return Urgency.SPARE
        return Urgency.AWAITED if kind else None

    def compose(self, *, prompt: bool, stalled: bool, most: int | None = None) -> Draft:
        """The next message, with no more than `most` pieces of update."""
        untold, kind = self._record.untold, self._next_kind() or MessageKind.UPDATE
        if stalled or (kind is MessageKind.UPDATE and not untold and not prompt):
            return Draft(
                MessageKind.STALL if stalled else kind, note=self._notes[0], excuse=self.excuse
            )
        if kind is not MessageKind.UPDATE and kind is not MessageKind.ENDING:
            return Draft(kind, excuse=self.excuse)
        count = min(len(untold), most or len(untold))
        if self.may_react and self.delivery is Delivery.IDLE:
            count = next((n for n in range(count) if self._takes_reaction(untold[n])), count)
            if untold and not count:
                return Draft(MessageKind.REACTION, untold[:1])
        # If the first try turns up after all, the nonce drops this one: it must say no more.
        if self.delivery is Delivery.UNSENT and any(map(self._is_worth_saying, self._open.updates)):
            count = min(count, len(self._open.updates))
        while 0 < count < len(untold) and untold[count].step == untold[count - 1].step > 0:
            count += 1
        alone = next((n for n in range(count) if self._stands_alone(untold[n])), None)
        if alone is not None:
            first = prompt or any(map(self._is_worth_saying, untold[:alone]))
            count = alone if first else alone + 1
        if kind is MessageKind.ENDING and not any(type(n.item) is Ended for n in untold[:count]):
            kind = MessageKind.UPDATE
        if count < len(untold) and any(
            type(update.item) is TurnOpened for update in untold[count:]
        ):
            prompt = False
        return Draft(kind, untold[:count], prompt, excuse=self.excuse)

    def ahead(self, step: Step) -> Step:
        """Let a word's step carry the bookmark of its own announcement, if that comes next."""
        is_word = type(step.events[0]) is Accepted and type(step.events[-1]) is TurnOpened
        if not is_word or self.delivery is not Delivery.IDLE or self.owes:
            return step
        self._stored_ahead = (self._record.steps + 1, max(self._mark.said_id, step.cursor))
        return step._replace(said_id=self._stored_ahead[1])

    def not_stored(self) -> None:
        self._stored_ahead = (0, 0)

    def begin(self, draft: Draft) -> bool:
        """True if the bookmark has to be stored before the send."""
        mark, before = self._mark, self.delivery
        self._open, self.delivery = draft, Delivery.SENDING
        if before is not Delivery.UNSENT:
            mark.said_id = max(mark.said_id, self._record.cursor, self._record.id)
        mark.sending_to = max([mark.told, *(update.step for update in draft.updates)])
        if draft.kind is MessageKind.REACTION:
            following = self._record.untold[1:2]
            mark.sending_to -= bool(following) and following[0].step == mark.sending_to
            return False
        is_owed = mark.sending_to > mark.told or draft.kind not in (
            MessageKind.UPDATE,
            MessageKind.STALL,
        )
        mark.sending = draft.kind if is_owed else None
        return is_owed and (mark.sending_to, mark.said_id) != self._stored_ahead

    def is_open_send(self, message: Message) -> bool:
        is_open = self.delivery is not Delivery.IDLE
        return is_open and message.kind is self._open.kind and message.id > self._mark.said_id

    def is_doubting(self) -> MessageKind | None:
        return self._open.kind if self.delivery is Delivery.IN_DOUBT else None

    def failed(self) -> None:
        self.delivery = (
            Delivery.IDLE if self._open.kind is MessageKind.REACTION else Delivery.IN_DOUBT
        )

    def use_words(self, message_or_seat: int) -> None:
        self.in_words = (*self.in_words[-REMEMBERED:], message_or_seat)

    def advance(self, source: Delivery, target: Delivery) -> None:
        if self.delivery is source:
            self.delivery = target

    def confirm(self, message_id: int) -> Draft:
        """The open send arrived, or with 0 is given up."""
        record, mark, draft = self._record, self._mark, self._open
        self.delivery, self.excuse, mark.sending = Delivery.IDLE, None, None
        mark.told, mark.said_id = max(mark.told, mark.sending_to), max(mark.said_id, message_id)
        del record.untold[: len(draft.updates)]
        if self._notes and self._notes[0] is draft.note:
            del self._notes[0]
        match draft.kind:
            case MessageKind.CARD:
                record.card_id = message_id
            case MessageKind.ENDING:
                record.ending_id = message_id
            case MessageKind.RESULT:
                mark.result_id = message_id
            case MessageKind.RECAP:
                record.recap_id = message_id
        return draft

    def _next_kind(self) -> MessageKind | None:
        record, game = self._record, self._record.game
        if not game.ended:
            return (
                MessageKind.CARD
                if record.card_id is None and not game.started
                else MessageKind.UPDATE
            )
        if not game.started or game.options.endless:
            return MessageKind.UPDATE if game.started and record.untold else None
        if record.ending_id is None:
            return MessageKind.ENDING
        if record.home_id and record.in_own_thread and self._mark.result_id is None:
            return MessageKind.RESULT
        has_recap = game.position > FEWEST_WORDS_FOR_A_RECAP
        return MessageKind.RECAP if has_recap and record.recap_id is None else None

    def _has_last_turn(self, count: int) -> bool:
        turns = [
            n for n, update in enumerate(self._record.untold) if type(update.item) is TurnOpened
        ]
        return bool(turns) and turns[-1] < count

    def _stands_alone(self, update: Update) -> bool:
        """It has a button, and means nothing once its turn is over."""
        game = self._record.game
        return (
            isinstance(update.item, _WITH_A_BUTTON) and update.turn == game.turn and not game.ended
        )

    def _takes_reaction(self, update: Update) -> bool:
        item, in_words = update.item, self.in_words
        return (
            type(item) is Accepted
            and update.message_id not in in_words
            and item.seat not in in_words
        )

    def _is_worth_saying(self, update: Update) -> bool:
        return not isinstance(update.item, TurnOpened | UnknownWord | Reminded)
