"""What is still to be said."""

from collections.abc import Sequence

from bot.table.inputs import Message
from bot.table.outgoing import Draft, MessageKind, Note, Outage, Problem, Unsaved, Update, Urgency
from bot.table.record import Record, Step
from bot.table.states import Delivery, transition
from referee.events import (
    Accepted,
    Ended,
    Left,
    Pardoned,
    Reminded,
    Slipped,
    TurnOpened,
    UnknownWord,
)

REMEMBERED = 100
# A channel takes four reactions a second. With more words than this waiting for one, they are
# summed up in a message instead. A verdict waits for only a few.
MOST_REACTIONS, FEW_REACTIONS = 50, 4
_KINDS = tuple(MessageKind)
_VERDICTS = (Slipped, Left, Ended, Pardoned)
_OWED_BY_STEPS = (MessageKind.UPDATE, MessageKind.STALL)


class Outbox:
    """Holds whatever lies past the bookmark, and puts the next message together from it.

    That happens only when the message can be sent. So in a slow channel words merge, and a verdict
    is never dropped.
    """

    def __init__(self, record: Record) -> None:
        self._record = record
        self._mark = mark = record.bookmark
        self._notes: list[Note] = []
        self._saved_with_step = (0, 0)
        # The latest messages that can take no reaction, and the seats that have blocked the bot.
        # A seat's number is far too small to be taken for a message's id.
        self._in_words: tuple[int, ...] = ()
        self.reminded: dict[int, int] = {}
        """For each person who was reminded in this turn, the id of the latest reminder."""
        self.refused_for: Problem | None = None
        self.delivery = Delivery.IN_DOUBT if mark.sending else Delivery.IDLE
        updates = [update for update in record.untold if update.step <= mark.sending_to]
        prompt = _opens_a_turn(updates) and not _opens_a_turn(record.untold[len(updates) :])
        self.draft = Draft(mark.sending or MessageKind.UPDATE, updates, prompt)
        """The message that is on its way, or else the last one."""

    @property
    def owes(self) -> bool:
        return bool(self._record.untold or self._notes)

    @property
    def is_on_its_way(self) -> bool:
        return self.delivery in (Delivery.SENDING, Delivery.IN_DOUBT)

    @property
    def in_doubt(self) -> MessageKind | None:
        return self.draft.kind if self.delivery is Delivery.IN_DOUBT else None

    @property
    def nonce(self) -> str:
        """This is the same for every try of one send, in this process or the next."""
        mark, kind = self._mark, _KINDS.index(self.draft.kind)
        return f"{hash((self._record.id, mark.said_id, mark.sending_to, kind)):x}"

    def go(self, delivery: Delivery) -> None:
        self.delivery = transition(self.delivery, delivery)

    def tell(self, item: Problem | Outage | Unsaved) -> None:
        untold, step = self._record.untold, 0
        if isinstance(item, Outage):
            # Its summary lists the words that counted, and joins whatever was not sent.
            counted, step = set(item.counted), self._record.steps if item.counted else 0
            untold[:] = [n for n in untold if not (type(n.item) is Accepted and n.item in counted)]
            if self.delivery is Delivery.UNSENT:
                self.go(Delivery.IDLE)
        if not untold or untold[-1].item != item:
            untold.append(Update(item, step))

    def skip_all(self, message: Message) -> None:
        """This message of the bot's shows that all that is stored was already told."""
        record, mark = self._record, self._mark
        if self.delivery is not Delivery.IDLE:
            self.go(Delivery.IDLE)
        record.untold.clear()
        mark.told, mark.sending = record.steps, None
        if message.kind is MessageKind.ENDING:
            record.ending_id, record.recap_id, mark.result_id = message.id, 0, 0
            mark.card_is_final = True

    def add_note(self, note: Note) -> None:
        self._notes.append(note)

    def drop_notes(self) -> None:
        self._notes.clear()
        self.reminded.clear()

    def urgency(self, *, prompt: bool, stalled: bool) -> Urgency | None:
        """How pressing the next message is, or None if there is none."""
        if self.is_on_its_way:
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

    def compose(self, *, prompt: bool, stalled: bool) -> Draft:
        untold, kind = self._record.untold, self._next_kind() or MessageKind.UPDATE
        if stalled or (kind is MessageKind.UPDATE and not untold and not prompt):
            return Draft(
                MessageKind.STALL if stalled else kind, (), False, self._notes[0], self.refused_for
            )
        if kind is not MessageKind.UPDATE and kind is not MessageKind.ENDING:
            return Draft(kind, refused_for=self.refused_for)
        count = len(untold)
        if self._reacts and self.delivery is Delivery.IDLE:
            count = next((n for n in range(count) if self._takes_reaction(untold[n])), count)
            if untold and not count:
                return Draft(MessageKind.REACTION, untold[:1])
        # A retry has the same nonce, so Discord may drop it. It must hold nothing new.
        if self.delivery is Delivery.UNSENT and any(map(_is_worth_saying, self.draft.updates)):
            count = min(count, len(self.draft.updates))
        while 0 < count < len(untold) and untold[count].step == untold[count - 1].step > 0:
            count += 1
        alone = next((n for n in range(count) if self._stands_alone(untold[n])), None)
        if alone is not None:
            count = alone if prompt or any(map(_is_worth_saying, untold[:alone])) else alone + 1
        if kind is MessageKind.ENDING and not any(type(n.item) is Ended for n in untold[:count]):
            kind = MessageKind.UPDATE
        prompt = prompt and not (count < len(untold) and _opens_a_turn(untold[count:]))
        return Draft(kind, untold[:count], prompt, refused_for=self.refused_for)

    def with_bookmark(self, step: Step) -> Step:
        """Let a word's step carry the bookmark of its own announcement, which saves a write."""
        is_word = type(step.events[0]) is Accepted and type(step.events[-1]) is TurnOpened
        is_next = self.delivery is Delivery.IDLE and not self.owes
        if not (is_word and is_next) or self._record.game.mode.answers_with_reaction:
            return step
        self._saved_with_step = (self._record.steps + 1, max(self._mark.said_id, step.cursor))
        return step._replace(said_id=self._saved_with_step[1])

    def not_stored(self) -> None:
        self._saved_with_step = (0, 0)

    def begin(self, draft: Draft) -> bool:
        """Open a send. This gives True if the bookmark has to be stored first."""
        mark = self._mark
        if self.delivery is not Delivery.UNSENT:
            mark.said_id = max(mark.said_id, self._record.cursor, self._record.id)
        self.go(Delivery.SENDING)
        self.draft = draft
        mark.sending_to = max([mark.told, *(update.step for update in draft.updates)])
        if draft.kind is MessageKind.REACTION:
            following = self._record.untold[1:2]
            mark.sending_to -= bool(following) and following[0].step == mark.sending_to
            return False
        is_owed = mark.sending_to > mark.told or draft.kind not in _OWED_BY_STEPS
        mark.sending = draft.kind if is_owed else None
        return is_owed and (mark.sending_to, mark.said_id) != self._saved_with_step

    def is_open_send(self, message: Message) -> bool:
        is_open = self.delivery is not Delivery.IDLE
        return is_open and message.kind is self.draft.kind and message.id > self._mark.said_id

    def answer_in_words(self, *, always: bool) -> None:
        """A reaction was refused: for this one message, or always for its author."""
        update = self.draft.updates[0]
        assert isinstance(update.item, Accepted)
        key = update.item.seat if always else update.message_id
        self._in_words = (*self._in_words[-REMEMBERED:], key)
        self.go(Delivery.IDLE)

    def confirm(self, message_id: int) -> Draft:
        """The open send arrived or, with an id of 0, is given up."""
        record, mark, draft = self._record, self._mark, self.draft
        self.go(Delivery.IDLE)
        self.refused_for = mark.sending = None
        mark.told, mark.said_id = max(mark.told, mark.sending_to), max(mark.said_id, message_id)
        del record.untold[: len(draft.updates)]
        if self._notes and self._notes[0] is draft.note:
            del self._notes[0]
            if draft.note.is_reminder:
                self.reminded[draft.note.user] = message_id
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

    @property
    def _reacts(self) -> bool:
        """Whether the words that are waiting get a reaction each, and not one message."""
        untold = self._record.untold
        if not self._record.game.mode.answers_with_reaction or len(untold) > MOST_REACTIONS:
            return False
        verdicts = (n for n, update in enumerate(untold) if isinstance(update.item, _VERDICTS))
        return max(verdicts, default=0) <= FEW_REACTIONS

    def _next_kind(self) -> MessageKind | None:
        record, game = self._record, self._record.game
        if not game.ended:
            needs_card = record.card_id is None and not game.started
            return MessageKind.CARD if needs_card else MessageKind.UPDATE
        if not (game.started and game.mode.has_result):
            return MessageKind.UPDATE if game.started and record.untold else None
        if record.ending_id is None:
            return MessageKind.ENDING
        if record.home_id and record.in_own_thread and self._mark.result_id is None:
            return MessageKind.RESULT
        return MessageKind.RECAP if record.has_recap and record.recap_id is None else None

    def _stands_alone(self, update: Update) -> bool:
        """Whether it has a button, and would mean nothing once its turn is over."""
        game = self._record.game
        is_current = update.turn == game.turn and not game.ended
        return is_current and isinstance(update.item, UnknownWord | Reminded)

    def _takes_reaction(self, update: Update) -> bool:
        word = update.item
        if type(word) is not Accepted or word.by_command or not self._record.channel.may_react:
            return False
        language = self._record.game.language
        if word.typed and language.readings and language.readings(language.key(word.typed))[1:]:
            return False  # A reaction would not say which reading was taken.
        return update.message_id not in self._in_words and word.seat not in self._in_words


def _is_worth_saying(update: Update) -> bool:
    return not isinstance(update.item, TurnOpened | UnknownWord | Reminded)


def _opens_a_turn(updates: Sequence[Update]) -> bool:
    return any(type(update.item) is TurnOpened for update in updates)
