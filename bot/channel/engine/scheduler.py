"""Chooses a table's next request, takes in how it went, and spaces out the retries."""

import math

from bot.channel.engine.inbox import Inbox
from bot.channel.engine.inputs import (
    CardShown,
    Connection,
    Deleted,
    HistoryPage,
    Message,
    Response,
    Sent,
    Setback,
    ThreadOpened,
)
from bot.channel.engine.outbox import Outbox, opens_a_turn
from bot.channel.engine.outgoing import MessageKind, Problem, Request, Task
from bot.channel.engine.record import Record
from bot.channel.engine.states import Delivery, Feed, Turn
from bot.channel.engine.turn_timer import TurnTimer
from bot.platform.urgency import Urgency

# A send that takes this many seconds is as good as failing.
STUCK = 2
TICK = 0.001


class Scheduler:
    """The part of a table that knows which request is open, and which have to wait."""

    def __init__(self, record: Record, inbox: Inbox, timer: TurnTimer, outbox: Outbox) -> None:
        self._record, self._inbox, self._timer, self._outbox = record, inbox, timer, outbox
        self._card_shown: object = None
        self.lost: Connection | None = None
        self._task = Task.SAY
        self._retries: dict[Task, tuple[int, float]] = {}
        self._stuck_at = math.inf

    def resume(self, now: float) -> None:
        """Work out, after a restart, whether the player on turn was already asked."""
        record = self._record
        self._timer.prompt_again(surprise=True)
        is_told = record.play.started and not opens_a_turn(record.bookmark.untold)
        if is_told or (self._outbox.in_doubt and self._outbox.draft.prompt):
            self._timer.go(Turn.PROMPTING)
        if is_told:
            self._prompted(record.bookmark.prompt_id, now)

    @property
    def is_stalled(self) -> bool:
        """Whether the database takes no writes."""
        return Task.SAVE in self._retries

    def is_stuck(self, now: float) -> bool:
        return now > self._stuck_at

    def due(self, now: float) -> tuple[Task, Urgency] | None:
        wanted = self._wanted()
        if not wanted or self.must_wait(wanted[0], now):
            return None
        is_retry = wanted[0] is Task.READ and self._outbox.in_doubt
        return None if is_retry and self.must_wait(Task.SAY, now) else wanted

    def begin(self, now: float) -> Request | None:
        record, outbox, timer = self._record, self._outbox, self._timer
        if not (due := self.due(now)) or due[0] is Task.CLOSE:
            return None
        self._task = due[0]
        if self._task is Task.SAY:
            draft = outbox.compose(prompt=self._wants_prompt, stalled=self.is_stalled)
            if draft.prompt:
                timer.go(Turn.PROMPTING)
            self._stuck_at, save_first = now + STUCK, outbox.begin(draft)
            return Request(*due, record.channel_for(draft.kind), 0, draft, outbox.nonce, save_first)
        if self._task is not Task.READ:
            return Request(*due, record.channel_for(MessageKind.CARD))
        if timer.turn is Turn.OVERDUE and not self._inbox.page_end:
            timer.go(Turn.CHECKING)
        after = self._inbox.begin_read(self._read_from())
        return Request(*due, record.channel_for(outbox.in_doubt), after)

    def finish(self, outcome: Response, now: float) -> None:
        record = self._record
        match outcome:
            case Sent():
                self._sent(outcome.message_id, now)
            case HistoryPage():
                self._read(outcome)
            case CardShown(state, message_id):
                if message_id and record.card_id is None:
                    self._sent(message_id, now)
                self._card_shown = state
                record.bookmark.card_shown(is_final=state is True)
                self.succeeded(Task.SHOW_CARD)
            case ThreadOpened(thread_id):
                record.move_to(thread_id)
                if not thread_id:
                    self._outbox.tell(Problem.NO_THREAD)
            case Deleted(message_id):
                record.bookmark.deleted(message_id)
                self.succeeded(Task.DELETE)
            case Setback() if self._task is not Task.SAY:
                self._failed(now)
            case Setback() if self._outbox.delivery is Delivery.SENDING:
                self._not_sent(outcome, now)

    def lose_channel(self, how: Connection) -> None:
        """The table ends its game with nobody out, and stays open until that is stored."""
        self.lost = how
        if self._outbox.in_doubt:
            self._send_again()

    def saw_own(self, message: Message, now: float) -> None:
        """One of the bot's own messages showed in the channel, perhaps before its send returned."""
        if self._outbox.is_open_send(message):
            self._sent(message.id, now)
        if self._outbox.delivery is Delivery.IDLE:
            self._record.bookmark.saw_own(message.id)

    def must_wait(self, task: Task, now: float) -> bool:
        return task in self._retries and now + TICK < self._retries[task][1]

    def retry(self, task: Task, now: float) -> int:
        """Wait twice as long as last time. This gives the number of tries so far."""
        tries = self._retries.get(task, (0, 0))[0]
        first, longest = (0.25, 4) if task is Task.SAVE else (1, 60)
        self._retries[task] = tries + 1, now + min(first * 2 ** min(tries, 8), longest)
        return tries + 1

    def retry_at(self, now: float) -> float:
        return min((at for _, at in self._retries.values() if at > now + TICK), default=math.inf)

    def succeeded(self, task: Task) -> None:
        self._retries.pop(task, None)

    @property
    def _wants_prompt(self) -> bool:
        return self._timer.turn is Turn.UNPROMPTED and self._record.is_playing

    def _wanted(self) -> tuple[Task, Urgency] | None:
        inbox, outbox, has_ended = self._inbox, self._outbox, self._record.play.ended
        if self.lost is Connection.LOST and has_ended:
            return Task.CLOSE, Urgency.SPARE
        if inbox.feed is Feed.AWAY or (self.lost and not has_ended):
            return None
        must_look = inbox.is_reading or self._timer.turn in (Turn.OVERDUE, Turn.CHECKING)
        if outbox.in_doubt or (must_look and not has_ended):
            is_quiet = inbox.outage and not inbox.waiting and not outbox.owes
            return Task.READ, Urgency.CATCHING_UP if is_quiet else Urgency.AWAITED
        return self._wanted_when_caught_up()

    def _wanted_when_caught_up(self) -> tuple[Task, Urgency] | None:
        record, outbox = self._record, self._outbox
        if record.home_id is None and record.is_playing:
            return Task.OPEN_THREAD, Urgency.AWAITED
        urgency = outbox.urgency(prompt=self._wants_prompt, stalled=self.is_stalled)
        may_change = record.card_id and not record.bookmark.card_is_final
        wants_card = may_change and self._card_shown != record.card_state
        if urgency is not None and not (wants_card and urgency is Urgency.SPARE):
            return Task.SAY, urgency
        if record.bookmark.stale:
            return Task.DELETE, Urgency.AWAITED
        if wants_card:
            return Task.SHOW_CARD, Urgency.SPARE
        is_done = record.play.ended and outbox.delivery is not Delivery.SENDING
        return (Task.CLOSE, Urgency.SPARE) if is_done and not self.is_stalled else None

    def _read_from(self) -> int:
        """The id after which the history has to be read."""
        record = self._record
        after, said = max(record.unheard_after, record.id), record.bookmark.said_id
        if self._outbox.in_doubt:
            after = min(after, said) if record.is_playing else said
        if self._inbox.has_gap and self._inbox.is_reading and record.is_playing:
            # The last words may have been edited or deleted meanwhile.
            shown = [word.message_id - 1 for word in record.last_words if word.message_id]
            after = min(after, max(record.moved_at, record.id), *shown)
        return after

    def _read(self, page: HistoryPage) -> None:
        self.succeeded(Task.READ)
        self._inbox.read(page)
        if page.is_last and self._timer.turn is Turn.CHECKING:
            self._timer.go(Turn.EXPIRED)
        is_found = any(map(self._outbox.is_open_send, self._inbox.waiting))
        if page.is_last and self._outbox.in_doubt and not is_found:
            self._send_again()

    def _sent(self, message_id: int, now: float) -> None:
        if self._outbox.delivery is Delivery.IDLE:
            return  # Its echo came first.
        self._stuck_at = math.inf
        self.succeeded(Task.SAY)
        draft = self._outbox.confirm(message_id)
        if draft.kind is MessageKind.CARD:
            self._card_shown = None
        if draft.prompt and self._timer.turn is Turn.PROMPTING:
            self._prompted(message_id, now)
        if not self._outbox.owes and not self._wants_prompt:
            self._timer.all_said(message_id or self._inbox.newest)

    def _failed(self, now: float) -> None:
        self.retry(self._task, now)
        if self._timer.turn is Turn.CHECKING and self._timer.is_timed:
            self._outbox.tell(Problem.CLOCK_RESTARTED)
            self._timer.prompt_again(surprise=False)

    def _not_sent(self, setback: Setback, now: float) -> None:
        outbox, draft = self._outbox, self._outbox.draft
        match setback:
            case Setback.DELAYED:
                self._timer.excuse_until_told()
            case Setback.FAILED:
                self.retry(Task.SAY, now)
                self._timer.excuse_until_told()
                outbox.may_have_arrived()
            case Setback.ALREADY_SAID:
                self._timer.prompt_failed()  # No clock may run without a prompt in the channel.
                self._sent(0, now)
                self._record.bookmark.change_nonce()
            case Setback.NO_REACTION | Setback.BLOCKED_BY_USER:
                outbox.answer_in_words(always=setback is Setback.BLOCKED_BY_USER)
            case Setback.NOT_SENT | Setback.TOO_LONG:
                self._send_again(halved=setback is Setback.TOO_LONG)
            case _ if draft.refused_for and not (draft.updates or draft.prompt):
                self._sent(0, now)  # It was refused twice, and nobody is owed it.
            case _:
                why = Problem.FILTERED if setback is Setback.FILTERED else Problem.APOLOGY
                self._timer.excuse_until_told()
                self._send_again(refused_for=why)
                if draft.refused_for:
                    self.retry(Task.SAY, now)

    def _send_again(self, *, halved: bool = False, refused_for: Problem | None = None) -> None:
        self._outbox.send_again(halved=halved, refused_for=refused_for)
        self._timer.prompt_failed()

    def _prompted(self, message_id: int, now: float) -> None:
        record = self._record
        self._timer.prompted(message_id, now)
        if record.awaiting_prompt:
            record.prompted(message_id)
        self._inbox.recall_early_words()
