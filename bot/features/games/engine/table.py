"""What a game adds to a table: a lobby, a clock, votes on unknown words, and computers."""

import math
from contextlib import suppress
from itertools import filterfalse

from bot.channel.engine.inputs import Connection, Input, Message, Sign, Source
from bot.channel.engine.judge import Heard, Judge
from bot.channel.engine.outgoing import NoteKind, Outage, Request
from bot.channel.engine.record import LOOK_UP, Actor, Step
from bot.channel.engine.scheduler import TICK
from bot.channel.engine.states import Feed, Turn
from bot.channel.engine.table import Table
from bot.errors import Refusal
from bot.features.games.engine import lobby, planned, roll_call
from bot.features.games.engine.alerts import Alerts
from bot.features.games.engine.clock import Clock
from bot.features.games.engine.record import GameRecord
from bot.times import time_of
from referee.chain import Fault
from referee.game import all_at_once, computer
from referee.game.events import Answered, Reminded, Returned
from referee.game.game import GamePlay
from referee.play.events import Ended, Ending, Event
from referee.words.dictionary import Vocabulary

# An alarm that is this many seconds late means that the process stood still.
PAUSE = 3


class GameJudge(Judge):
    """Judges the words of people who take turns."""

    _record: GameRecord
    _play: GamePlay
    _timer: Clock

    def _judge(self, heard: Heard) -> list[Event] | None:
        message, seat, _, on_turn = heard
        if self._play.mode.is_all_at_once:
            return self._in_a_round(heard)
        self._timer.heard(seat, message.id, is_waited_for=on_turn and not self._inbox.outage)
        events = super()._judge(heard)
        is_back = on_turn and self._play.reminded and message.id > self._record.bookmark.said_id
        # A message that was put back is judged later, so the cursor must not pass it.
        if is_back and not events and message not in self._inbox.waiting:
            return [Returned(seat)]
        return events

    def _in_a_round(self, heard: Heard) -> list[Event] | None:
        """Nobody is blamed and nothing is answered, so a missed word is taken like any other."""
        message, seat, reading, on_turn = heard
        if self._record.awaiting_prompt:
            return self._out_of_turn(heard, is_meant=False)
        events = [] if message.edited else all_at_once.hear(self._play, seat, reading)
        is_answer = Answered in map(type, events)
        if message.source is Source.HISTORY and message.id <= self._record.cursor:
            events = events if is_answer else []  # Anything else may have been judged before.
        if self._inbox.outage:
            return events or None
        if self._is_late(message):
            return None
        is_waited_for = on_turn and seat in self._play.seats and not is_answer
        self._timer.heard(seat, message.id, is_waited_for=is_waited_for)
        return events or None

    def _out_of_turn(self, heard: Heard, *, is_meant: bool) -> list[Event] | None:
        self._inbox.keep_early(heard.seat, heard.message)
        if is_meant and not self._was_beaten_to_it(heard):
            self.notes.add(NoteKind.OUT_OF_TURN, heard.message, seat=heard.seat)
        return None

    def _was_beaten_to_it(self, heard: Heard) -> bool:
        """Whether a teammate has only just taken the turn."""
        game, since = self._play, time_of(heard.message.id) - time_of(self._record.opened_at)
        mover = game.moves[-1].seat if game.moves and since <= LOOK_UP else heard.seat
        return mover != heard.seat and game.side_of(mover) == game.side_of(heard.seat)

    def _unknown(self, heard: Heard) -> None:
        game, word = self._play, heard.reading.word
        if game.options.topic:
            self.notes.add(NoteKind.TURNED_DOWN, heard.message, word=word)
        elif word in game.unknown_words:
            about = NoteKind.UNKNOWN if game.is_turned_down(word) else NoteKind.STILL_UNKNOWN
            self.notes.add(about, heard.message, word=word)

    def _edited_to(self, message: Message, word: str) -> None:
        record = self._record
        if word in self._play.unknown_words or message.id not in record.unknown_ids.values():
            super()._edited_to(message, word)
            return
        # An unknown word was mended. That is a new attempt, after all that was heard so far.
        record.note_unknown(word, message.id)
        newest = max(self._inbox.newest, record.cursor)
        self._inbox.put(Message(newest + 1, Source.LIVE, message.author, message.text))


