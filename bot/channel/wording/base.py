"""Puts what a table has to say into words. A game and a chain each add their own sentences."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from bot.channel.engine.outgoing import Draft, MessageKind, Note, Outage, Problem, Unsaved, Update
from bot.channel.engine.record import PARDON_SECONDS, Record
from bot.channel.wording import dead_ends, notes, turns
from bot.channel.wording import lines as events
from bot.channel.wording.words import masking
from bot.platform.buttons import Button
from bot.platform.content import Content, Line
from bot.platform.i18n import _, use_locale
from referee.play.events import Accepted, Pardoned, Slipped, TurnOpened


class Wording(ABC):
    """Makes the messages of one table, in the language that is played there."""

    channel_is_taken: ClassVar[str]
    """The refusal of anything else that is asked for in its channel."""
    pardon_action: ClassVar[str]

    def __init__(self, record: Record) -> None:
        self._record, self._play = record, record.play

    @abstractmethod
    def card(self) -> Content:
        """The first message, which shows the rules and the options."""

    @abstractmethod
    def status(self, time_left: float | None, now: float) -> Content: ...

    @abstractmethod
    def whose_turn(self) -> str:
        """Who is to play, and what is asked."""

    @abstractmethod
    def hints_left(self, left: int) -> str: ...

    def thread_name(self, *, with_host: bool) -> str:
        with use_locale(self._play.options.language):
            return _("Word chain")

    def render(self, draft: Draft, time_left: float | None, now: float) -> Content | None:
        """None if play has moved on, and left nothing in the draft that is worth saying."""
        with use_locale(self._play.options.language):
            if draft.refused_for:
                with masking():
                    message = self._content(draft, time_left, now)
                apology = [Line(notes.problem(draft.refused_for))] if message.text else []
                message = replace(message.after(apology), embed=None)
            else:
                message = self._content(draft, time_left, now)
            if draft.prompt and not self._record.channel.hears_words:
                message.text += f"\n{_(turns.USE_PLAY)}"
        return _notifying_the_away(message, draft.looking) if message.text else None

    @abstractmethod
    def _verdict(self, slip: Slipped, update: Update) -> str: ...

    @abstractmethod
    def _own_lines(self, item: object) -> list[Line]:
        """What is said of an event that a game and a chain do not tell alike."""

    @abstractmethod
    def _last_part(
        self, draft: Draft, words: list[Accepted], time_left: float | None, now: float
    ) -> Content:
        """What follows the lines: the latest words, and whatever is asked now."""

    def _content(self, draft: Draft, time_left: float | None, now: float) -> Content:
        if note := draft.note:
            return self._reminder(note) if note.is_reminder else self._note(note)
        if draft.kind is MessageKind.CARD:
            return self.card()
        lines, words = self._story(draft)
        message, undo = self._last_part(draft, words, time_left, now), self._play.undo
        if undo and any(update.item is undo.slip for update in draft.updates):
            numbers = (self._record.id, self._record.slip_id)
            button = Button(_("That was chat"), self.pardon_action, numbers, lasts=PARDON_SECONDS)
            message.buttons.append(button)
        if message.text and not self._play.ended:
            credits = dead_ends.credits(self._record, draft.updates)
            message.text = "\n".join([message.text, *credits])
        return message.after(lines) if lines else message

    def _story(self, draft: Draft) -> tuple[list[Line], list[Accepted]]:
        """A line for each thing that has happened, and the words that came after the last one."""
        lines, words = list[Line](), list[Accepted]()
        for update in self._worth_telling(draft.updates):
            if isinstance(update.item, Accepted):
                # An ending or its recap shows the whole chain anyway, but not what a word scored.
                is_shown_later = self._play.ended and not update.item.points
                words += [] if is_shown_later or draft.refused_for else [update.item]
            elif told := self._lines(update):
                lines += [Line(turns.accepted(self._play, words)), *told] if words else told
                words = []
        return lines, words

    def _worth_telling(self, updates: Sequence[Update]) -> Sequence[Update]:
        return updates

    def _lines(self, update: Update) -> list[Line]:
        match item := update.item:
            case Slipped():
                return [Line(self._verdict(item, update), [self._record.user_in(item.seat)])]
            case Pardoned():
                return [events.pardoned(self._record, item)]
            case TurnOpened(replaced=word):
                return [events.replaced(self._play, word)] if word else []
            case Outage():
                return events.caught_up(self._play, item.counted, [*item.passed.values()])
            case Unsaved():
                return [notes.unsaved(item.user_id)]
            case Problem():
                return [Line(notes.problem(item))]
        return self._own_lines(item)

    def _note(self, note: Note) -> Content:
        return notes.note(self._record, note, self.whose_turn())

    def _reminder(self, note: Note) -> Content:
        return notes.reminder(self._record, note, self.whose_turn())


def _notifying_the_away(message: Content, looking: frozenset[int]) -> Content:
    """Discord silences only whole messages. So if anyone is away, this pings only them."""
    if away := [user for user in message.pinged if user not in looking]:
        return replace(message, pings=away)
    return replace(message, silent=bool(message.pinged))
