"""The public face of a table."""

import math
from typing import NamedTuple

from bot.table import lobby
from bot.table.inbox import Inbox
from bot.table.inputs import Connection, Input, Message, NotStored, Present, Source
from bot.table.judge import Judge
from bot.table.outbox import FEW_REACTIONS, Outbox
from bot.table.outgoing import Note, Outage, Problem, Request, Task, Unsaved, Urgency
from bot.table.record import Record, Step
from bot.table.recovery import Recovery
from bot.table.scheduler import TICK, Scheduler
from bot.table.states import Delivery, Feed, Phase, Turn
from bot.table.turn_timer import TurnTimer
from referee import computer
from referee.chain import Fault
from referee.events import (
    Accepted,
    Ended,
    Ending,
    Event,
    Reminded,
    Returned,
    TurnOpened,
    UnknownWord,
)

# After this many failed writes, players are told why nothing happens.
QUIET_TRIES = 4
# An alarm that is this many seconds late means that the process stood still.
PAUSE = 3


class Status(NamedTuple):
    """What a command needs to know of a table, beyond what is stored."""

    time_left: float | None
    deadline: float
    """The time, by Discord's ids, after which a word or a vote is too late for this turn."""
    is_catching_up: bool
    is_sending: bool


class Table:
    """One channel's game. It takes messages and the time, and gives back steps and requests.

    Its driver repeats three things. It passes what happens to `receive`. It stores each
    `next_step`, and then calls `apply`. When something is `due`, it makes the `next_request`, and
    passes the outcome to `receive`. Only one request is open at a time.
    """

    def __init__(self, record: Record, now: float, *, restored: bool = False) -> None:
        self._record, self._game = record, record.game
        self._inbox, self._outbox, self._timer = Inbox(record), Outbox(record), TurnTimer(record)
        self._judge = Judge(record, self._inbox, self._timer, self._outbox)
        self._scheduler = Scheduler(record, self._inbox, self._timer, self._outbox)
        self._judging: Message | None = None
        self._recovery = Recovery(record, self._inbox, self._outbox, now if restored else 0)
        if restored:
            self._inbox.away()
            self._judge.recent.assume_deleted()
            self._scheduler.resume(now)

    def receive(self, event: Input, now: float) -> None:
        """Take in something that happened. Whatever follows from it comes out of `next_step`."""
        match event:
            case Message():
                self._inbox.put(event)
            case Connection.UNREADABLE | Connection.LOST:
                self._scheduler.lose_channel(event)
            case Connection():
                if self._inbox.feed is Feed.DEAF and self._timer.time_left(now) == 0:
                    self._inbox.begin_outage()
                self._inbox.connection_changed(event)
                if self._inbox.feed is Feed.AWAY:
                    self._judge.recent.assume_deleted()
            case Present():
                self._inbox.present(event.last_message_id)
            case Problem():
                self._outbox.tell(event)
            case NotStored():
                self._not_stored(event, now)
            case _:
                self._scheduler.finish(event, now)

    def next_step(self, now: float) -> Step | None:
        """Judge the waiting messages until one gives a change to store.

        This takes them from the inbox and may queue notes, but the game changes only in `apply`.
        """
        record, inbox, scheduler = self._record, self._inbox, self._scheduler
        if scheduler.lost and record.phase is not Phase.ENDED:
            ending = record.step_for([Ended(Ending.UNREACHABLE)], None, now)
            return None if scheduler.must_wait(Task.SAVE, now) else ending
        while message := inbox.take():
            if step := self._step_for(message, now):
                return step
        self._judging = None
        if scheduler.is_stalled:  # An empty step finds out whether the disk is back.
            return None if scheduler.must_wait(Task.SAVE, now) else record.step_for((), None, now)
        if inbox.feed not in (Feed.LIVE, Feed.UNSURE) or record.phase is Phase.ENDED:
            return None
        if record.phase is Phase.LOBBY and lobby.is_ready(record):
            return lobby.start(record, record.users, None, now)
        events = self._end_outage(inbox.outage, now) if inbox.outage else []
        if inbox.feed is Feed.LIVE and not self._outbox.owes:
            record.bookmark.seen_id = max(record.bookmark.seen_id, inbox.newest)
        events = events or self._time_passes(now)
        return record.step_for(events, None, now) if events else None

    def apply(self, step: Step) -> None:
        """Act on a step that is now stored. A command's step comes this way too."""
        record, inbox, timer = self._record, self._inbox, self._timer
        message, self._judging, asked = self._judging, None, self._game.demand
        record.apply(step)
        self._scheduler.succeeded(Task.SAVE)
        first, last = (step.events[0], step.events[-1]) if step.events else (None, None)
        is_word = bool(message) and isinstance(first, Accepted)
        if message and not is_word:
            inbox.turned_down(message)
        if inbox.outage and first:
            inbox.outage.mistakes.clear()
            if message and isinstance(first, Accepted):
                if first.replaces:
                    del inbox.outage.counted[-1:]
                inbox.outage.counted.append(first)
        if is_word or isinstance(last, TurnOpened):
            if message:
                inbox.turn_passed()
            self._judge.notes.new_turn()
        if isinstance(first, Accepted):
            self._judge.recent.word_counted()
        if isinstance(last, TurnOpened):
            # Only a word that we heard as it was said tells the next player that it is their turn.
            is_heard = message and message.source is not Source.HISTORY and not inbox.outage
            timer.prompt_again(surprise=not (is_word and is_heard) and self._game.turn > 1)
            if last.demand.on_letters != asked.on_letters:
                timer.excuse_until_told()
            inbox.recall_early_word()
        elif isinstance(last, Returned):
            timer.start_again(step.active_at)
        elif isinstance(last, UnknownWord):
            timer.hold(step.cursor)
            timer.excuse_until_told()
            if not self._game.is_timed:
                timer.start_again(step.active_at)

    def due(self, now: float) -> tuple[Task, Urgency] | None:
        """What the next request would be for, so that it can wait for its share of the budget."""
        return self._scheduler.due(now)

    def next_request(self, now: float) -> Request | None:
        """Begin the request that is due. A message says all that there is to say by now."""
        return self._scheduler.begin(now)

    def wake_at(self, now: float) -> float:
        """When time alone will next give a step or a request."""
        is_running = self._inbox.is_live and self._record.phase is not Phase.ENDED
        return min(self._timer.rings_at if is_running else math.inf, self._scheduler.retry_at(now))

    def status(self, now: float) -> Status:
        is_catching_up = bool(self._inbox.outage) or self._inbox.is_reading
        is_sending = self._outbox.delivery is not Delivery.IDLE
        return Status(self._timer.time_left(now), self._timer.deadline, is_catching_up, is_sending)

    def _step_for(self, message: Message, now: float) -> Step | None:
        record = self._record
        if message.kind:
            is_new = self._inbox.outage and self._recovery.is_not_stored(message)
            if not (step := self._recovery.step_announced_by(message, now) if is_new else None):
                self._scheduler.saw_own(message, now)
                self._judge.notes.saw_own(message)
            return step
        if record.phase is not Phase.PLAYING:
            return None
        if self._scheduler.is_stuck(now):
            self._timer.excuse_until_told()
        self._judging = message
        was_refused = self._inbox.outage and self._recovery.was_refused(message)
        if (events := [] if was_refused else self._judge.rule(message)) is None:
            return None
        step = record.step_for(events, message.id, now, message.author)
        if events and message.id < record.cursor:  # It came late, and its step has to name it.
            step = step._replace(cursor=message.id)
        return step if self._inbox.outage or not events else self._outbox.with_bookmark(step)

    def _not_stored(self, failure: NotStored, now: float) -> None:
        message, self._judging, problem = self._judging, None, failure.problem
        self._outbox.not_stored()
        if failure.is_answered:
            return
        if message and problem:
            self._record.cursor = max(self._record.cursor, message.id)
            self._inbox.turned_down(message)
            self._outbox.tell(Unsaved(message.author) if problem is Problem.UNSAVED else problem)
            self._timer.prompt_again(surprise=True)
            return
        if message:  # It is judged when the lock is gone, as a word that was missed.
            self._inbox.put(message)
        self._inbox.begin_outage()
        is_new_try = not self._scheduler.must_wait(Task.SAVE, now)
        if is_new_try and self._scheduler.retry(Task.SAVE, now) == QUIET_TRIES:
            self._outbox.add_note(Note(problem if problem is Problem.APOLOGY else Problem.PAUSED))

    def _end_outage(self, outage: Outage, now: float) -> list[Event]:
        game = self._game
        if game.mode.answers_with_reaction and len(outage.counted) <= FEW_REACTIONS:
            outage.counted.clear()  # Each gets its reaction.
        if self._outbox.is_on_its_way and outage.counted:
            return []
        self._inbox.outage = None
        has_words = outage.counted or outage.passed
        if game.started and not (has_words or self._outbox.owes) and self._timer.idle_at <= now:
            return [Ended(Ending.IDLE)]
        if has_words or game.is_timed:
            self._record.active_at = now
            self._outbox.tell(outage)
            self._timer.prompt_again(surprise=True)
        return []

    def _time_passes(self, now: float) -> list[Event]:
        game, timer, inbox = self._game, self._timer, self._inbox
        if inbox.outage:
            return []
        if timer.turn is Turn.EXPIRED:
            if game.is_timed:
                return game.slip(Fault.OUT_OF_TIME)
            timer.go(Turn.RUNNING)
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
            timer.go(Turn.OVERDUE)
        return []
