"""What the channel shows at the end of the chain, which is not always what counted."""

from collections.abc import Iterator

from bot.channel.engine.inputs import Message, Source
from bot.channel.engine.record import LOOK_UP, LastWord, Record
from bot.times import HOUR, time_of
from referee.moves.leads import Lead, LeadKind, leads_of, may_follow, other_readings
from referee.moves.rulings import is_sentence, read_for
from referee.play.events import Accepted
from referee.words.reading import Kind, Tone
from referee.words.remarks import is_remark

MOST_MESSAGES = 50
LONGEST_MESSAGE = 100
MOST_EDITS = 3


class RecentMessages:
    """Keeps the short messages since the last word, and knows which words were edited or deleted.

    None of this is stored. After a gap it is read from the channel again. The messages are read
    as words only when someone is about to be blamed, so chat costs almost nothing.
    """

    def __init__(self, record: Record) -> None:
        self._record, self._play = record, record.play
        # An edit adds a text and a deletion takes none away, as either may have been read first.
        self._messages: dict[tuple[int, str], Message] = {}
        # For each of the last words that has changed: its latest texts, or none if it is gone.
        self._changes: dict[int, tuple[str, ...]] = {}

    def see(self, message: Message) -> None:
        """Take in any message, edit or deletion, whoever it is from."""
        record, messages = self._record, self._messages
        if message.id > record.moved_at:
            if 0 < len(message.text) <= LONGEST_MESSAGE:
                messages.setdefault((message.id, message.text), message)
            if len(messages) > MOST_MESSAGES:
                del messages[min(messages)]
        elif any(word.message_id == message.id for word in record.last_words):
            if message.source is Source.DELETION:
                self._changes[message.id] = ()
            elif message.edited:
                earlier = self._changes.get(message.id, ())
                self._changes[message.id] = (message.text, *earlier)[:MOST_EDITS]
            elif message.source is Source.HISTORY:
                self._changes.pop(message.id, None)

    def word_counted(self) -> None:
        record = self._record
        self._messages = {key: m for key, m in self._messages.items() if m.id > record.moved_at}
        for id in list(self._changes):
            if not any(word.message_id == id for word in record.last_words):
                del self._changes[id]

    def assume_deleted(self) -> None:
        """Anything may change unseen, so a word is taken to be gone until the history shows it."""
        self._changes = {w.message_id: () for w in self._record.last_words if w.message_id}

    def was_tagged(self, word: str) -> bool:
        """Whether someone who is on turn has just sent this word with a proxy bot's tag."""
        play, seat_of = self._play, self._record.seat_of
        people = (m for m in self._messages.values() if m.author)
        own = [m for m in people if play.is_on_turn(seat_of(m.author))]
        text = max(own).text if own else ""
        return word in text.lower() and read_for(play, text).kind is not Kind.WORD

    def insists(self, message: Message, word: str, reminder_id: int) -> bool:
        """Whether its author sent this very word before their reminder too, in the last hour."""
        return reminder_id < message.id and any(
            other.author == message.author
            and other.id < reminder_id
            and not other.edited
            and time_of(message.id) - time_of(other.id) <= HOUR
            and (earlier := read_for(self._play, other.text)).word == word
            and earlier.tone is Tone.BARE
            for other in self._messages.values()
        )

    def overtaken(self, message: Message) -> str:
        """Its word, if it lost a race only because Discord delivered it second."""
        play, is_before = self._play, message.id < self._record.moved_at
        if not (is_before and play.is_shared_turn and message.source is Source.LIVE):
            return ""
        reading = read_for(play, message.text)
        is_unused = reading.kind is Kind.WORD and not play.chain.position_of(reading.word)
        is_race = is_unused and any(
            lead.allows(play, reading.word) for lead in self._races(message)
        )
        return reading.word if is_race else ""

    def leads(self, message: Message) -> Iterator[Lead]:
        """The words besides the true last one that this message may have followed in good faith."""
        play = self._play
        if not (play.options.chat or play.is_shared_turn):
            yield from self._changed()  # The plain rules ask only for the last word that counted.
            return
        since_slip = time_of(message.id) - time_of(self._record.slip_id)
        if play.is_shared_turn and play.undo and since_slip <= LOOK_UP:
            yield Lead(LeadKind.ECHO, play.undo.slip.word, play.demand)
        yield from self._races(message)
        yield from self._changed()
        yield from other_readings(play)
        yield from self._undone()
        yield from self._uncounted(message)

    def _undone(self) -> Iterator[Lead]:
        """A word that was replaced, or that a restore dropped, still shows."""
        play = self._play
        if play.moves and isinstance(last := play.moves[-1], Accepted) and last.replaces:
            yield Lead(LeadKind.UNCOUNTED, last.replaces, play.demand)
        elif play.link and not play.moves:
            dropped = (each for each in self._record.last_words[-2:-1] if each.word)
            yield from (Lead(LeadKind.UNCOUNTED, each.word, each.demand) for each in dropped)

    def _uncounted(self, message: Message) -> Iterator[Lead]:
        play = self._play
        for other in self._messages.values():
            reading = read_for(play, other.text)
            is_word = reading.kind in (Kind.WORD, Kind.QUESTION) and not is_sentence(play, reading)
            # Of longer messages, only those with the right link look like a move.
            if other.id < message.id and (is_word or may_follow(play, reading.word, play.starts)):
                yield from leads_of(play, reading, LeadKind.UNCOUNTED)

    def _races(self, message: Message) -> Iterator[Lead]:
        """The words that were the last one a moment ago, back to the sender's own move."""
        play, words = self._play, self._record.last_words
        seat = self._record.seat_for_word(message.author)
        for at in reversed(range(1, len(words))):
            word, later = words[at - 1], words[at]
            if time_of(message.id) - time_of(later.since) > LOOK_UP or seat == later.seat:
                return
            if seat == word.seat:
                # Until the later word came, they could still have replaced a remark.
                if at > 1 and words[at - 2].word and is_remark(word.word, play.language):
                    yield _race_after(words[at - 2])
                return
            if word.word or play.is_shared_turn:
                yield _race_after(word)

    def _changed(self) -> Iterator[Lead]:
        """The last word that is still in sight, as it now reads, unless that is the true one."""
        play, last_words = self._play, self._record.last_words
        for word in reversed(last_words):
            if word.message_id not in self._changes:
                if word is not last_words[-1]:
                    yield Lead(LeadKind.DELETION, word.word, word.demand)
                return
            readings = [read_for(play, text) for text in self._changes[word.message_id]]
            found = [leads_of(play, reading, LeadKind.CHANGED) for reading in readings]
            yield from (lead for leads in found for lead in leads)
            if found and found[0]:
                return
        if last_words:  # All that we know of are gone, so any word may be in sight.
            yield Lead(LeadKind.DELETION, "", play.demand)


def _race_after(word: LastWord) -> Lead:
    return Lead(LeadKind.RACE, word.word, word.demand, word.position)