class GameTable(Table):
    """One channel's game."""

    _record: GameRecord
    _timer: Clock
    timer_type, judge_type = Clock, GameJudge

    def __init__(self, record: GameRecord, now: float, *, restored: bool = False) -> None:
        super().__init__(record, now, restored=restored)
        self._alerts = Alerts(record, self._timer)

    def receive(self, event: Input, now: float) -> None:
        if event is Connection.RESUMED:
            self._come_back(now)
        super().receive(event, now)

    def next_request(self, now: float) -> Request | None:
        request = super().next_request(now)
        return request and request._replace(draft=self._alerts.begin(request.draft, now))

    def wake_at(self, now: float) -> float:
        is_running = self._inbox.is_live and not self._play.ended
        return min(super().wake_at(now), self._alerts.nudge_at if is_running else math.inf)

    def apply(self, step: Step, vocabulary: Vocabulary | None = None) -> None:
        super().apply(step, vocabulary)
        self._timer.see(step)

    def first_step(self, at_id: int | None, now: float) -> Step | None:
        record = self._record
        is_ready = roll_call.is_ready(record)
        return roll_call.start(record, record.users, at_id, now) if is_ready else None

    def _end_outage(self, outage: Outage, now: float) -> Step | None:
        self._come_back(now)
        return super()._end_outage(outage, now)

    def _come_back(self, now: float) -> None:
        """A roll call whose time ran out meanwhile is left overdue, so that it is made again."""
        if self._record.play.starts_at and now <= self._timer.rings_at + PAUSE:
            self._timer.restart_call(now)

    def _planned_step(self, now: float) -> Step | None:
        record, seconds_late = self._record, now - self._timer.rings_at
        if seconds_late < -TICK:
            return None
        if seconds_late > planned.TOO_LATE:
            return planned.call_off(now)
        if not record.play.awaited:
            return planned.call(record, now)
        if seconds_late > PAUSE:
            return planned.call_again(record, seconds_late, now)
        return planned.close_call(record, now)

    def _timed_step(self, now: float) -> Step | None:
        record = self._record
        if record.play.starts_at:
            return self._planned_step(now)
        if self._alerts.nudge_at <= now + TICK:
            self._outbox.add_note(self._alerts.nudge())
        if not (events := self._time_passes(now)):
            return None
        step = record.step_for(events, None, now)
        return step._replace(active_at=record.active_at) if events == [Reminded()] else step

    def _time_passes(self, now: float) -> list[Event]:
        game, timer, inbox = self._record.play, self._timer, self._inbox
        if game.mode.is_all_at_once and game.started:
            if ending := all_at_once.ending(game):
                return ending
            if timer.turn is Turn.EXPIRED or not all_at_once.waited_for(game):
                return all_at_once.close(game)
        if timer.turn is Turn.EXPIRED:
            return self._run_out()
        if timer.rings_at > now + TICK:
            return []
        if not game.started:
            return [Ended(Ending.IDLE)]
        if game.computer_on_turn:
            return computer.move(game)
        if game.is_timed and now > timer.rings_at + PAUSE:
            inbox.begin_outage()
            inbox.fall_behind()
        elif inbox.feed is Feed.UNSURE and not game.is_timed:
            inbox.fall_behind()
        else:
            timer.go(Turn.OVERDUE)
        return []

    def _run_out(self) -> list[Event]:
        game = self._record.play
        if not game.is_timed:
            self._timer.go(Turn.RUNNING)
            return [Ended(Ending.IDLE) if game.reminded else Reminded()]
        seat = next(filterfalse(game.is_computer, game.asked))
        slip, *following = game.slip(seat, Fault.OUT_OF_TIME)
        if self._timer.is_abandoned and not any(type(each) is Ended for each in following):
            following = game.abandon() or following
        return [slip, *following]

    def _step_before(self, own: Message, now: float) -> Step | None:
        """A computer's choice depends only on the game, so it is the same again."""
        record, game = self._record, self._record.play
        if own.signs and game.computer_on_turn and not game.ended:
            return record.step_for(computer.move(game), own.id, now)
        if ending := all_at_once.ending(game):
            return record.step_for(ending, own.id, now)
        return None

    def _step_announced(self, sign: Sign, actor: Actor) -> Step | None:
        record, game, events = self._record, self._record.play, list[Event]()
        seat = record.seat_for_word(actor.user)
        match sign:
            case Sign.JOINED if game.started:
                with suppress(Refusal):
                    return lobby.join_late(record, actor)
            case Sign.LEFT if game.started and record.seat_of(actor.user):
                events = game.leave(seat)
            case Sign.UNDONE if actor.user and game.before and game.moves[-1].seat == seat:
                events = game.challenge()
            case Sign.ROUND_CLOSED if game.on_turn:
                events = all_at_once.close(game)
            case Sign.PARDONED:
                events = game.pardon(by_self=len(game.people_playing()) == 1)
            case Sign.ENDED:
                events = game.stop(seat if record.has_sat(actor.user) else None)
        return record.step_for(events, actor.id, actor.now) if events else None
