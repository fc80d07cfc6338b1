"""What a game says, from its start to its ending."""

from collections.abc import Sequence
from dataclasses import replace

from bot.channel.engine.outgoing import Draft, MessageKind, Note, NoteKind, Update
from bot.channel.wording import signs, turns
from bot.channel.wording.base import Wording
from bot.channel.wording.lines import reason
from bot.channel.wording.words import shown
from bot.features.games.engine.alerts import GameNote
from bot.features.games.engine.record import GameRecord
from bot.features.games.engine.roll_call import seconds_to_answer
from bot.features.games.wording import cards, endings, prompts, rounds
from bot.features.games.wording.modes import wording_for
from bot.features.games.wording.modes.base import ModeWording
from bot.features.games.wording.players import player, who
from bot.platform.content import Content, Line
from bot.platform.i18n import N_, _, n_
from bot.platform.names import mention
from referee.game.events import (
    CalledOff,
    Joined,
    Left,
    Reminded,
    RollCall,
    RoundClosed,
    TooFewAnswered,
    UnknownWord,
    Withdrawn,
)
from referee.game.game import GamePlay
from referee.play.events import Accepted, Ending, Slipped, Started

PARDON = "pardon"


class GameWording(Wording):
    """Speaks to seated players, by name."""

    _record: GameRecord
    _play: GamePlay
    channel_is_taken = N_(
        "A game is already running here. `/status` shows it and `/stopgame` ends it; "
        "or start yours in another channel or thread."
    )
    pardon_action = PARDON

    def card(self) -> Content:
        return cards.card(self._record)

    def thread_name(self, *, with_host: bool) -> str:
        return cards.thread_name(self._record, with_host=with_host)

    def status(self, time_left: float | None, now: float) -> Content:
        if not self._play.started:
            return cards.open_lobby(self._record)
        return cards.status(self._record, time_left, now)

    def whose_turn(self) -> str:
        return prompts.whose_turn(self._record)

    def hints_left(self, left: int) -> str:
        return n_(
            "You have {n} hint left in this game.", "You have {n} hints left in this game.", left
        )

    @property
    def _mode(self) -> ModeWording:
        return wording_for(self._play.options)

    def _verdict(self, slip: Slipped, update: Update) -> str:
        why = reason(self._play, slip)
        return self._mode.verdict(self._record, slip, update.lives, why)

    def _own_lines(self, item: object) -> list[Line]:
        record = self._record
        match item:
            case Started():
                return [Line(f"🎬 **{_('Game on!')}** {self._mode.line_up(record)}", record.users)]
            case RoundClosed():
                return [Line(rounds.results(record, item.number))]
            case Left():
                return [Line(_left(record, item))]
            case Joined():
                return [Line(f"{signs.JOINED} {self._mode.joined(record, item)}")]
            case Withdrawn():
                text = _(
                    "Challenged: “{word}” is withdrawn, with no penalty. {name} plays again.",
                    word=shown(self._play, item.word),
                    name=who(record, item.seat),
                )
                return [Line(f"{signs.UNDONE} {text}")]
        return []

    def _last_part(
        self, draft: Draft, words: list[Accepted], time_left: float | None, now: float
    ) -> Content:
        record, game = self._record, self._play
        items = [update.item for update in draft.updates]
        if draft.kind is MessageKind.ENDING:
            last_words = [Line(turns.accepted(game, words))] if words else []
            return endings.ending(record).after(last_words)
        if draft.kind is MessageKind.RESULT:
            return endings.result(record)
        if not game.started:
            return self._in_lobby(items, now)
        if not draft.prompt:
            counted = Content(turns.accepted(game, words) if words else "")
            return self._question(draft, time_left, now) or counted
        if game.unknown_words and any(type(item) is Withdrawn for item in items):
            return prompts.unknown_word(record, next(iter(game.unknown_words)), time_left, now)
        prompt = self._mode.prompt(record, words, prompts.turn_and_clock(record, time_left, now))
        if prompts.is_stuck(game):
            prompt.buttons = [prompts.give_up_button(record)]
        return prompt

    def _in_lobby(self, items: Sequence[object], now: float) -> Content:
        record, game = self._record, self._play
        is_calling = game.awaited and not game.ended
        if is_calling and any(type(item) is RollCall and item.is_new for item in items):
            return cards.roll_call(record, now + seconds_to_answer(record))
        if CalledOff() in items:
            return cards.called_off(record)
        is_called_off = game.ended and game.ended.reason is not Ending.IDLE
        if TooFewAnswered() in items and not (is_calling or is_called_off):
            return cards.too_few(record)
        return Content()

    def _question(self, draft: Draft, time_left: float | None, now: float) -> Content | None:
        """What the last update asks of the players, if its turn is still on."""
        record, game = self._record, self._play
        if game.ended or not draft.updates or draft.updates[-1].turn != game.turn:
            return None
        match draft.updates[-1].item:
            case Joined():
                return Content(self.whose_turn())
            case UnknownWord(word=word):
                return prompts.unknown_word(record, word, time_left, now)
            case Reminded() if game.reminded:
                return prompts.idle_reminder(record)
        return None

    def _note(self, note: Note) -> Content:
        record = self._record
        if note.about is GameNote.NUDGE:
            return Content(f"👉 {self.whose_turn()}", turns.asked(record))
        if note.about is not NoteKind.OUT_OF_TURN:
            return super()._note(note)
        due = self._mode.asked(record)
        text = _("Not yet, {early}: we are waiting for {due}.", early=mention(note.user), due=due)
        return Content(f"✋ {text}", [note.user])

    def _reminder(self, note: Note) -> Content:
        return replace(super()._reminder(note), buttons=[prompts.give_up_button(self._record)])


def _left(record: GameRecord, event: Left) -> str:
    name = player(record, event.seat)
    if event.removed:
        return f"{signs.REMOVED} " + _("A moderator took {player} out of the game.", player=name)
    if event.absent:
        return f"{signs.IDLE} " + _("Playing on without {player}.", player=name)
    return f"{signs.LEFT} " + _("{player} left the game.", player=name)
