"""The public face of a table."""

import math
from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from bot.channel.engine.inbox import Inbox
from bot.channel.engine.inputs import Connection, Input, Message, NotStored, Present, Sign, Source
from bot.channel.engine.judge import Judge
from bot.channel.engine.outbox import FEW_REACTIONS, Outbox
from bot.channel.engine.outgoing import Note, Outage, Problem, Request, Task, Unsaved
from bot.channel.engine.record import Actor, Record, Step
from bot.channel.engine.recovery import Recovery
from bot.channel.engine.scheduler import Scheduler
from bot.channel.engine.states import Delivery, Feed
from bot.channel.engine.turn_timer import TurnTimer
from bot.platform.urgency import Urgency
from referee.play.events import Accepted, Ended, Ending, TurnOpened
from referee.words.dictionary import Vocabulary

# After this many failed writes, players are told why nothing happens.
QUIET_TRIES = 4


class Status(NamedTuple):
    """What a command needs to know of a table, beyond what is stored."""

    time_left: float | None
    deadline: float
    """The time, by Discord's ids, after which a word or a vote is too late for this turn."""
    is_catching_up: bool
    is_sending: bool


class Table(ABC):
    """One channel's engine. It takes messages and the time, and gives back steps and requests.

    Its driver repeats three things. It passes what happens to `receive`. It stores each
    `next_step`, and then calls `apply`. When something is `due`, it makes the `next_request`, and
    passes the outcome to `receive`. Only one request is open at a time.
    """

    timer_type: ClassVar[type[TurnTimer]]
    judge_type: ClassVar[type[Judge]]

    def __init__(self, record: Record, now: float, *, restored: bool = False) -> None:
        self._record, self._play = record, record.play
        self._inbox, self._outbox = Inbox(record), Outbox(record)
        self._timer = self.timer_type(record)
        self._judge = self.judge_type(record, self._inbox, self._timer, self._outbox)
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
        if scheduler.lost and not self._play.ended:
            ending = record.step_for([Ended(Ending.UNREACHABLE)], None, now)
            return None if scheduler.must_wait(Task.SAVE, now) else ending
        while message := inbox.take():
            if step := self._step_for(message, now):
                return step
        self._judging = None
        if scheduler.is_stalled:  # An empty step finds out whether the disk is back.
            return None if scheduler.must_wait(Task.SAVE, now) else record.step_for((), None, now)
        if inbox.feed not in (Feed.LIVE, Feed.UNSURE) or self._play.ended:
            return None
        return self._step_with_no_message(now)

    def apply(self, step: Step, vocabulary: Vocabulary | None = None) -> None:
        """Act on a step that is now stored. A command's step comes this way too."""
        message, self._judging, asked = self._judging, None, self._play.demand
        self._record.apply(step, vocabulary)
        self._scheduler.succeeded(Task.SAVE)
        first, last = (step.events[0], step.events[-1]) if step.events else (None, None)
        word = first if message and isinstance(first, Accepted) else None
        if message and not word:
            self._inbox.turned_down(message)
        if self._inbox.outage and first:
            self._inbox.outage.move_on(word)
        if word or isinstance(last, TurnOpened):
            self._end_turn(message)
        if isinstance(first, Accepted):
            self._judge.recent.word_counted()
        if isinstance(last, TurnOpened):
            self._open_turn(message if word else None, last.demand.on_letters != asked.on_letters)

    def due(self, now: float) -> tuple[Task, Urgency] | None:
        """What the next request would be for, so that it can wait for its share of the budget."""
        return self._scheduler.due(now)

    def next_request(self, now: float) -> Request | None:
        """Begin the request that is due. A message says all that there is to say by now."""
        return self._scheduler.begin(now)

    def wake_at(self, now: float) -> float:
        """When time alone will next give a step or a request."""
        is_running = self._inbox.is_live and not self._play.ended
        return min(self._timer.rings_at if is_running else math.inf, self._scheduler.retry_at(now))

    def status(self, now: float) -> Status:
        is_catching_up = bool(self._inbox.outage) or self._inbox.is_reading
        is_sending = self._outbox.delivery is not Delivery.IDLE
        return Status(self._timer.time_left(now), self._timer.deadline, is_catching_up, is_sending)

    @abstractmethod
    def first_step(self, at_id: int | None, now: float) -> Step | None:
        """The step that starts play, if it can. With no id, its turn opens with its prompt."""

    @abstractmethod
    def _step_announced(self, sign: Sign, actor: Actor) -> Step | None:
        """The step that a line of the bot's announced, and that the database lacks."""

    def _step_before(self, own: Message, now: float) -> Step | None:
        """A step that has to have come before such a line, though no person's message caused it."""
        return None

    def _timed_step(self, now: float) -> Step | None:
        """The step that time alone has caused."""
        return None

    def _step_with_no_message(self, now: float) -> Step | None:
        inbox = self._inbox
        if not self._play.started and (start := self.first_step(None, now)):
            return start
        ending = self._end_outage(inbox.outage, now) if inbox.outage else None
        if inbox.feed is Feed.LIVE and not self._outbox.owes:
            self._record.bookmark.heard_up_to(inbox.newest)
        return ending if ending or inbox.outage else self._timed_step(now)

    def _end_turn(self, message: Message | None) -> None:
        if message:
            self._inbox.turn_passed()
        self._judge.notes.new_turn()

    def _open_turn(self, word: Message | None, has_new_demand: bool) -> None:
        # Only a word that we heard as it was said tells the next player that it is their turn.
        is_heard = word and word.source is not Source.HISTORY and not self._inbox.outage
        self._timer.prompt_again(surprise=not is_heard and self._play.turn > 1)
        if has_new_demand:
            self._timer.excuse_until_told()
        self._inbox.recall_early_words()

    def _step_for_own(self, own: Message, now: float) -> Step | None:
        if self._inbox.outage and self._recovery.is_not_stored(own):
            if step := self._step_before(own, now):
                self._inbox.put(own)
                return step
            if step := self._recovery.step_announced_by(own, now, self._step_announced):
                return step
        self._scheduler.saw_own(own, now)
        self._judge.notes.saw_own(own)
        return None

    def _step_for(self, message: Message, now: float) -> Step | None:
        record = self._record
        if message.kind:
            return self._step_for_own(message, now)
        if not record.is_playing:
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
            self._record.pass_over(message.id)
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

    def _end_outage(self, outage: Outage, now: float) -> Step | None:
        """Tell the channel what it has missed. This gives a step if play was left idle."""
        record, timer, outbox = self._record, self._timer, self._outbox
        if record.answers_with_reactions and len(outage.counted) <= FEW_REACTIONS:
            outage.leave_to_reactions()
        if outbox.is_on_its_way and outage.counted:
            return None
        self._inbox.end_outage()
        has_words = outage.counted or outage.passed
        is_idle = self._play.started and record.active_at + timer.idle_after <= now
        if is_idle and not (has_words or outbox.owes):
            return record.step_for([Ended(Ending.IDLE)], None, now)
        if has_words or timer.is_timed:
            record.wake(now)
            outbox.tell(outage)
            timer.prompt_again(surprise=True)
        return None
