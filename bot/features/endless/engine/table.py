"""What an endless chain adds to a table: excuses, and the rule against playing twice in a row."""

from bot.channel.engine.inputs import Sign
from bot.channel.engine.judge import Heard, Judge
from bot.channel.engine.outgoing import NoteKind
from bot.channel.engine.record import Actor, Step
from bot.channel.engine.table import Table
from bot.channel.engine.turn_timer import TurnTimer
from bot.features.endless.engine import actions
from bot.features.endless.engine.record import ChainRecord
from bot.times import time_of
from referee.moves.rulings import is_talk
from referee.play.events import Ended, Ending, Event


class ChainJudge(Judge):
    """Judges the words of a crowd."""

    _record: ChainRecord

    def _out_of_turn(self, heard: Heard, *, is_meant: bool) -> list[Event] | None:
        if is_meant and not self._play.is_unknown(heard.reading.word):
            self.notes.add(NoteKind.TWICE, heard.message, word=heard.reading.word)
        return []

    def _unknown(self, heard: Heard) -> None:
        if self._play.link or not is_talk(self._play, heard.reading):
            self.notes.add(NoteKind.UNKNOWN, heard.message, word=heard.reading.word)

    def _convict(self, heard: Heard) -> list[Event]:
        message = heard.message
        if excuse := self._record.excuse_for(message.author, time_of(message.id)):
            self.notes.add(excuse, message, word=heard.reading.word)
            return []
        return super()._convict(heard)


class ChainTable(Table):
    """One channel's endless chain."""

    _record: ChainRecord
    timer_type, judge_type = TurnTimer, ChainJudge

    def first_step(self, at_id: int | None, now: float) -> Step | None:
        return actions.start(self._record, at_id, now)

    def _step_announced(self, sign: Sign, actor: Actor) -> Step | None:
        record = self._record
        if sign is Sign.UNDONE and (past := record.restorable(actor.now)):
            # The channel does not say which run it was, so it is taken to be the longest.
            return actions.restore(record, actor, past[0])
        if sign is Sign.PARDONED and (events := record.play.pardon()):
            return record.step_by(actor, events)
        if sign is Sign.ENDED:
            return record.step_for([Ended(Ending.STOPPED)], actor.id, actor.now)
        return None
