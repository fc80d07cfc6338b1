"""What is still to be said."""

from collections.abc import Sequence
from zlib import crc32

from bot.channel.engine.inputs import Message
from bot.channel.engine.outgoing import Draft, MessageKind, Note, Outage, Problem, Unsaved, Update
from bot.channel.engine.record import Record, Step
from bot.channel.engine.states import Delivery, transition
from bot.platform.urgency import Urgency
from referee.play.events import Accepted, Ended, Event, TurnOpened

REMEMBERED = 100
# A channel takes four reactions a second. With more words than this waiting for one, they are
# summed up in a message instead. A verdict waits for only a few.
MOST_REACTIONS, FEW_REACTIONS = 50, 4


class Outbox:
    """Puts the next message together from whatever lies past the bookmark.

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
        self._refused_for: Problem | None = None
        self.reminded: dict[int, int] = {}
        """For each person who was reminded in this turn, the id of the latest reminder."""
        self.delivery = Delivery.IN_DOUBT if mark.sending else Delivery.IDLE
        updates = [update for update in mark.untold if update.step <= mark.sending_to]
        prompt = opens_a_turn(updates) and not opens_a_turn(mark.untold[len(updates) :])
        self.draft = Draft(mark.sending or MessageKind.UPDATE, updates, prompt)
        """The message that is on its way, or else the last one."""

    @property
    def owes(self) -> bool:
        return bool(self._mark.untold or self._notes)

    @property
    def is_on_its_way(self) -> bool:
        return self.delivery in (Delivery.SENDING, Delivery.IN_DOUBT)

    @property
    def in_doubt(self) -> MessageKind | None:
        return self.draft.kind if self.delivery is Delivery.IN_DOUBT else None

    @property
    def nonce(self) -> str:
        """This is the same for every try of one send, in this process or the next."""
        mark, kind = self._mark, crc32(self.draft.kind.encode())
        return f"{hash((self._record.id, mark.said_id, mark.sending_to, kind)):x}"

    def tell(self, item: Problem | Outage | Unsaved) -> None:
        mark, step = self._mark, 0
        if isinstance(item, Outage):
            # Its summary lists the words that counted, and joins whatever was not sent.
            mark.drop(item.counted)
            step = self._record.steps if item.counted else 0
            if self.delivery is Delivery.UNSENT:
                self._go(Delivery.IDLE)
        if not mark.untold or mark.untold[-1].item != item:
            mark.add(Update(item, step))

    def skip_all(self, message: Message) -> None:
        """This message of the bot's shows that all that is stored was already told."""
        mark = self._mark
        if self.delivery is not Delivery.IDLE:
            self._go(Delivery.IDLE)
        mark.skip_to(self._record.steps)
        if message.kind is MessageKind.ENDING:
            for kind in (MessageKind.ENDING, MessageKind.RESULT, MessageKind.RECAP):
                mark.found(kind, message.id if kind is message.kind else 0)
            mark.card_shown(is_final=True)

    def add_note(self, note: Note) -> None:
        self._notes.append(note)

    def note_reminder(self, user_id: int, message_id: int) -> None:
        self.reminded[user_id] = message_id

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
            if any(map(_is_verdict, self._mark.untold)):
                return Urgency.VERDICT
            return Urgency.AWAITED if prompt or self.owes else None
        if kind is MessageKind.RECAP:
            return Urgency.SPARE
        return Urgency.AWAITED if kind else None

    def compose(self, *, prompt: bool, stalled: bool) -> Draft:
        untold, kind = self._mark.untold, self._next_kind() or MessageKind.UPDATE
        if stalled:
            return Draft(MessageKind.STALL, (), False, self._notes[0], self._refused_for)
        if kind is MessageKind.UPDATE and not (untold or prompt):
            return Draft(kind, (), False, self._notes[0], self._refused_for)
        if kind is not MessageKind.UPDATE and kind is not MessageKind.ENDING:
            return Draft(kind, refused_for=self._refused_for)
        count = self._count_before_reaction()
        if untold and not count:
            return Draft(MessageKind.REACTION, untold[:1])
        count = self._count_that_fits(count)
        count = self._count_up_to_question(self._count_for_retry(count), prompt=prompt)
        if not any(type(update.item) is Ended for update in untold[:count]):
            kind = MessageKind.UPDATE
        prompt = prompt and not opens_a_turn(untold[count:])
        return Draft(kind, untold[:count], prompt, refused_for=self._refused_for)

    def with_bookmark(self, step: Step) -> Step:
        """Let a word's step carry the bookmark of its own announcement, which saves a write."""
        is_word = type(step.events[0]) is Accepted and type(step.events[-1]) is TurnOpened
        is_next = self.delivery is Delivery.IDLE and not self.owes
        if not (is_word and is_next) or self._record.answers_with_reactions:
            return step
        self._saved_with_step = (self._record.steps + 1, max(self._mark.said_id, step.cursor))
        return step._replace(said_id=self._saved_with_step[1])

    def not_stored(self) -> None:
        self._saved_with_step = (0, 0)

    def begin(self, draft: Draft) -> bool:
        """Open a send. This gives True if the bookmark has to be stored first."""
        record, mark = self._record, self._mark
        is_retry = self.delivery is Delivery.UNSENT  # It has to keep its nonce.
        mark.begin_send(draft, 0 if is_retry else max(record.cursor, record.id))
        self._go(Delivery.SENDING)
        self.draft = draft
        is_owed = draft.kind is not MessageKind.REACTION and mark.sending is not None
        return is_owed and (mark.sending_to, mark.said_id) != self._saved_with_step

    def is_open_send(self, message: Message) -> bool:
        is_open = self.delivery is not Delivery.IDLE
        return is_open and message.kind is self.draft.kind and message.id > self._mark.said_id

    def confirm(self, message_id: int) -> Draft:
        """The open send arrived or, with an id of 0, is given up."""
        draft, self._refused_for = self.draft, None
        self._go(Delivery.IDLE)
        self._mark.confirm(draft, message_id)
        if self._notes and self._notes[0] is draft.note:
            del self._notes[0]
            if draft.note.is_reminder:
                self.note_reminder(draft.note.user, message_id)
        return draft

    def may_have_arrived(self) -> None:
        """Nobody sees a reaction twice, so only a message has to be looked for."""
        self._go(Delivery.IDLE if self.draft.kind is MessageKind.REACTION else Delivery.IN_DOUBT)

    def send_again(self, *, halved: bool = False, refused_for: Problem | None = None) -> None:
        self._go(Delivery.UNSENT)
        self._refused_for = refused_for or self._refused_for
        if halved:
            updates = self.draft.updates
            self.draft = self.draft._replace(updates=updates[: len(updates) // 2])

    def answer_in_words(self, *, always: bool) -> None:
        """A reaction was refused: for this one message, or always for its author."""
        update = self.draft.updates[0]
        assert isinstance(update.item, Accepted)
        key = update.item.seat if always else update.message_id
        self._in_words = (*self._in_words[-REMEMBERED:], key)
        self._go(Delivery.IDLE)

    def _go(self, delivery: Delivery) -> None:
        self.delivery = transition(self.delivery, delivery)

    def _next_kind(self) -> MessageKind | None:
        record, play = self._record, self._record.play
        if not play.ended:
            needs_card = record.card_id is None and not play.started
            return MessageKind.CARD if needs_card else MessageKind.UPDATE
        if not play.started:  # A lobby's card says that it has closed, but a reason may be owed.
            reasons = (each for each in self._mark.untold if type(each.item) is not Ended)
            return MessageKind.UPDATE if any(map(_is_verdict, reasons)) else None
        if closing := record.closing_messages:
            return next((kind for kind in closing if kind not in self._mark.posted), None)
        return MessageKind.UPDATE if self._mark.untold else None

    def _count_before_reaction(self) -> int:
        """How many updates come before the first word that gets a reaction, and no message."""
        untold, count = self._mark.untold, len(self._mark.untold)
        reacts = self._record.answers_with_reactions and self._record.channel.may_react
        if not reacts or self.delivery is not Delivery.IDLE:
            return count
        if count > MOST_REACTIONS or any(map(_is_verdict, untold[FEW_REACTIONS + 1 :])):
            return count
        return next((n for n, each in enumerate(untold) if self._takes_reaction(each)), count)

    def _count_that_fits(self, count: int) -> int:
        items = (update.item for update in self._mark.untold[:count])
        ends = (n for n, item in enumerate(items, 1) if getattr(item, "ends_a_message", False))
        return next(ends, count)

    def _count_for_retry(self, count: int) -> int:
        """A retry has the same nonce, so Discord may drop it. It must hold no further step."""
        untold = self._mark.untold
        if self.delivery is Delivery.UNSENT and any(map(_is_worth_saying, self.draft.updates)):
            count = min(count, len(self.draft.updates))
        while 0 < count < len(untold) and untold[count].step == untold[count - 1].step > 0:
            count += 1
        return count

    def _count_up_to_question(self, count: int, *, prompt: bool) -> int:
        """A question of this turn has buttons, so it gets a message to itself."""
        play, untold = self._record.play, self._mark.untold
        for number, update in enumerate(untold[:count]):
            if _is_question(update) and update.turn == play.turn and not play.ended:
                has_to_wait = prompt or any(map(_is_worth_saying, untold[:number]))
                return number if has_to_wait else number + 1
        return count

    def _takes_reaction(self, update: Update) -> bool:
        word, language = update.item, self._record.play.language
        if type(word) is not Accepted or word.by_command:
            return False
        if word.typed and language.readings and language.readings(language.key(word.typed))[1:]:
            return False  # A reaction would not say which reading was taken.
        return update.message_id not in self._in_words and word.seat not in self._in_words


def opens_a_turn(updates: Sequence[Update]) -> bool:
    return any(type(update.item) is TurnOpened for update in updates)


def _is_verdict(update: Update) -> bool:
    return isinstance(update.item, Event) and update.item.is_verdict


def _is_question(update: Update) -> bool:
    return isinstance(update.item, Event) and update.item.is_question


def _is_worth_saying(update: Update) -> bool:
    return not (type(update.item) is TurnOpened or _is_question(update))
