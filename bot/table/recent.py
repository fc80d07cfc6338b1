"""What the channel shows at the end of the chain, which is not always what counted."""

from collections.abc import Iterator
from itertools import pairwise

from bot.table.inputs import Message, Source, time_of
from bot.table.outbox import Outbox
from bot.table.record import LOOK_UP, Record
from referee.leads import Lead, LeadKind, leads_of, may_follow, other_readings
from referee.moves import corrected_word, read_for
from referee.remarks import is_close
from referee.words import Kind, Reading

MOST_MESSAGES = 50
LONGEST_MESSAGE = 100
MOST_EDITS = 3


class RecentMessages:
    """Keeps the short messages since the last word, and knows which words were edited or deleted.

    None of this is stored. After a gap it is read from the channel again. The messages are read
    as words only when someone is about to be blamed, so chat costs almost nothing.
    """

    def __init__(self, record: Record, outbox: Outbox) -> None:
        self._record, self._game, self._outbox = record, record.game, outbox
        self._messages: dict[int, Message] = {}
        # For each of the last words that has changed: its latest texts, or none if it is gone.
        self._changes: dict[int, tuple[str, ...]] = {}

    def see(self, message: Message) -> None:
        """Take in any message, edit or deletion, whoever it is from."""
        record, messages = self._record, self._messages
        if message.id > record.moved_at:
            if 0 < len(message.text) <= LONGEST_MESSAGE:
                messages[message.id] = message
            else:
                messages.pop(message.id, None)
            if len(messages) > MOST_MESSAGES:
                self._outbox.answers.pop(oldest := min(messages), None)
                del messages[oldest]
        elif any(word.message_id == message.id for word in record.last_words):
            if message.source is Source.DELETION:
                self._changes[message.id] = ()
            elif message.edited:
                earlier = self._changes.get(message.id, ())
                self._changes[message.id] = (message.text, *earlier)[:MOST_EDITS]
            elif message.source is Source.HISTORY:
                self._changes.pop(message.id, None)

    def word_counted(self) -> None:
        record, answers = self._record, self._outbox.answers
        self._messages = {id: m for id, m in self._messages.items() if id > record.moved_at}
        if answers or self._changes:
            self._outbox.answers = {id: answers[id] for id in answers if id > record.moved_at}
            kept = {word.message_id for word in record.last_words}
            self._changes = {id: texts for id, texts in self._changes.items() if id in kept}

    def assume_deleted(self) -> None:
        """Anything may change unseen, so a word is taken to be gone until the history shows it."""
        self._messages = {}
        self._changes = {w.message_id: () for w in self._record.last_words if w.message_id}

    def was_tagged(self, word: str) -> bool:
        """Whether someone who is on turn has just sent this word with a proxy bot's tag."""
        game, seat_of = self._game, self._record.seat_of
        own = [
            m
            for m in self._messages.values()
            if m.author and game.mode.is_on_turn(game, seat_of(m.author))
        ]
        return (
            bool(own)
            and word in max(own).text.lower()
            and read_for(game, max(own).text).kind is not Kind.WORD
        )

    def leads(self, message: Message) -> Iterator[Lead]:
        """The words besides the true last one that this message may have followed in good faith."""
        game, leads = self._game, list(self._changed())
        yield from self._races(message)
        yield from leads
        yield from other_readings(game)
        for other in sorted(m for m in self._messages.values() if m.id < message.id):
            reading = read_for(game, other.text)
            if self._is_correction(other, reading):
                found = leads_of(game, reading, LeadKind.CHANGED)
                yield from found
            elif self._was_passed_over(other) or may_follow(
                game, reading.word, self._starts([*leads, *self._races(other)])
            ):
                found = leads_of(game, reading, LeadKind.UNCOUNTED)
                # If it was edited, the bot may have answered an older text.
                answer_id = not other.edited and self._outbox.answers.get(other.id)
                was_warned = answer_id and time_of(message.id) - time_of(answer_id) >= LOOK_UP
                yield from () if was_warned or other.author == message.author else found
            else:
                continue
            leads += found  # One word that did not count is often answered by another.

    def _races(self, message: Message) -> Iterator[Lead]:
        """The words that were the last one a moment ago, back to the sender's own move."""
        seat = self._record.seat_for_word(message.author)
        for later, word in pairwise(reversed(self._record.last_words)):
            if (
                seat in (later.seat, word.seat)
                or time_of(message.id) - time_of(later.since) > LOOK_UP
            ):
                return
            if word.word or self._game.anyone_may_play:
                yield Lead(LeadKind.RACE, word.word, word.demand, word.position)

    def _changed(self) -> Iterator[Lead]:
        """The last word that is still in sight, as it now reads, unless that is the true one."""
        game, last_words = self._game, self._record.last_words
        for word in reversed(last_words):
            if word.message_id not in self._changes:
                if word is not last_words[-1]:
                    yield Lead(LeadKind.DELETION, word.word, word.demand)
                return
            readings = [read_for(game, text) for text in self._changes[word.message_id]]
            found = [leads_of(game, reading, LeadKind.CHANGED) for reading in readings]
            yield from (lead for leads in found for lead in leads)
            if found and found[0]:
                return
        if last_words:  # All that we know of are gone, so any word may be in sight.
            yield Lead(LeadKind.DELETION, "", game.demand)

    def _was_passed_over(self, message: Message) -> bool:
        """A chain goes on after many a mistake, so a word with the wrong link is followed too."""
        was_answered = message.id in self._outbox.answers or message.id == self._record.slip_id
        return self._game.anyone_may_play and was_answered

    def _is_correction(self, message: Message, reading: Reading) -> bool:
        game, seat = self._game, self._record.seat_for_word(message.author)
        if reading.kind is not Kind.WORD or game.last_word_of(seat) != game.chain.last:
            return False
        is_respelled = is_close(game.chain.last, reading.word) and not game.would_count(
            reading.word
        )
        return is_respelled or bool(corrected_word(game, seat, reading))

    def _starts(self, leads: list[Lead]) -> tuple[str, ...]:
        chain = self._game.chain
        others = (lead.demand.starts(chain, after=lead.word) for lead in leads)
        return (*self._game.starts, *(start for starts in others for start in starts))
