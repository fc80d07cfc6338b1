"""Joins the parts. Its driver pulls what is due, and reports how each task went."""

import math

from bot.table import lobby
from bot.table.chain_judge import ChainJudge
from bot.table.inbox import Inbox
from bot.table.inputs import Message, Source
from bot.table.judge import Judge
from bot.table.outbox import Outbox
from bot.table.outgoing import Draft, MessageKind, Note, Outage, Problem, Task, Urgency
from bot.table.record import Record, Step
from bot.table.states import Delivery, Feed, Phase, Turn
from bot.table.turn_timer import TurnTimer
from referee import computer
from referee.chain import Fault
from referee.events import Accepted, Ended, Ending, Event, Reminded, TurnOpened, UnknownWord

FIRST_AND_LONGEST_RETRY = {Task.SAVE: (0.25, 4)}
# After this many tries, players are told why nothing happens.
QUIET_TRIES = 4
# An alarm this late means that the process stood still.
PAUSE = 3
# A send that takes this long is as good as failing.
STUCK = 2
TICK = 0.001


class Table:
    def __init__(self, record: Record, now: float, *, restored: bool = False) -> None:
        self.record = record
        self.game = record.game
        self.inbox = Inbox(record)
        self.timer = TurnTimer(record)
        self.outbox = Outbox(record)
        judge = ChainJudge if self.game.options.endless else Judge
        self.judge = judge(record, self.inbox, self.timer, self.outbox)
        self.card_shown = self.card_state if record.bookmark.card_is_final else None
        self._judging: Message | None = None
        self._retries: dict[Task, tuple[int, float]] = {}
        self._stuck_at = math.inf
        if restored:
            self.inbox.away()
            self.timer.ask(surprise=True)
            if self.outbox.has_prompt_in_doubt:
                self.timer.advance(Turn.UNPROMPTED, Turn.PROMPTING)
            elif self.game.started and all(type(n.item) is not TurnOpened for n in record.untold):
                self._prompted(record.bookmark.prompt_id, now)

    @property
    def card_state(self) -> object:
        game = self.game
        return game.started or (game.ended, game.options, game.awaited, *self.record.users)

    @property
    def is_stalled(self) -> bool:
        """The disk takes no writes."""
        return bool(self._retries) and Task.SAVE in self._retries

    def show_card(self, state: object) -> None:
        self.card_shown, self.record.bookmark.card_is_final = state, state is True
        self.done(Task.SHOW_CARD)

    def move_to(self, thread_id: int) -> None:
        """Settle where the game is played. With 0 it stays put."""
        record = self.record
        record.home_id, record.channel_id = record.channel_id, thread_id or record.channel_id
        if not thread_id:
            self.outbox.tell(Problem.NO_THREAD)

    def resumed(self, now: float) -> None:
        """The gateway has replayed what was said while it was down."""
        if self.inbox.feed is Feed.DEAF and self.timer.time_left(now) == 0:
            self.inbox.begin_outage()
        self.inbox.resumed()

    # Steps: the driver stores each one, then calls `saved` or `unsaved`

    def next_step(self, now: float) -> Step | None:
        record, inbox = self.record, self.inbox
        while message := inbox.take():
            if message.kind:
                self._hear_own(message, now)
            elif message.text and record.phase is Phase.PLAYING:
                if now > self._stuck_at:
                    self.timer.hide()
                self._judging = message
                if events := self.judge.rule(message):
                    step = record.step_for(events, message.id, now)
                    if not self.game.options.endless:
                        return step if inbox.outage else self.outbox.ahead(step)
                    is_new = not record.seat_of(message.author)
                    return step._replace(users=[*record.users, message.author]) if is_new else step
        self._judging = None
        if self.is_stalled:  # an empty step, only to see whether the disk is back
            return None if self._must_wait(Task.SAVE, now) else record.step_for((), None, now)
        phase = record.phase
        if phase is not Phase.PLAYING and inbox.is_reading and not self.outbox.is_doubting():
            inbox.begin_read()
            inbox.read((), is_last=True)
        if inbox.feed not in (Feed.LIVE, Feed.UNSURE):
            return None
        if phase is Phase.LOBBY and lobby.is_ready(record):
            return lobby.start(record, record.users, None, now)
        events = self._end_outage(inbox.outage, now) if inbox.outage else []
        if inbox.feed is Feed.LIVE and not self.outbox.owes:
            record.bookmark.seen_id = max(record.bookmark.seen_id, inbox.newest)
        if phase is not Phase.ENDED and (events := events or self._ring(now)):
            return record.step_for(events, None, now)
        return None

    def saved(self, step: Step) -> None:
        message, self._judging, asked = self._judging, None, self.game.demand
        self._retries.pop(Task.SAVE, None)
        self.record.apply(step)
        first, last = (step.events[0], step.events[-1]) if step.events else (None, None)
        is_endless = self.game.options.endless
        if message and self.inbox.outage and isinstance(first, Accepted) and not is_endless:
            self.inbox.outage.counted.append(first)
        if isinstance(last, TurnOpened) or (is_endless and isinstance(first, Accepted)):
            if message:
                self.inbox.turn_passed()
            self.outbox.new_turn()
            self.judge.new_turn()
        if isinstance(last, TurnOpened):
            # Only a word that we heard as it was said tells the next player that it is their turn.
            heard = message and message.source is Source.LIVE and isinstance(first, Accepted)
            self.timer.ask(surprise=not heard and self.game.turn > 1)
            if last.demand.on_letters != asked.on_letters:
                self.timer.hide()
            self.judge.recall_early_word()
        elif isinstance(last, UnknownWord):
            self.timer.hold(step.cursor)
            self.timer.hide()
        elif isinstance(last, Ended) and not self.outbox.is_doubting():
            self._retries.pop(Task.READ, None)

    def unsaved(self, now: float, problem: Problem | None) -> None:
        """With no `problem`, the disk is only busy, and the message is judged again later."""
        message, self._judging = self._judging, None
        self.outbox.not_stored()
        if message and problem:
            self.record.cursor = max(self.record.cursor, message.id)
            self.outbox.tell(problem)
            self.timer.ask(surprise=True)
            return
        if message:
            self.inbox.put(message)
        self.inbox.begin_outage()
        if not self._must_wait(Task.SAVE, now) and self._retry(Task.SAVE, now) == QUIET_TRIES:
            self.outbox.add_note(Note(problem if problem is Problem.APOLOGY else Problem.PAUSED))

    def _end_outage(self, outage: Outage, now: float) -> list[Event]:
        if self.outbox.delivery in (Delivery.SENDING, Delivery.IN_DOUBT) and outage.counted:
            return []
        self.inbox.outage = None
        if self.record.phase is Phase.PLAYING:
            if not (
                self.game.options.endless or outage.counted or outage.passed or self.outbox.owes
            ):
                if self.timer.idle_at <= now:
                    return [Ended(Ending.IDLE)]
                if not self.game.is_timed:
                    return []
            if outage.counted or outage.passed or self.game.is_timed:
                self.record.active_at = now
                self.outbox.tell(outage)
                self.timer.ask(surprise=True)
        return []

    def _ring(self, now: float) -> list[Event]:
        game, timer, inbox = self.game, self.timer, self.inbox
        if inbox.outage:
            return []
        if timer.turn is Turn.EXPIRED:
            if game.is_timed:
                return game.slip(Fault.OUT_OF_TIME)
            timer.advance(Turn.EXPIRED, Turn.RUNNING)
            return [Ended(Ending.IDLE) if game.reminded else Reminded()]
        if timer.rings_at > now + TICK:
            return []
        if not game.started:
            return [Ended(Ending.IDLE)]
        if game.is_computer(game.seat):
            return computer.move(game)
        if game.is_timed and now > timer.rings_at + PAUSE:
            inbox.begin_outage()
            inbox.fall_behind()
        elif inbox.feed is Feed.UNSURE and not game.is_timed:
            inbox.fall_behind()
        else:
            timer.advance(Turn.RUNNING, Turn.OVERDUE)
        return []

    # Requests: the driver makes one at a time

    def due(self, now: float) -> tuple[Task, Urgency] | None:
        record, inbox, doubt = self.record, self.inbox, self.outbox.is_doubting()
        if inbox.feed is Feed.AWAY:
            return None
        if doubt or inbox.is_reading or self.timer.turn in (Turn.OVERDUE, Turn.CHECKING):
            if self._must_wait(Task.READ, now) or (doubt and self._must_wait(Task.SAY, now)):
                return None
            if record.phase is not Phase.ENDED or doubt:
                is_quiet = inbox.outage and not inbox.waiting and not self.outbox.owes
                return Task.READ, Urgency.CATCHING_UP if is_quiet else Urgency.AWAITED
        if record.home_id is None and record.phase is Phase.PLAYING:
            wait = self._must_wait(Task.OPEN_THREAD, now)
            return None if wait else (Task.OPEN_THREAD, Urgency.AWAITED)
        urgency = self.outbox.urgency(prompt=self._wants_prompt, stalled=self.is_stalled)
        wants_card = self.card_shown != self.card_state and record.card_id
        if urgency is not None and not (wants_card and urgency is Urgency.SPARE):
            return None if self._must_wait(Task.SAY, now) else (Task.SAY, urgency)
        if wants_card:
            return None if self._must_wait(Task.SHOW_CARD, now) else (Task.SHOW_CARD, Urgency.SPARE)
        is_done = record.phase is Phase.ENDED and self.outbox.delivery is not Delivery.SENDING
        return (Task.CLOSE, Urgency.SPARE) if is_done and not self.is_stalled else None

    def wake_at(self, now: float) -> float:
        is_running = self.inbox.is_live and self.record.phase is not Phase.ENDED
        alarm = self.timer.rings_at if is_running else math.inf
        for _, retry_at in self._retries.values():
            alarm = min(alarm, retry_at) if retry_at > now + TICK else alarm
        return alarm

    def done(self, task: Task) -> None:
        self._retries.pop(task, None)

    def failed(self, task: Task, now: float) -> None:
        """It may work later. A send may even have arrived."""
        self._retry(task, now)
        if task is Task.SAY and self.outbox.delivery is Delivery.SENDING:
            self.outbox.failed()
            self.timer.hide()
        elif task is Task.READ and self.timer.turn is Turn.CHECKING and self.game.is_timed:
            self.outbox.tell(Problem.CLOCK_RESTARTED)
            self.timer.ask(surprise=False)

    def begin_read(self) -> tuple[int, int]:
        """The channel to read, and the id to read after."""
        record, doubt = self.record, self.outbox.is_doubting()
        self.inbox.begin_read()
        if not self.inbox.read_to:
            self.timer.advance(Turn.OVERDUE, Turn.CHECKING)
        after = max(record.cursor, record.id)
        if doubt:
            said = record.bookmark.said_id
            after = min(after, said) if record.phase is Phase.PLAYING else said
        return self.place_of(doubt), max(after, self.inbox.read_to)

    def read(self, page: list[Message], *, is_last: bool) -> None:
        self.inbox.read(page, is_last=is_last)
        if is_last:
            self.timer.advance(Turn.CHECKING, Turn.EXPIRED)
            if self.outbox.is_doubting() and not any(
                map(self.outbox.is_open_send, self.inbox.waiting)
            ):
                self.not_sent(Delivery.IN_DOUBT)

    def place_of(self, kind: MessageKind | None) -> int:
        at_home = kind in (MessageKind.CARD, MessageKind.RESULT) and self.record.home_id
        return at_home or self.record.channel_id

    def compose(self, most: int | None = None) -> Draft:
        return self.outbox.compose(prompt=self._wants_prompt, stalled=self.is_stalled, most=most)

    def begin_send(self, draft: Draft, now: float) -> bool:
        """True if the bookmark has to be stored first."""
        if draft.prompt:
            self.timer.advance(Turn.UNPROMPTED, Turn.PROMPTING)
        self._stuck_at = now + STUCK
        return self.outbox.begin(draft)

    def sent(self, message_id: int, now: float) -> None:
        """Discord confirmed the open send, or with 0 it is given up."""
        if self.outbox.delivery is Delivery.IDLE:
            return  # its echo came first
        self._stuck_at = math.inf
        self.done(Task.SAY)
        draft = self.outbox.confirm(message_id)
        if draft.kind is MessageKind.CARD:
            self.card_shown = None
        if draft.prompt and self.timer.turn is Turn.PROMPTING:
            self._prompted(message_id, now)
        if not self.outbox.owes and not self._wants_prompt:
            self.timer.all_said(message_id or self.inbox.newest)

    def not_sent(self, source: Delivery) -> None:
        self.outbox.advance(source, Delivery.UNSENT)
        self.timer.advance(Turn.PROMPTING, Turn.UNPROMPTED)

    def refused(self, draft: Draft, excuse: Problem, now: float) -> None:
        """Discord will not take the open send as it is."""
        self.timer.hide()
        if draft.excuse and not (draft.updates or draft.prompt):
            self.sent(0, now)
            return
        self.outbox.excuse = excuse
        self.not_sent(Delivery.SENDING)
        if draft.excuse:
            self._retry(Task.SAY, now)

    @property
    def _wants_prompt(self) -> bool:
        return self.timer.turn is Turn.UNPROMPTED and self.record.phase is Phase.PLAYING

    def _hear_own(self, message: Message, now: float) -> None:
        if self.outbox.is_open_send(message):
            self.sent(message.id, now)
        if self.outbox.delivery is Delivery.IDLE:
            self.record.bookmark.said_id = max(self.record.bookmark.said_id, message.id)
        if self.inbox.outage and message.source is Source.FOUND and message.id > self.record.cursor:
            self.inbox.outage.passed.clear()  # they were answered before the outage

    def _prompted(self, message_id: int, now: float) -> None:
        self.timer.prompted(message_id, now)
        if self.record.awaiting_prompt:
            self.record.bookmark.prompt_id = message_id
            self.record.open_turn(message_id)
        self.judge.recall_early_word()

    def _must_wait(self, task: Task, now: float) -> bool:
        return task in self._retries and now + TICK < self._retries[task][1]

    def _retry(self, task: Task, now: float) -> int:
        tries = self._retries.get(task, (0, 0))[0]
        first, longest = FIRST_AND_LONGEST_RETRY.get(task, (1, 60))
        self._retries[task] = tries + 1, now + min(first * 2 ** min(tries, 8), longest)
        return tries + 1
